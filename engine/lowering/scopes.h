// Scope analysis: resolves every name to its declaration, and decides where each variable is kept.
#pragma once

#include <limits>

#include "engine/lowering/syntax/ast.h"
#include "engine/lowering/syntax/names.h"

namespace taskwheel::lowering {

// From fastest to slowest.
enum class Storage : uint8_t {
  // A register that no other function can see.
  Register,
  // A variable of the ES5 function: a register to its own code, a name to closures.
  Function,
  // An entry in an environment made on entering the scope. The engine checks each access for the dead zone and `const`.
  Environment,
  // Created by whoever runs the code: see Program::names.
  TopLevel,
};

struct Binding {
  enum class Type : uint8_t {
    Var,
    // A function declared directly in a function or script.
    Function,
    Parameter,
    // `catch (e)`, which a `var e` inside may repeat.
    CatchParameter,
    Arguments,
    // `this`, `new.target` and the parts of `super`.
    Implicit,
    // A function expression's own name.
    OwnName,
    BlockFunction,
    Let,
    Const,
    Import,
  };

  Name* name = nullptr;
  Scope* scope = nullptr;
  Type type = Type::Var;
  Storage storage = Storage::Register;
  bool is_used = false;
  // Something looks it up by name: a closure, `eval`, or code inside `with`.
  bool is_captured = false;
  // Some access may fail, because it may come too early or assigns to a constant.
  bool needs_checks = false;
  bool is_reassigned = false;
  // It exists only for a function in a block.
  bool is_hoisted_from_block = false;
  // Which of a private name's getter, setter and staticness have been declared.
  uint8_t private_parts = 0;
  Offset declared_at = 0;
  // Its own function's code in this range can only run after it is initialized.
  Offset initialized_from = 0;
  Offset initialized_until = std::numeric_limits<Offset>::max();
  // Tells apart the registers of one function that share a name.
  uint32_t register_suffix = 0;
  // The parameter whose value a `var` of the same name starts with.
  Binding* initial_value = nullptr;
  Binding* next_in_scope = nullptr;
  Binding* shadowed = nullptr;

  bool is_lexical() const { return type >= Type::BlockFunction; }
  bool is_constant() const { return type == Type::Const || type == Type::Import || type == Type::OwnName; }
};

struct Scope {
  enum class Type : uint8_t { Function, Body, StaticBlock, Block, CatchBlock, With };

  struct HoistedFunction {
    Function* function = nullptr;
    HoistedFunction* next = nullptr;
  };

  Type type = Type::Block;
  // A direct eval can see it.
  bool has_eval = false;
  bool has_environment = false;
  // Type::Function: the parameters mention some name, or the function mentions `arguments`.
  bool has_parameter_references = false;
  bool mentions_arguments = false;
  uint32_t with_depth = 0;
  // How many of the functions around it contain a sloppy direct eval.
  uint32_t eval_depth = 0;
  Scope* parent = nullptr;
  Function* function = nullptr;
  // Both lists are in source order.
  Binding* first_binding = nullptr;
  Binding* last_binding = nullptr;
  HoistedFunction* first_function = nullptr;
  HoistedFunction* last_function = nullptr;

  bool holds_variables() const { return type <= Type::StaticBlock; }
};

// The names of Binding::Type::Implicit, besides kThisVariable.
inline constexpr std::string_view kNewTargetVariable = "target@";
inline constexpr std::string_view kCalleeVariable = "callee@";
inline constexpr std::string_view kHomeObjectVariable = "home@";

// Fills in the tree's scopes and bindings, and `program.names`. Throws SyntaxError.
void analyze_scopes(Function& top, const Options& options, Arena& arena, Names& names, Program& program);

// The nearest function, from `scope` outwards, that has a `this` of its own.
inline Function& this_owner(const Scope* scope) {
  while (scope->function->function_kind == FunctionKind::Arrow) scope = scope->function->scope->parent;
  return *scope->function;
}

}  // namespace taskwheel::lowering
