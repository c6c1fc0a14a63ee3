#include "cli/progress_line.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

namespace taskwheel::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{100};
constexpr const char* kEraseLine = "\r\x1b[K";

bool can_redraw_lines() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && terminal && std::string_view(terminal) != "dumb";
}

}  // namespace

ProgressLine::ProgressLine() : is_enabled_(can_redraw_lines()) {}

void ProgressLine::show(std::string_view text) {
  const auto now = std::chrono::steady_clock::now();
  if (!is_enabled_ || now - last_drawn_ < kRedrawInterval) return;
  last_drawn_ = now;
  is_showing_ = true;
  // A line that wrapped could not be erased.
  if (winsize size{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    text = text.substr(0, size.ws_col - 1);
  std::fputs((kEraseLine + std::string(text)).c_str(), stderr);
}

void ProgressLine::clear() {
  if (std::exchange(is_showing_, false)) std::fputs(kEraseLine, stderr);
}

}  // namespace taskwheel::cli
