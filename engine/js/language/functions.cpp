#include "engine/js/language/functions.h"

#include "engine/js/bindings.h"
#include "engine/js/builtins/array.h"
#include "engine/js/errors.h"
#include "engine/js/language/dynamic_code.h"
#include "engine/js/language/error_positions.h"
#include "engine/js/language/generators.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/lazy.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

using lowering::FunctionKind;

/// Duktape's collector expects each closure to hold its own reference to every constant and inner function.
void share_code([[maybe_unused]] duk_hthread* thread, duk_hcompfunc& closure, const duk_hcompfunc& source) {
  closure.data = source.data;
  closure.funcs = source.funcs;
  closure.bytecode = source.bytecode;
  closure.nregs = source.nregs;
  closure.nargs = source.nargs;
  DUK_HBUFFER_INCREF(thread, closure.data);
  for (duk_tval& constant : std::span(DUK_HCOMPFUNC_GET_CONSTS_BASE(thread->heap, &closure),
                                      DUK_HCOMPFUNC_GET_CONSTS_END(thread->heap, &closure))) {
    DUK_TVAL_INCREF(thread, &constant);
  }
  for (duk_hobject* inner : std::span(closure.funcs, DUK_HCOMPFUNC_GET_FUNCS_END(thread->heap, &closure))) {
    DUK_HOBJECT_INCREF(thread, inner);
  }
  DUK_HEAPHDR_SET_FLAGS(&closure.obj.hdr, DUK_HEAPHDR_GET_FLAGS_RAW(&source.obj.hdr));
}

// https://tc39.es/ecma262/#sec-function.prototype.tostring
std::string function_to_string(const Value& function, Realm& realm) {
  if (!is_callable(function)) throw_type_error(realm, "Function.prototype.toString requires that 'this' be a Function");
  if (const FunctionCode* code = code_of_function(realm, object_of(function))) {
    return std::string(code->unit->text(code->info.start, code->info.end));
  }
  const Value name = read_slot(realm, function, known_string(realm, DUK_STRIDX_NAME));
  const bool shows_name = name.is_string() && DUK_HOBJECT_IS_NATFUNC(object_of(function));
  return "function " + (shows_name ? to_string(realm, name) : "") + "() { [native code] }";
}

// Old code reads `caller` of sloppy functions, so those give null where the others throw.
Value restricted_property(const Call& call) {
  const FunctionCode* code = code_of_function(call.realm(), object_of(call.this_value()));
  if (code && !code->info.is_strict && is_constructor(call.this_value())) return nullptr;
  throw_type_error(call.realm(),
                   "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode "
                   "functions or the arguments objects for calls to them");
}

/// Kept from the start, since scripts may replace it. Duktape calls through it without native recursion.
struct OriginalApply {
  explicit OriginalApply(Realm& realm) : function(get(realm, intrinsic(realm, DUK_BIDX_FUNCTION_PROTOTYPE), "apply")) {}

  Value function;
};

Value make_arguments_iterable(Operation& op) {
  define_slot(op.realm(), op[0], symbols::kIterator.value(op.realm()), array_values_function(op.realm()), kHidden);
  return op[0];
}

Value construct_from_array(Operation& op) {
  op.charge_call();
  if (!is_constructor(op[0])) throw_at_subject(op.realm(), op[0], "is not a constructor");
  return construct(op.realm(), op[0], elements_of(op.realm(), op[1]));
}

Value name_function(Operation& op) {
  set_function_name(op.realm(), op[0], op[1]);
  return op[0];
}

constexpr Intrinsic kFunctionIntrinsics[] = {
    {"apply", [](Operation& op) { return op.realm().state<OriginalApply>().function; }},
    {"arguments", &make_arguments_iterable},
    {"callee", [](Operation& op) { return value_of(op.realm(), op.frame().func); }},
    {"construct", &construct_from_array},
    {"global", [](Operation& op) { return op.realm().global(); }},
    {"set_name", &name_function},
};

}  // namespace

Intrinsics function_intrinsics() { return kFunctionIntrinsics; }

// https://tc39.es/ecma262/#sec-ordinaryfunctioncreate
Value instantiate_function(Realm& realm, const Value& function_template, duk_hobject* lexical, duk_hobject* variable) {
  duk_hthread* thread = realm.thread();
  const auto& code = static_cast<const FunctionCode&>(*function_template.cell());
  const lowering::FunctionInfo& info = code.info;

  duk_hcompfunc* closure = duk_push_hcompfunc(thread);
  Value function = pop(realm);
  share_code(thread, *closure, *reinterpret_cast<duk_hcompfunc*>(object_of(function_template)));
  closure->lex_env = lexical;
  closure->var_env = variable;
  DUK_HOBJECT_INCREF(thread, lexical);
  DUK_HOBJECT_INCREF(thread, variable);

  duk_hobject* names = duk_hobject_get_varmap(thread, object_of(function_template));
  duk_harray* formals = info.maps_arguments ? duk_hobject_get_formals(thread, object_of(function_template)) : nullptr;
  const bool has_prototype = info.is_generator || is_constructor(function);
  duk_hobject_resize_entrypart(thread, &closure->obj,
                               3 + (names ? 1 : 0) + (formals ? 1 : 0) + (has_prototype ? 1 : 0));
  if (names) add_property(realm, function, known_string(realm, DUK_STRIDX_INT_VARMAP), value_of(realm, names));
  if (formals)
    add_property(realm, function, known_string(realm, DUK_STRIDX_INT_FORMALS), value_of(realm, &formals->obj));
  add_property(realm, function, known_string(realm, kTemplateKey), function_template);
  add_property(realm, function, known_string(realm, DUK_STRIDX_LENGTH), info.length, kConfigurable);
  add_property(realm, function, known_string(realm, DUK_STRIDX_NAME), code.name, kConfigurable);

  // A class's prototype comes later, from @class.
  if (info.is_generator) {
    const Value& parent = realm.prototype_of(info.is_async ? kAsyncGeneratorInterface : kGeneratorInterface);
    define_slot(realm, function, known_string(realm, DUK_STRIDX_PROTOTYPE), make_object(realm, parent), kWritable);
  } else if (has_prototype && info.kind == FunctionKind::Normal) {
    define_lazy_prototype(realm, function);
  }
  if (info.is_async || info.is_generator) {
    set_prototype_slot(realm, function, realm.prototype_of(function_interface(info.is_async, info.is_generator)));
  }
  return function;
}

void set_function_name(Realm& realm, const Value& function, const Value& key, std::string_view prefix) {
  const Value name = make_string(realm, std::string(prefix) + function_name_for(realm, key));
  define_slot(realm, function, known_string(realm, DUK_STRIDX_NAME), name, kConfigurable);
}

void install_function_prototype(Realm& realm) {
  realm.state<OriginalApply>();
  const Value prototype = intrinsic(realm, DUK_BIDX_FUNCTION_PROTOTYPE);
  ObjectBuilder(realm, prototype).method<&function_to_string>("toString");
  const Value thrower = make_function(realm, "", &restricted_property);
  for (const char* key : {"caller", "arguments"})
    define_accessor(realm, prototype, key, thrower, thrower, kConfigurable);
}

void hooks::push_closure(duk_hthread* thread, duk_hobject* function_template) {
  Realm& realm = realm_of(thread);
  duk_activation* frame = thread->callstack_curr;
  // A function whose variables no closure uses needs no environment of its own.
  if (!frame->lex_env && duk_hobject_get_varmap(thread, frame->func)) {
    duk_js_init_activation_environment_records_delayed(thread, frame);
  }
  duk_hobject* scope = frame->lex_env ? frame->lex_env : reinterpret_cast<duk_hcompfunc*>(frame->func)->lex_env;
  push(realm, instantiate_function(realm, value_of(realm, function_template), scope, scope));
}

/// Replaces the arguments from index `first` of the stack on with an array of them.
void hooks::gather_rest_arguments(duk_hthread* thread, duk_idx_t first) {
  if (duk_get_top(thread) < first) duk_set_top_unsafe(thread, first);
  duk_pack(thread, duk_get_top(thread) - first);
}

}  // namespace taskwheel::js
