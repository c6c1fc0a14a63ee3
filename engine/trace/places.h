// Which frame of a stack a person wants to be pointed at.
#pragma once

#include <span>

#include "engine/trace/event.h"

namespace taskwheel::trace {

/// The innermost frame of the user's own code; failing that, of a library. Nothing if all are native.
std::optional<Frame> user_frame(std::span<const Frame> stack);

/// The same for a log line, but past a function that only wraps the console.
std::optional<Frame> logging_frame(std::span<const Frame> stack);

/// The native function that script called, such as "setTimeout", or nothing.
std::string called_api(std::span<const Frame> stack);

}  // namespace taskwheel::trace
