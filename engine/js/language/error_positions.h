// Stack traces, and errors that point into the user's source.
#pragma once

#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::js {

void install_stack_traces(Realm& realm);

/// Throws the TypeError "SUBJECT PROBLEM". The subject is the source that the running instruction calls or iterates,
/// or failing that a description of `value`.
[[noreturn]] void throw_at_subject(Realm& realm, const Value& value, std::string_view problem);

}  // namespace taskwheel::js
