// Stack traces, and errors that point into the user's source.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/js/language/script.h"

namespace taskwheel::js {

/// A Realm::state.
struct StackRules {
  /// In a browser an error's `stack` has the message that it was made with. In today's Node it has the one that the
  /// error had when `stack` was first read.
  bool takes_message_when_read = false;
};

void install_stack_traces(Realm& realm);

/// Where script is now, without a message; `instruction` overrides that of the innermost call. It leaves the script
/// heap alone, so it may be called from inside an allocation.
ExceptionDetails describe_running_code(Realm& realm, std::optional<std::size_t> instruction);

/// The source that the running instruction calls, iterates or destructures, or failing that a description of `value`.
std::string running_subject(Realm& realm, const Value& value);
/// Throws a TypeError: that subject, then `problem`.
[[noreturn]] void throw_at_subject(Realm& realm, const Value& value, std::string_view problem);

}  // namespace taskwheel::js
