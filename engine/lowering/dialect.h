// What generated code and the engine that runs it agree on, besides the names of the intrinsics.
#pragma once

#include <cstdint>
#include <string_view>

namespace taskwheel::lowering {

// No source identifier holds `#` or `@`, so user code can spell none of these names:
//   @name(...)  an intrinsic, which the engine runs as one instruction
//   #name       a variable that only its own function sees
//   name@       a variable of the lowering's, which `with` objects never intercept
inline constexpr char kRegisterPrefix = '#';
inline constexpr char kHiddenSuffix = '@';
inline constexpr std::string_view kThisVariable = "this@";

// An intrinsic takes at most this many operands.
inline constexpr size_t kMaxOperands = 255;

// @scope's first operand has one of these characters for each name that follows.
enum class Mutability : char {
  Var = 'v',
  Let = 'l',
  Const = 'c',
  // A function expression's own name: sloppy code assigns to it in vain, without an error.
  OwnName = 'n',
};

// The bits of @define's last operand.
enum DefineFlag : uint8_t {
  kDefineGetter = 1,
  kDefineSetter = 2,
  kDefineEnumerable = 4,
  // The value is a function that takes its name from the key.
  kDefineName = 8,
  // The value is a method that uses `super`.
  kDefineHome = 16,
};

// How a suspended function is continued, as @resume_mode gives it.
enum class ResumeMode : uint8_t { Next, Throw, Return };

// The bits of @eval's first operand: what the code around the call allows.
enum EvalContext : uint8_t {
  kEvalStrict = 1,
  kEvalInFunction = 2,
  kEvalInMethod = 4,
  kEvalInDerivedConstructor = 8,
  kEvalInInitializer = 16,
  kEvalInModule = 32,
};

}  // namespace taskwheel::lowering
