// Functions of every kind become ES5 function expressions. What else they are goes into their FunctionInfo.
//
//   function greet(name = "you", ...rest) { return () => this; }
//
//   function(#name,#rest){this@=this;if(#name===void 0)#name="you";return(function(){return(this@);});var this@;}
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

Node* parameter_target(Node* parameter) {
  if (parameter->is(Kind::Spread)) return parameter->as<Unary>().operand;
  return parameter->is(Kind::Assignment) ? parameter->as<Binary>().left : parameter;
}

// The variable, if the argument can arrive directly in it.
const Binding* direct_formal(Node* parameter) {
  Node* target = parameter_target(parameter);
  const Binding* binding = target->is(Kind::Identifier) ? target->as<Variable>().binding : nullptr;
  return binding && binding->storage <= Storage::Function ? binding : nullptr;
}

std::string_view implicit_value(const Binding& binding) {
  const std::string_view name = binding.name->text;
  if (binding.type == Binding::Type::Arguments) return "@arguments(arguments)";
  if (name == kNewTargetVariable) return "new.target";
  if (name == kCalleeVariable) return "@callee()";
  if (name == kHomeObjectVariable) return "@home()";
  return binding.scope->function->function_kind == FunctionKind::DerivedConstructor ? "@uninitialized()" : "this";
}

}  // namespace

// https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation
void Lowerer::named(Node* value, FunctionName name) {
  const ScopedValue temporaries(function_.temporaries_in_use, function_.temporaries_in_use);
  if (value->is(Kind::Class)) return class_expression(value->as<Class>(), name);
  if (value->is(Kind::Function)) return function_expression(value->as<Function>(), name);
  out(value);
}

void Lowerer::function_expression(Function& node, FunctionName name) {
  if (node.id) name = {node.id->name->text};
  if (!node.name_scope || !node.name_scope->has_environment) return named_function(node, name);
  scoped_expression(*node.name_scope, [&] { initialize(node.id->binding, [&] { named_function(node, name); }); });
}

void Lowerer::named_function(Function& node, FunctionName name) {
  out(name.key ? "@set_name(" : "(");
  function(node, name.constant);
  if (name.key) out(",", name.key);
  out(")");
}

void Lowerer::function(Function& node, std::string_view name) {
  record_function(node, name);
  const ScopedValue state(function_, {.node = &node});
  const ScopedValue in_class(in_class_, false);
  std::vector<Temporary*> arrivals = formals(node);
  if (node.is_async || node.is_generator) out("@resume();");
  if (node.has_direct_eval && node.function_kind != FunctionKind::TopLevel) {
    // The function needs an environment for eval to use. It gets one if it has a named variable and Duktape, which
    // does not see the eval, thinks that something may look that up.
    function_.variables += ",eval@";
    out("if(0)arguments;");
  }

  if (node.function_kind == FunctionKind::TopLevel) {
    top_level(node);
  } else if (node.function_kind == FunctionKind::DerivedConstructor) {
    derived_constructor_body(node, [&] { function_body(node, arrivals); });
  } else if (node.is_async && !node.is_generator) {
    settle_promise_after([&] { function_body(node, arrivals); });
  } else {
    function_body(node, arrivals);
  }
  if (!function_.variables.empty()) out("var ", std::string_view(function_.variables).substr(1), ";");
  out("}");
}

void Lowerer::record_function(Function& node, std::string_view name) {
  const auto is_optional = [](const Node* parameter) {
    return parameter->is(Kind::Assignment) || parameter->is(Kind::Spread);
  };
  bool uses_arguments = false;
  for (const Binding* binding = node.scope->first_binding; binding; binding = binding->next_in_scope) {
    uses_arguments |= binding->type == Binding::Type::Arguments;
  }
  program_.functions.push_back({
      .name = std::string(name),
      .start = node.start,
      .end = node.end,
      .length = static_cast<uint32_t>(std::ranges::find_if(node.parameters, is_optional) - node.parameters.begin()),
      .kind = node.function_kind,
      .is_strict = node.is_strict,
      .is_async = node.is_async,
      .is_generator = node.is_generator,
      .has_rest = !node.parameters.empty() && node.parameters.back()->is(Kind::Spread),
      .uses_arguments = uses_arguments,
      .maps_arguments = uses_arguments && !node.is_strict && node.has_simple_parameters,
  });
}

// Opens the function. Returns for each parameter the register that its argument arrives in, or null if it is direct.
std::vector<Temporary*> Lowerer::formals(Function& node) {
  out("function(");
  std::vector<Temporary*> arrivals;
  for (Node* parameter : node.parameters) {
    if (!arrivals.empty()) out(",");
    const Binding* direct = direct_formal(parameter);
    arrivals.push_back(direct ? nullptr : temporary());
    if (direct) {
      out(direct);
    } else {
      out(arrivals.back());
    }
  }
  if (node.function_kind == FunctionKind::TopLevel && options_.goal == Goal::Module) out("#linking@");
  out("){");
  return arrivals;
}

void Lowerer::function_body(Function& node, std::span<Temporary*> formals) {
  if (node.is_constructor()) out("@require_new(", at(node.start), ");");
  if (node.function_kind == FunctionKind::BaseConstructor && node.initializes_instance) {
    out("@initialize_instance(this,@callee());");
  }
  const auto run = [&] {
    if (node.is_generator) out("@start_generator();");
    statements(node.body);
    if (node.is_async && node.is_generator) out("if(@awaits_at_end())@await(void 0);");
  };
  size_t environments = open_scope(*node.scope);
  implicit_variables(node);
  parameters(node, formals);
  if (node.body_scope != node.scope) environments += open_body_scope(*node.body_scope);
  hoist_functions(*node.body_scope);
  out(run, std::string(environments, '}'));
}

// A `var` that repeats a parameter starts with its value, which must be read before the new scope hides it.
size_t Lowerer::open_body_scope(Scope& scope) {
  std::vector<std::pair<const Binding*, Temporary*>> copies;
  for (const Binding* binding = scope.first_binding; binding; binding = binding->next_in_scope) {
    if (!binding->initial_value || binding->type != Binding::Type::Var) continue;
    out(copies.emplace_back(binding, temporary()).second, "=", binding->initial_value, ";");
  }
  const size_t environments = open_scope(scope);
  for (const auto& [binding, value] : copies) out(binding, "=", value, ";");
  return environments;
}

void Lowerer::implicit_variables(Function& node) {
  for (const Binding* binding = node.scope->first_binding; binding; binding = binding->next_in_scope) {
    if (binding->type != Binding::Type::Implicit && binding->type != Binding::Type::Arguments) continue;
    // Duktape itself makes the variable `arguments`.
    if (binding->type == Binding::Type::Implicit || binding->storage == Storage::Register) out(binding, "=");
    out(implicit_value(*binding), ";");
  }
}

void Lowerer::parameters(Function& node, std::span<Temporary*> formals) {
  for (size_t i = 0; i < formals.size(); ++i) {
    Node* parameter = node.parameters[i];
    if (formals[i]) {
      Node* element = parameter->is(Kind::Spread) ? parameter_target(parameter) : parameter;
      store_element(element, Store::Initialize, [&] { out(formals[i]); });
      out(";");
    } else if (parameter->is(Kind::Assignment)) {
      out("if(", direct_formal(parameter), "===void 0)");
      store_node(parameter_target(parameter), Store::Initialize, parameter->as<Binary>().right);
      out(";");
    }
  }
}

// A module runs twice: once when it is linked, which only makes its functions, and once to evaluate.
void Lowerer::top_level(Function& node) {
  if (options_.goal == Goal::Module) {
    out("if(#linking@){");
    hoist_functions(*node.scope);
    out("return}");
    const auto run = [&] { statements(node.body); };
    return node.is_async ? settle_promise_after(run) : run();
  }
  function_.tracks_completion = true;
  function_.variables += ",#result@";
  scoped_statements(*node.scope, [&] { statements(node.body); });
  out("return #result@;");
}

void Lowerer::return_statement(Unary& node) {
  const Function& current = *function_.node;
  if (current.function_kind == FunctionKind::DerivedConstructor) {
    out("#result@=");
    node.operand ? out(node.operand) : out("void 0");
    return out(";break body@;");
  }
  if (!node.operand) return out("return;");
  if (current.is_async && current.is_generator) return out("return @await(", node.operand, at(node.start), ");");
  out("return(", node.operand, ");");
}

}  // namespace taskwheel::lowering
