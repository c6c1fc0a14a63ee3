#include "engine/js/language/dynamic_code.h"

#include "engine/js/bindings.h"
#include "engine/js/language/functions.h"
#include "engine/js/language/generators.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

/// It imports relative to the code that made it.
Ref<SourceUnit> make_dynamic_unit(Realm& realm, std::string text) {
  auto unit = realm.make<SourceUnit>(Source{.text = std::move(text), .is_dynamic = true});
  for (const duk_activation* frame = realm.thread()->callstack_curr; frame; frame = frame->parent) {
    if (const FunctionCode* code = code_of_function(realm, frame->func)) {
      unit->base_url = code->unit->base_url;
      break;
    }
  }
  return unit;
}

// https://tc39.es/ecma262/#sec-performeval
Value perform_eval(Realm& realm, const Value& source, unsigned context, Scopes scopes) {
  if (!source.is_string()) return source;
  const auto is_bound = [&](std::string_view name) {
    return has_variable(realm, scopes.lexical, make_string(realm, name));
  };
  return run_top_level(realm, *make_dynamic_unit(realm, std::string(bytes_of(source))),
                       {.goal = lowering::Goal::Eval, .eval_context = context, .is_bound = is_bound}, scopes);
}

Value indirect_eval(const Call& call) { return perform_eval(call.realm(), call[0], 0, global_scopes(call.realm())); }

struct OriginalEval {
  explicit OriginalEval(Realm& realm) : function(make_function(realm, "eval", &indirect_eval, {.length = 1})) {}

  Value function;
};

/// @eval(context, callee, arguments)
Value call_eval(Operation& op) {
  op.charge_call();
  Realm& realm = op.realm();
  const std::vector<Value> arguments = elements_of(realm, op[2]);
  if (op[1] != realm.state<OriginalEval>().function) return call(realm, op[1], {}, arguments);
  return perform_eval(realm, Arguments(arguments)[0], op.integer(0), current_scopes(realm));
}

constexpr Intrinsic kEvalIntrinsics[] = {{"eval", &call_eval}};

/// The datum is the keywords that start this kind of function.
/// https://tc39.es/ecma262/#sec-createdynamicfunction
Value create_dynamic_function(const Call& call) {
  Realm& realm = call.realm();
  std::string text = std::string(call.datum()) + " anonymous(";
  for (std::size_t index = 0; index + 1 < call.size(); ++index)
    text += (index ? "," : "") + to_string(realm, call[index]);
  text += '\n';
  const std::size_t parameters_end = text.size();
  text += ") {\n" + (call.size() > 0 ? to_string(realm, call[call.size() - 1]) : "") + "\n}";
  return evaluate_function_source(realm, *make_dynamic_unit(realm, std::move(text)), parameters_end,
                                  global_scopes(realm).lexical);
}

struct FunctionConstructor {
  explicit FunctionConstructor(Realm& realm) : function(make_function(realm, "Function", &create_dynamic_function)) {
    const Value prototype = intrinsic(realm, DUK_BIDX_FUNCTION_PROTOTYPE);
    make_constructible(realm, function, &create_dynamic_function, {.length = 1, .datum = "function"});
    define_property(realm, function, "prototype", prototype, 0);
    define_property(realm, prototype, "constructor", function, kHidden);
  }

  Value function;
};

void define_function_kind(InterfaceBuilder& builder, const char* keywords, const Interface* instances) {
  Realm& realm = builder.realm();
  make_constructible(realm, builder.constructor_object(), &create_dynamic_function, {.length = 1, .datum = keywords});
  set_prototype_slot(realm, builder.constructor_object(), realm.state<FunctionConstructor>().function);
  set_prototype_slot(realm, builder.prototype(), intrinsic(realm, DUK_BIDX_FUNCTION_PROTOTYPE));
  define_property(realm, builder.prototype(), "constructor", builder.constructor_object(), kConfigurable);
  if (!instances) return;
  const Value prototype = realm.prototype_of(*instances);
  define_property(realm, builder.prototype(), "prototype", prototype, kConfigurable);
  define_property(realm, prototype, "constructor", builder.prototype(), kConfigurable);
}

const Interface kGeneratorFunctionInterface{
    "GeneratorFunction", nullptr,
    [](InterfaceBuilder& builder) { define_function_kind(builder, "function*", &kGeneratorInterface); },
    Interface::Style::BuiltIn};
const Interface kAsyncFunctionInterface{
    "AsyncFunction", nullptr,
    [](InterfaceBuilder& builder) { define_function_kind(builder, "async function", nullptr); },
    Interface::Style::BuiltIn};
const Interface kAsyncGeneratorFunctionInterface{
    "AsyncGeneratorFunction", nullptr,
    [](InterfaceBuilder& builder) { define_function_kind(builder, "async function*", &kAsyncGeneratorInterface); },
    Interface::Style::BuiltIn};

}  // namespace

Intrinsics eval_intrinsics() { return kEvalIntrinsics; }

void install_dynamic_code(Realm& realm) {
  define_property(realm, realm.global(), "eval", realm.state<OriginalEval>().function, kHidden);
  define_property(realm, realm.global(), "Function", realm.state<FunctionConstructor>().function, kHidden);
}

Value run_top_level(Realm& realm, SourceUnit& unit, const lowering::Options& options, Scopes scopes) {
  return run_compiled(realm, unit, unit.compile(options), scopes);
}

Value run_compiled(Realm& realm, SourceUnit& unit, const Value& top, Scopes scopes) {
  declare_top_level_names(realm, unit, scopes);
  return call(realm, instantiate_function(realm, top, scopes.lexical, scopes.variable), {});
}

Value evaluate_function_source(Realm& realm, SourceUnit& unit, std::size_t parameters_end, duk_hobject* scope) {
  return run_top_level(
      realm, unit, {.goal = lowering::Goal::Function, .parameters_end = static_cast<lowering::Offset>(parameters_end)},
      {scope, scope});
}

const Interface& function_interface(bool is_async, bool is_generator) {
  if (!is_async) return kGeneratorFunctionInterface;
  return is_generator ? kAsyncGeneratorFunctionInterface : kAsyncFunctionInterface;
}

}  // namespace taskwheel::js
