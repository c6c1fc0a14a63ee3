// Each line is written at once, so none is lost if the process is killed and the two streams stay in order.
// On a terminal, control characters are shown as escapes: a page's text cannot drive it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::cli {

/// To standard output. Throws nothing; see `output_error`.
void print_output(std::string_view line);
/// To standard error.
void print_diagnostic(std::string_view line);

/// Why standard output could not be written, as an errno; or 0.
int output_error();
void throw_if_output_failed();

/// To standard output, with its escape codes. Any of the page's text in it must have been through `escape_controls`.
void print_styled_output(std::string_view line);
/// Takes well-formed text, and leaves line feeds and tabs.
std::string escape_controls(std::string_view text);
/// https://no-color.org/
bool output_takes_colour();
/// Nothing unless standard output is a terminal that knows its width.
std::optional<std::size_t> output_columns();

}  // namespace taskwheel::cli
