// Turns ES2023 source into the ES5 dialect that docs/lowering.md describes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/lowering/dialect.h"

namespace taskwheel::lowering {

// A count of bytes from the start of the source.
using Offset = uint32_t;

// How deeply statements and expressions may nest, which keeps every pass within the native stack.
inline constexpr int kMaxNesting = 1000;
// Duktape keeps parameters in its first 256 registers, and needs three of those itself.
inline constexpr size_t kMaxParameters = 253;

enum class Goal : uint8_t {
  Script,
  Module,
  Eval,
  // One function expression whose name binds nothing, as `new Function` and event handlers make.
  Function,
};

struct Options {
  Goal goal = Goal::Script;
  // Goal::Eval: the EvalContext bits of the call site, and whether a private name is in scope there.
  unsigned eval_context = 0;
  std::function<bool(std::string_view variable)> is_bound;
  // Goal::Function: where the parameters' closing parenthesis must be, so neither part can escape into the other.
  Offset parameters_end = 0;
  // Asked before going deeper into deeply nested source, for a caller that may have little native stack left.
  bool (*is_stack_exhausted)() = nullptr;
};

class SyntaxError : public std::runtime_error {
 public:
  SyntaxError(const std::string& message, Offset offset) : std::runtime_error(message), offset_(offset) {}
  Offset offset() const { return offset_; }

 private:
  Offset offset_;
};

inline void check_stack(const Options& options, Offset offset) {
  if (!options.is_stack_exhausted || !options.is_stack_exhausted()) return;
  throw SyntaxError("Code is nested too deeply for the stack that is left", offset);
}

// The place in the source that a line of generated code stands for.
struct Position {
  Offset offset = 0;
  // The source of the value being called, read from or iterated there, for messages. Empty elsewhere.
  Offset subject_start = 0;
  Offset subject_end = 0;
};

enum class FunctionKind : uint8_t { TopLevel, Normal, Arrow, Method, BaseConstructor, DerivedConstructor };

// What a function is beyond what its ES5 text says.
struct FunctionInfo {
  std::string name;
  Offset start = 0;
  Offset end = 0;
  uint32_t length = 0;
  FunctionKind kind = FunctionKind::Normal;
  bool is_strict = false;
  bool is_async = false;
  bool is_generator = false;
  // The last formal parameter receives an array of the remaining arguments.
  bool has_rest = false;
  bool uses_arguments = false;
  bool maps_arguments = false;
};

// A top-level name that the caller creates before the code runs.
struct TopLevelName {
  enum class Kind : uint8_t {
    Var,
    Function,
    // The variable of a function in a block, which gives way to a lexical name without an error.
    BlockFunction,
    Let,
    Const,
  };
  std::string name;
  Kind kind = Kind::Var;
  Offset offset = 0;
};

// https://tc39.es/ecma262/#sec-source-text-module-records
struct ModuleEntries {
  struct Request {
    std::string specifier;
    Offset offset = 0;
    bool is_json = false;
  };
  // An import or a re-export. Without `import_name` it is the other module's namespace object.
  struct Link {
    size_t request = 0;
    std::optional<std::string> import_name;
    std::string name;
    Offset offset = 0;
  };
  struct LocalExport {
    std::string name;
    std::string variable;
    Offset offset = 0;
  };
  std::vector<Request> requests;
  std::vector<Link> imports;
  std::vector<Link> indirect_exports;
  std::vector<LocalExport> local_exports;
  std::vector<size_t> star_exports;
};

// Its pattern is for the engine to check.
struct RegExpLiteral {
  std::string pattern;
  std::string flags;
  Offset offset = 0;
};

// All of its text is CESU-8.
struct Program {
  // One function expression.
  std::string code;
  // An entry for each line of `code`.
  std::vector<Position> positions;
  // An entry for each `function` in `code`, in order. The first is the top level.
  std::vector<FunctionInfo> functions;
  std::vector<TopLevelName> names;
  std::vector<RegExpLiteral> regexps;
  ModuleEntries module;
};

// `source` is UTF-8, in which surrogates may stand alone or in pairs. Throws SyntaxError.
Program lower(std::string_view source, const Options& options = {});

// An expression as a message quotes it: on one line, with `(...)` for the arguments of each call.
std::string abbreviate(std::string_view expression);

}  // namespace taskwheel::lowering
