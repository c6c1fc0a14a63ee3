#include "engine/js/language/environments.h"

#include "engine/js/errors.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

using lowering::Mutability;
using NameKind = lowering::TopLevelName::Kind;

struct GlobalLexicals {
  explicit GlobalLexicals(Realm& realm)
      : environment(make_environment(realm, realm.thread()->builtins[DUK_BIDX_GLOBAL_ENV])) {}

  Value environment;
};

unsigned attributes_for(Mutability mutability) {
  switch (mutability) {
    case Mutability::Var: return kWritable | kEnumerable;
    case Mutability::Let: return kWritable;
    case Mutability::OwnName: return kEnumerable;
    case Mutability::Const: break;
  }
  return 0;
}

struct VariableSlot {
  duk_tval* value = nullptr;
  duk_uint_t attributes = 0;

  explicit operator bool() const { return value != nullptr; }
  [[nodiscard]] bool is_lexical() const { return (attributes & kEnumerable) == 0; }
};

/// Finds nothing in the environment of a `with` or of the global object.
VariableSlot find_own_variable(duk_hthread* thread, duk_hobject* environment, duk_hstring* name) {
  VariableSlot slot;
  if (!DUK_HOBJECT_IS_DECENV(environment)) return slot;
  slot.value = duk_hobject_find_entry_tval_ptr_and_attrs(thread->heap, environment, name, &slot.attributes);
  // While a function runs, its variables are in its registers.
  const auto* open = reinterpret_cast<duk_hdecenv*>(environment);
  if (const duk_tval* index =
          open->varmap ? duk_hobject_find_entry_tval_ptr(thread->heap, open->varmap, name) : nullptr) {
    slot.value = thread->valstack + open->regbase_byteoff / sizeof(duk_tval) + DUK_TVAL_GET_FASTINT(index);
  }
  return slot;
}

VariableSlot find_variable(duk_hthread* thread, duk_hobject* environment, duk_hstring* name) {
  for (; environment; environment = environment->prototype) {
    if (const VariableSlot slot = find_own_variable(thread, environment, name)) return slot;
  }
  return {};
}

[[noreturn]] void throw_uninitialized(Realm& realm, std::string_view name) {
  if (name == lowering::kThisVariable) {
    throw_error(realm, ErrorType::ReferenceError,
                "Must call super constructor in derived class before accessing 'this' or returning from derived "
                "constructor");
  }
  if (name.ends_with(lowering::kHiddenSuffix)) name.remove_suffix(1);
  throw_error(realm, ErrorType::ReferenceError, "Cannot access '" + std::string(name) + "' before initialization");
}

/// The attributes of one of the global object's own properties.
std::optional<unsigned> global_attributes(Realm& realm, const Value& name) {
  duk_hobject* global = object_of(realm.global());
  duk_int_t entry = 0;
  duk_int_t hash = 0;
  if (!duk_hobject_find_entry(realm.thread()->heap, global, string_of(name), &entry, &hash)) return std::nullopt;
  return DUK_HOBJECT_E_GET_FLAGS(realm.thread()->heap, global, entry);
}

bool is_global(Realm& realm, const duk_hobject* environment) {
  return environment == realm.thread()->builtins[DUK_BIDX_GLOBAL_ENV];
}

bool is_redeclaration(Realm& realm, const Value& name, NameKind kind, Scopes scopes) {
  for (duk_hobject* scope = scopes.lexical; scope != scopes.variable; scope = scope->prototype) {
    const VariableSlot slot = find_own_variable(realm.thread(), scope, string_of(name));
    if (slot && slot.is_lexical()) return true;
  }
  return kind >= NameKind::Let && (global_attributes(realm, name).value_or(kConfigurable) & kConfigurable) == 0;
}

// https://tc39.es/ecma262/#sec-candeclareglobalfunction
bool can_declare_global(Realm& realm, const Value& name, NameKind kind) {
  const std::optional<unsigned> existing = global_attributes(realm, name);
  if (!existing) return DUK_HOBJECT_HAS_EXTENSIBLE(object_of(realm.global()));
  return kind != NameKind::Function || (*existing & kConfigurable) != 0 || *existing == (kWritable | kEnumerable);
}

/// What an eval declares can be deleted.
unsigned variable_attributes(const SourceUnit& unit) {
  return unit.goal() == lowering::Goal::Eval ? kPlain : kWritable | kEnumerable;
}

/// @scope(mutabilities, names...)
Value make_scope(Operation& op) {
  Realm& realm = op.realm();
  Value environment = make_environment(realm, nullptr);
  duk_hobject_resize_entrypart(realm.thread(), object_of(environment), op.size() - 1);
  const std::string_view mutabilities = bytes_of(op[0]);
  for (std::size_t index = 1; index < op.size(); ++index) {
    declare_variable(realm, environment, op[index], static_cast<Mutability>(mutabilities[index - 1]));
  }
  return environment;
}

// https://tc39.es/ecma262/#sec-createperiterationenvironment
Value copy_scope(Operation& op) {
  duk_hthread* thread = op.realm().thread();
  duk_hobject* last = op.frame().lex_env;
  // No closure has kept it, so it can serve again.
  if (DUK_HEAPHDR_GET_REFCOUNT(&last->hdr) == 1) return {};
  const Value copy = make_environment(op.realm(), last->prototype);
  duk_hobject_resize_entrypart(thread, object_of(copy), DUK_HOBJECT_GET_ENEXT(last));
  for (duk_uint32_t index = 0; index < DUK_HOBJECT_GET_ENEXT(last); ++index) {
    duk_push_tval(thread, DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(thread->heap, last, index));
    duk_hobject_define_property_internal(thread, object_of(copy), DUK_HOBJECT_E_GET_KEY(thread->heap, last, index),
                                         DUK_HOBJECT_E_GET_FLAGS(thread->heap, last, index));
  }
  op.frame().lex_env = object_of(copy);
  DUK_HOBJECT_INCREF(thread, object_of(copy));
  DUK_HOBJECT_DECREF(thread, last);
  return {};
}

/// @initialize(name, value)
Value initialize_variable(Operation& op) {
  Value value = op[1];
  write_slot(op.realm(), find_variable(op.realm().thread(), op.frame().lex_env, string_of(op[0])).value, value);
  return value;
}

/// @assign_var(name, value) skips the block's own variable of that name.
Value assign_hoisted_variable(Operation& op) {
  Realm& realm = op.realm();
  const Value name = op[0];
  const Scopes scopes = current_scopes(realm);
  for (duk_hobject* scope = scopes.lexical; !is_global(realm, scope); scope = scope->prototype) {
    const VariableSlot slot = find_own_variable(realm.thread(), scope, string_of(name));
    if (slot && !slot.is_lexical()) write_slot(realm, slot.value, op[1]);
    if (slot && (!slot.is_lexical() || scope == global_scopes(realm).lexical)) return {};
  }
  duk_js_putvar_envrec(realm.thread(), scopes.variable, string_of(name), op.slot(1), /*strict=*/0);
  return {};
}

/// @declare_function(name, function), at the top level of a script or sloppy eval.
Value declare_function(Operation& op) {
  Realm& realm = op.realm();
  const Value name = op[0];
  duk_hobject* scope = op.frame().var_env;
  if (is_global(realm, scope) && (global_attributes(realm, name).value_or(kConfigurable) & kConfigurable) != 0) {
    define_property(realm, realm.global(), name, op[1],
                    variable_attributes(*code_of_function(realm, op.frame().func)->unit));
  } else {
    duk_js_putvar_envrec(realm.thread(), scope, string_of(name), op.slot(1), /*strict=*/0);
  }
  return {};
}

/// The object behind a `with` or the global environment, and otherwise null.
Value binding_object(Realm& realm, const Value& environment) {
  duk_hobject* record = object_of(environment);
  return value_of(realm,
                  record && DUK_HOBJECT_IS_OBJENV(record) ? reinterpret_cast<duk_hobjenv*>(record)->target : nullptr);
}

/// @resolve(name) gives the environment that has the name, or null.
/// https://tc39.es/ecma262/#sec-resolvebinding
Value resolve_binding(Operation& op) {
  Realm& realm = op.realm();
  const Value name = op[0];
  Value scope = value_of(realm, current_scopes(realm).lexical);
  for (; !is_global(realm, object_of(scope)); scope = prototype_slot(realm, scope)) {
    duk_hobject* object = object_of(binding_object(realm, scope));
    if (object ? hooks::with_object_has_binding(realm.thread(), object, string_of(name))
               : static_cast<bool>(find_own_variable(realm.thread(), object_of(scope), string_of(name)))) {
      return scope;
    }
  }
  return has_property(realm, realm.global(), name) ? scope : Value(nullptr);
}

[[noreturn]] void throw_not_defined(Realm& realm, const Value& name) {
  throw_error(realm, ErrorType::ReferenceError, to_string(realm, name) + " is not defined");
}

// The first two operands of these two are the result of @resolve and the name.

Value get_binding(Operation& op) {
  Realm& realm = op.realm();
  const Value name = op[1];
  if (op[0].is_null()) throw_not_defined(realm, name);
  if (const Value object = binding_object(realm, op[0]); object.is_object()) {
    if (has_property(realm, object, name)) return get(realm, object, name);
    if (op.is_strict()) throw_not_defined(realm, name);
    return {};
  }
  duk_js_getvar_envrec(realm.thread(), object_of(op[0]), string_of(name), /*throw_flag=*/1);
  duk_pop_unsafe(realm.thread());  // Its `this`.
  return pop(realm);
}

Value put_binding(Operation& op) {
  Realm& realm = op.realm();
  const Value name = op[1];
  Value value = op[2];
  duk_tval stored = borrow(value);
  const Value object = op[0].is_null() ? realm.global() : binding_object(realm, op[0]);
  if (object.is_object()) {
    if ((op[0].is_null() || !has_property(realm, object, name)) && op.is_strict()) throw_not_defined(realm, name);
    duk_tval base = borrow(object);
    duk_tval key = borrow(name);
    duk_hobject_putprop(realm.thread(), &base, &key, &stored, op.is_strict());
  } else {
    duk_js_putvar_envrec(realm.thread(), object_of(op[0]), string_of(name), &stored, op.is_strict());
  }
  return value;
}

/// The `this` for calling a function that @resolve found.
Value with_object(Operation& op) {
  const Value object = binding_object(op.realm(), op[0]);
  return object.is_object() && !is_global(op.realm(), object_of(op[0])) ? object : Value();
}

Value require_this(Operation& op) {
  if (DUK_TVAL_IS_POINTER(op.slot(0))) throw_uninitialized(op.realm(), lowering::kThisVariable);
  return op[0];
}

/// @bind_this(value, register), where the caller stores the result; or @bind_this(value) for the variable `this@`.
/// https://tc39.es/ecma262/#sec-bindthisvalue
Value bind_this(Operation& op) {
  Realm& realm = op.realm();
  const Value name = op.size() == 1 ? make_string(realm, lowering::kThisVariable) : Value();
  duk_tval* slot =
      op.size() == 1 ? find_variable(realm.thread(), current_scopes(realm).lexical, string_of(name)).value : op.slot(1);
  if (!DUK_TVAL_IS_POINTER(slot))
    throw_error(realm, ErrorType::ReferenceError, "Super constructor may only be called once");
  write_slot(realm, slot, op[0]);
  return op[0];
}

Value mark_uninitialized(Operation& op) {
  op.outcome = Operation::Outcome::Uninitialized;
  return {};
}

/// @derived_result(returned, this)
Value derived_constructor_result(Operation& op) {
  if (op[0].is_object()) return op[0];
  if (!op[0].is_undefined()) throw_type_error(op.realm(), "Derived constructors may only return object or undefined");
  if (DUK_TVAL_IS_POINTER(op.slot(1))) throw_uninitialized(op.realm(), lowering::kThisVariable);
  return op[1];
}

constexpr Intrinsic kEnvironmentIntrinsics[] = {
    {"scope", &make_scope},
    {"copy_scope", &copy_scope},
    {"initialize", &initialize_variable},
    {"assign_var", &assign_hoisted_variable},
    {"declare_function", &declare_function},
    {"resolve", &resolve_binding},
    {"get_binding", &get_binding},
    {"put_binding", &put_binding},
    {"with_object", &with_object},
    {"uninitialized", &mark_uninitialized},
    {"this", &require_this},
    {"bind_this", &bind_this},
    {"derived_result", &derived_constructor_result},
};

}  // namespace

Intrinsics environment_intrinsics() { return kEnvironmentIntrinsics; }

Scopes global_scopes(Realm& realm) {
  duk_hobject* lexical = object_of(realm.state<GlobalLexicals>().environment);
  return {lexical, lexical->prototype};
}

Scopes current_scopes(Realm& realm) {
  duk_activation* frame = realm.thread()->callstack_curr;
  if (!frame->lex_env) duk_js_init_activation_environment_records_delayed(realm.thread(), frame);
  return {frame->lex_env, frame->var_env};
}

Value make_environment(Realm& realm, duk_hobject* outer) {
  duk_hdecenv* record = duk_hdecenv_alloc(
      realm.thread(), DUK_HOBJECT_FLAG_EXTENSIBLE | DUK_HOBJECT_CLASS_AS_FLAGS(DUK_HOBJECT_CLASS_DECENV));
  DUK_HOBJECT_SET_PROTOTYPE_INIT_INCREF(realm.thread(), &record->obj, outer);
  return value_of(realm, &record->obj);
}

Value make_object_environment(Realm& realm, const Value& object, duk_hobject* outer) {
  duk_hobjenv* record = duk_hobjenv_alloc(
      realm.thread(), DUK_HOBJECT_FLAG_EXTENSIBLE | DUK_HOBJECT_CLASS_AS_FLAGS(DUK_HOBJECT_CLASS_OBJENV));
  DUK_HOBJECT_SET_PROTOTYPE_INIT_INCREF(realm.thread(), &record->obj, outer);
  record->target = object_of(object);
  record->has_this = 1;
  DUK_HOBJECT_INCREF(realm.thread(), record->target);
  return value_of(realm, &record->obj);
}

Mutability mutability_of(NameKind kind) {
  return kind == NameKind::Const ? Mutability::Const : kind == NameKind::Let ? Mutability::Let : Mutability::Var;
}

void declare_variable(Realm& realm, const Value& environment, const Value& name, Mutability mutability) {
  mutability == Mutability::Var ? duk_push_undefined(realm.thread()) : duk_push_pointer(realm.thread(), nullptr);
  duk_hobject_define_property_internal(realm.thread(), object_of(environment), string_of(name),
                                       attributes_for(mutability));
}

void declare_import(Realm& realm, const Value& environment, const Value& name, ImportTarget& target) {
  duk_push_pointer(realm.thread(), &target);
  duk_hobject_define_property_internal(realm.thread(), object_of(environment), string_of(name),
                                       attributes_for(Mutability::Const));
}

Value read_variable(Realm& realm, const Value& environment, const Value& name) {
  duk_tval* slot = find_slot(realm, environment, name);
  if (!DUK_TVAL_IS_POINTER(slot)) return value_of(realm, slot);
  hooks::push_indirect_binding(realm.thread(), string_of(name), slot);
  return pop(realm);
}

bool has_variable(Realm& realm, duk_hobject* environment, const Value& name) {
  return static_cast<bool>(find_variable(realm.thread(), environment, string_of(name)));
}

void declare_top_level_names(Realm& realm, SourceUnit& unit, Scopes scopes) {
  const bool in_global = is_global(realm, scopes.variable);
  std::vector<std::pair<Value, NameKind>> accepted;
  for (const auto& [text, kind, offset] : unit.program().names) {
    const Value name = make_string(realm, text);
    const bool is_taken = is_redeclaration(realm, name, kind, scopes);
    if (!is_taken && (!in_global || kind >= NameKind::Let || can_declare_global(realm, name, kind))) {
      accepted.emplace_back(name, kind);
    } else if (kind != NameKind::BlockFunction) {
      if (is_taken) unit.throw_syntax_error("Identifier '" + text + "' has already been declared", offset);
      throw_type_error(realm, "Cannot declare the global variable '" + text + "'");
    }
  }
  for (const auto& [name, kind] : accepted) {
    if (kind >= NameKind::Let) {
      declare_variable(realm, value_of(realm, scopes.lexical), name, mutability_of(kind));
    } else if (in_global ? !global_attributes(realm, name)
                         : !find_own_variable(realm.thread(), scopes.variable, string_of(name))) {
      define_slot(realm, in_global ? realm.global() : value_of(realm, scopes.variable), name, {},
                  variable_attributes(unit));
    }
  }
}

/// Takes the value of a `with` off the stack and enters it, if it came from @scope.
bool hooks::enter_scope(duk_hthread* thread, duk_activation* frame) {
  duk_hobject* scope = duk_get_hobject(thread, -1);
  if (!scope || !DUK_HOBJECT_IS_DECENV(scope)) return false;
  // The frame's reference to the outer environment passes to the new one.
  scope->prototype = std::exchange(frame->lex_env, scope);
  DUK_HOBJECT_INCREF(thread, scope);
  duk_pop_unsafe(thread);
  return true;
}

// https://tc39.es/ecma262/#sec-object-environment-records-hasbinding-n
bool hooks::with_object_has_binding(duk_hthread* thread, duk_hobject* object, duk_hstring* name) {
  Realm& realm = realm_of(thread);
  const Value target = value_of(realm, object);
  const Value key = value_of(realm, name);
  if (bytes_of(key).ends_with(lowering::kHiddenSuffix) || !has_property(realm, target, key)) return false;
  const Value unscopables = get(realm, target, symbols::kUnscopables);
  return !unscopables.is_object() || !to_boolean(get(realm, unscopables, key));
}

void hooks::push_indirect_binding(duk_hthread* thread, duk_hstring* name, duk_tval* slot) {
  Realm& realm = realm_of(thread);
  const auto* target = static_cast<const ImportTarget*>(DUK_TVAL_GET_POINTER(slot));
  if (target) slot = find_slot(realm, target->environment, target->name);
  if (!DUK_TVAL_IS_POINTER(slot)) return duk_push_tval(thread, slot);
  duk_hthread_sync_currpc(thread);
  throw_uninitialized(realm, bytes_of(value_of(realm, name)));
}

void hooks::refuse_assignment(duk_hthread* thread, duk_hstring* name, duk_tval* slot, duk_uint_t attributes,
                              bool strict) {
  Realm& realm = realm_of(thread);
  duk_hthread_sync_currpc(thread);
  if (DUK_TVAL_IS_POINTER(slot) && !DUK_TVAL_GET_POINTER(slot))
    throw_uninitialized(realm, bytes_of(value_of(realm, name)));
  if (strict || attributes != attributes_for(Mutability::OwnName)) {
    throw_type_error(realm, "Assignment to constant variable.");
  }
}

}  // namespace taskwheel::js
