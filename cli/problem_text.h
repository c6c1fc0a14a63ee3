// What the terminal says of a script that failed: its place, the message, the line with a caret, and the stack.
#pragma once

#include <string>
#include <string_view>

#include "engine/io/site.h"
#include "engine/js/language/script.h"
#include "engine/loop/limits.h"

namespace taskwheel::cli {

/// `prefix` goes before the message.
std::string format_problem(const io::Site& site, std::string_view prefix, const js::ExceptionDetails& details);

/// Ends with the options that would let the program go on.
std::string format_runaway(const io::Site& site, const loop::Runaway& runaway, const loop::Limits& limits);

}  // namespace taskwheel::cli
