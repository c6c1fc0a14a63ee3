// Each line is written at once, so none is lost if the process is killed and the two streams stay in order.
// On a terminal, control characters are shown as escapes: a page's text cannot drive it.
#pragma once

#include <string_view>

namespace taskwheel::cli {

/// To standard output. Throws nothing; see `output_error`.
void print_output(std::string_view line);
/// To standard error.
void print_diagnostic(std::string_view line);

/// Why standard output could not be written, as an errno; or 0.
int output_error();

}  // namespace taskwheel::cli
