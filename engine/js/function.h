// Script functions whose steps are C++. Most are made through bindings.h.
#pragma once

#include <string_view>

#include "engine/js/operations.h"

namespace taskwheel::js {

struct Interface;

/// A call in progress: its arguments, and how it was made.
class Call : public Arguments {
 public:
  Call(Realm& realm, Arguments arguments, const Value& this_value)
      : Arguments(arguments), realm_(realm), this_value_(this_value) {}

  [[nodiscard]] Realm& realm() const { return realm_; }
  [[nodiscard]] const Value& this_value() const { return this_value_; }
  [[nodiscard]] Value callee() const;
  /// Undefined unless this is a construct call.
  [[nodiscard]] Value new_target() const;
  /// What was given to `make_closure`. Changes last until the next call.
  [[nodiscard]] Value& captured(std::size_t index) const;
  /// FunctionOptions::datum.
  [[nodiscard]] const char* datum() const;
  /// In a constructor, the interface that it was declared on.
  [[nodiscard]] const Interface& constructed_interface() const { return *reinterpret_cast<const Interface*>(datum()); }

 private:
  Realm& realm_;
  const Value& this_value_;
};

using NativeSteps = Value (*)(const Call&);

struct FunctionOptions {
  int length = 0;
  bool checks_length = false;   ///< Whether fewer than `length` arguments is a TypeError.
  const char* datum = nullptr;  ///< Static text that tells apart functions which share their steps.
};

Value make_function(Realm& realm, std::string_view name, NativeSteps steps, FunctionOptions options = {});
/// A function with up to four values of its own, which the collector sees.
Value make_closure(Realm& realm, std::string_view name, int length, NativeSteps steps, Arguments captures);
/// A function without `name` and `length`, for where scripts never get hold of it.
Value make_bare_function(Realm& realm, NativeSteps steps);

bool has_steps(const Value& function, NativeSteps steps);

/// Lets a function made here be used with `new`, and gives it other steps.
void make_constructible(Realm& realm, const Value& function, NativeSteps steps, FunctionOptions options = {});

/// Throws a TypeError that names the native function which is running.
[[noreturn]] void throw_call_error(Realm& realm, std::string_view problem);

}  // namespace taskwheel::js
