#include "cli/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "engine/js/text.h"

namespace taskwheel::cli {
namespace {

std::atomic<int> first_output_error = 0;

bool print_line(std::FILE* stream, bool escapes, std::string_view line) {
  std::string text = js::to_well_formed(line);
  if (escapes) text = escape_controls(text);
  text += '\n';
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

void print_to_output(bool escapes, std::string_view line) {
  if (!print_line(stdout, escapes, line) && first_output_error == 0) first_output_error = errno;
}

}  // namespace

std::string escape_controls(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    // U+0080 to U+009F are controls too.
    const bool is_wide_control = byte == 0xC2 && static_cast<unsigned char>(text[at + 1]) < 0xA0;
    if (is_wide_control || byte == 0x7F || (byte < ' ' && byte != '\n' && byte != '\t')) {
      escaped += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[at += is_wide_control]));
    } else {
      escaped += text[at];
    }
  }
  return escaped;
}

void print_output(std::string_view line) {
  static const bool kIsTerminal = isatty(STDOUT_FILENO);
  print_to_output(kIsTerminal, line);
}

void print_diagnostic(std::string_view line) {
  static const bool kIsTerminal = isatty(STDERR_FILENO);
  print_line(stderr, kIsTerminal, line);
}

int output_error() { return first_output_error; }

void throw_if_output_failed() {
  if (output_error() != 0)
    throw std::runtime_error(fmt::format("cannot write the output: {}", std::strerror(output_error())));
}

void print_styled_output(std::string_view line) { print_to_output(false, line); }

bool output_takes_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal && std::string_view(terminal) != "dumb";
}

std::optional<std::size_t> output_columns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? std::optional(size.ws_col) : std::nullopt;
}

}  // namespace taskwheel::cli
