// Block scope. A variable that closures can see gets a fresh environment each time its block is entered.
//
//   { const fixed = 1; let seen = fixed; later(() => seen); }
//
//   with(@scope("l","seen")){#fixed#1=1;@initialize("seen",#fixed#1);later(function(){return(seen);});}
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

Mutability mutability_of(const Binding& binding) {
  switch (binding.type) {
    case Binding::Type::Var:
    case Binding::Type::Function:
    case Binding::Type::CatchParameter: return Mutability::Var;
    case Binding::Type::OwnName: return Mutability::OwnName;
    case Binding::Type::Const: return Mutability::Const;
    default: return Mutability::Let;
  }
}

bool is_derived_this(const Binding& binding) {
  return binding.name->text == kThisVariable &&
         binding.scope->function->function_kind == FunctionKind::DerivedConstructor;
}

}  // namespace

void Lowerer::put(const Binding* binding) {
  if (binding->storage != Storage::Register) return out(binding->name->text);
  out("#", binding->name->text);
  if (binding->register_suffix != 0) out("#", binding->register_suffix);
}

void Lowerer::scoped_statements(Scope& scope, const Writer& body) {
  const size_t environments = open_scope(scope);
  hoist_functions(scope);
  out(body, std::string(environments, '}'));
}

void Lowerer::scoped_expression(Scope& scope, const Writer& value) {
  if (!scope.has_environment) return scoped_statements(scope, value);
  Temporary* result = temporary();
  out("(do{");
  scoped_statements(scope, [&] { out(result, "=", value); });
  out("},", result, ")");
}

// Returns how many braces it leaves open.
size_t Lowerer::open_scope(Scope& scope) {
  std::vector<const Binding*> entries;
  for (Binding* binding = scope.first_binding; binding; binding = binding->next_in_scope) {
    if (binding->storage == Storage::Environment) entries.push_back(binding);
    if (binding->storage <= Storage::Function && binding->is_used) declare_variable(*binding);
  }
  size_t environments = 0;
  for (std::span rest(entries); !rest.empty(); ++environments) {
    const auto group = rest.first(std::min(rest.size(), kMaxOperands - 1));
    rest = rest.subspan(group.size());
    std::string mutabilities;
    for (const Binding* binding : group) mutabilities += static_cast<char>(mutability_of(*binding));
    out("with(@scope(", Quoted{mutabilities});
    for (const Binding* binding : group) out(",", Quoted{binding->name->text});
    out(")){");
  }
  return environments;
}

void Lowerer::declare_variable(Binding& binding) {
  std::string& variables = function_.variables;
  variables += ',';
  if (binding.storage == Storage::Register) variables += kRegisterPrefix;
  variables += binding.name->text;
  if (binding.storage == Storage::Register && binding.scope != function_.node->scope) {
    binding.register_suffix = ++function_.suffixes;
    variables += kRegisterPrefix + std::to_string(binding.register_suffix);
  }
  // A closure may run before the declaration does.
  if (binding.storage == Storage::Function && binding.is_lexical()) out(&binding, "=@uninitialized();");
}

void Lowerer::hoist_functions(const Scope& scope) {
  for (const auto* entry = scope.first_function; entry; entry = entry->next) {
    Function& node = *entry->function;
    const std::string_view name = node.id->name->text;
    const auto value = [&] { function(node, name == kDefaultExportVariable ? "default" : name); };
    if (node.id->binding->storage == Storage::TopLevel && options_.goal != Goal::Module) {
      out("@declare_function(", Quoted{name}, ",", value, ")");
    } else {
      initialize(node.id->binding, value);
    }
    out(";");
  }
}

// The function itself was made on entry to its scope.
void Lowerer::function_declaration(Function& node) {
  const Binding* variable = node.hoisted_variable;
  if (!variable) return;
  if (variable->storage == Storage::Register) return out(variable, "=", node.id->binding, ";");
  out("@assign_var(", Quoted{variable->name->text}, ",", node.id->binding, ");");
}

void Lowerer::declaration(Declaration& node) {
  if (node.type == Declaration::Type::Import) return;
  const Store mode = node.type == Declaration::Type::Var ? Store::Assign : Store::Initialize;
  for (Node* item : node.declarators) {
    const ScopedValue temporaries(function_.temporaries_in_use, function_.temporaries_in_use);
    const auto& declarator = item->as<Binary>();
    if (declarator.right) {
      store_node(declarator.left, mode, declarator.right);
    } else if (mode == Store::Initialize) {
      store(declarator.left, mode, [&] { out("void 0"); });
    } else {
      continue;
    }
    out(";");
  }
}

void Lowerer::variable(Variable& node) {
  const Binding* binding = node.binding;
  if (binding && is_derived_this(*binding)) return out("@this(", binding, at(node.start), ")");
  if (!binding && node.is(Kind::This) && (options_.eval_context & kEvalInFunction) == 0) {
    const bool in_module = options_.goal == Goal::Module || (options_.eval_context & kEvalInModule) != 0;
    return out(in_module ? "(void 0)" : "@global()");
  }
  if (node.environment)
    return out("@get_binding(", node.environment, ",", Quoted{node.name->text}, at(node.start), ")");
  const bool is_global = !binding && !node.is_dynamic && options_.goal != Goal::Eval;
  if (is_global && node.name->text == "undefined") return out("(void 0)");
  variable_name(node);
}

void Lowerer::variable_name(const Variable& node) {
  const Binding* binding = node.binding;
  if (!binding) return out(at(node.start), node.name->text);
  const bool may_throw = binding->storage != Storage::Register && (binding->is_lexical() || binding->needs_checks);
  if (may_throw) out(at(node.start));
  out(binding);
}

void Lowerer::initialize(const Binding* binding, const Writer& value) {
  // Inside an environment, Duktape assigns to the function's variables by name, which is refused in the dead zone.
  const Function& owner = *binding->scope->function;
  const bool is_checked = binding->is_lexical() && (owner.scope->has_environment || owner.body_scope->has_environment);
  if (binding->storage == Storage::Register || (binding->storage == Storage::Function && !is_checked)) {
    return out(binding, "=", value);
  }
  out("@initialize(", Quoted{binding->name->text}, ",", value, ")");
}

}  // namespace taskwheel::lowering
