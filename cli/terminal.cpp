#include "cli/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <string>

#include "engine/js/text.h"

namespace taskwheel::cli {
namespace {

std::atomic<int> first_output_error = 0;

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

bool print_line(std::FILE* stream, bool is_terminal, std::string_view line) {
  std::string text = js::to_well_formed(line);
  if (is_terminal) text = escape_controls(text);
  text += '\n';
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace

void print_output(std::string_view line) {
  static const bool kIsTerminal = isatty(STDOUT_FILENO);
  if (!print_line(stdout, kIsTerminal, line) && first_output_error == 0) first_output_error = errno;
}

void print_diagnostic(std::string_view line) {
  static const bool kIsTerminal = isatty(STDERR_FILENO);
  print_line(stderr, kIsTerminal, line);
}

int output_error() { return first_output_error; }

}  // namespace taskwheel::cli
