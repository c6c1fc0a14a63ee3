// Stack traces, and errors that point into the user's source.
#pragma once

#include <string>
#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::js {

void install_stack_traces(Realm& realm);

/// The source that the running instruction calls, iterates or destructures, or failing that a description of `value`.
std::string running_subject(Realm& realm, const Value& value);
/// Throws a TypeError: that subject, then `problem`.
[[noreturn]] void throw_at_subject(Realm& realm, const Value& value, std::string_view problem);

}  // namespace taskwheel::js
