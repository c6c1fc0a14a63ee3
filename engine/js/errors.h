// A script exception crosses C++ as a C++ exception of Duktape's own type, which only `attempt` may
// catch: never write `catch (...)` around code that can reach script.
#pragma once

#include <string>
#include <string_view>

#include "engine/js/function_ref.h"
#include "engine/js/value.h"

namespace taskwheel::js {

enum class ErrorType : std::uint8_t { Error, RangeError, ReferenceError, SyntaxError, TypeError };

Value make_error(Realm& realm, ErrorType type, std::string_view message);

[[noreturn]] void throw_value(Realm& realm, const Value& exception);
[[noreturn]] void throw_error(Realm& realm, ErrorType type, std::string_view message);
[[noreturn]] void throw_type_error(Realm& realm, std::string_view message);

/// A few words for `value` in an error message. Runs no script.
std::string describe(Realm& realm, const Value& value);
void require_callable(Realm& realm, const Value& value);
/// Whether some `attempt` is under way, to catch a script exception.
bool can_throw(Realm& realm);

/// For each round of native work that may go on for long, and before it takes `bytes` outside the script heap. Counts
/// the work against the limits, and throws if the loop has stopped and there is a script to unwind.
void check_interrupt(Realm& realm, std::size_t bytes = 0);
/// The same, and throws a RangeError where one more level of C++ recursion might overflow the stack.
void check_stack(Realm& realm);

struct Completion {
  Value value;  ///< The result, or the exception.
  bool threw = false;
};

/// Runs `steps`, catching what script throws.
Completion attempt(Realm& realm, FunctionRef<void()> steps);

/// The same, for steps that give a value.
template <typename Steps>
requires std::is_same_v<std::invoke_result_t<Steps>, Value> Completion attempt(Realm& realm, const Steps& steps) {
  Value result;
  Completion completion = attempt(realm, [&] { result = steps(); });
  if (!completion.threw) completion.value = std::move(result);
  return completion;
}

}  // namespace taskwheel::js
