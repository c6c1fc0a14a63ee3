// Object and Reflect, on the internal methods of objects.h. Duktape's versions look straight through a proxy.
// https://tc39.es/ecma262/#sec-object-objects
// https://tc39.es/ecma262/#sec-reflect-object
#include "engine/js/builtins/collections.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/support.h"
#include "engine/js/objects.h"

namespace taskwheel::js {
namespace {

/// The first argument, converted to an object.
Value coerced_target(const Call& call) {
  if (call[0].is_nullish()) throw_type_error(call.realm(), "Cannot convert undefined or null to object");
  return to_object(call.realm(), call[0]);
}

/// The first argument, which must be an object.
Value strict_target(const Call& call) {
  if (!call[0].is_object()) throw_call_error(call.realm(), describe(call.realm(), call[0]) + " is not an object");
  return call[0];
}

/// Object's and Reflect's functions of one name often differ only in this.
using TargetOf = Value (*)(const Call&);

Value coerced_this(const Call& call) { return to_object(call.realm(), coercible_this(call)); }

const Value& require_prototype(Realm& realm, const Value& value) {
  if (!value.is_object() && !value.is_null()) {
    throw_type_error(realm, "Object prototype may only be an Object or null: " + describe(realm, value));
  }
  return value;
}

void set_prototype_or_throw(Realm& realm, const Value& object, const Value& prototype) {
  if (object.is_object() && !set_prototype_of(realm, object, prototype)) {
    throw_type_error(realm, "Cannot set the prototype: the object is not extensible, or it would make a cycle");
  }
}

void prevent_extensions_or_throw(Realm& realm, const Value& object) {
  if (!prevent_extensions(realm, object)) throw_type_error(realm, "Cannot prevent extensions: the proxy refused");
}

// Object's own functions.

Value object_assign(const Call& call) {
  Realm& realm = call.realm();
  Value target = coerced_target(call);
  for (const Value& argument : call.from(1)) {
    if (argument.is_nullish()) continue;
    const Value source = to_object(realm, argument);
    for (const Value& key : own_property_keys(realm, source)) {
      if (is_own_enumerable(realm, source, key)) set(realm, target, key, get(realm, source, key));
    }
  }
  return target;
}

/// https://tc39.es/ecma262/#sec-objectdefineproperties
Value define_properties(Realm& realm, Value object, const Value& properties) {
  const Value source = to_object(realm, properties);
  std::vector<std::pair<Value, PropertyDescriptor>> descriptors;
  for (const Value& key : own_property_keys(realm, source)) {
    if (is_own_enumerable(realm, source, key)) {
      descriptors.emplace_back(key, to_property_descriptor(realm, get(realm, source, key)));
    }
  }
  for (const auto& [key, descriptor] : descriptors) define_property_or_throw(realm, object, key, descriptor);
  return object;
}

Value object_create(const Call& call) {
  const Value object = make_object(call.realm(), require_prototype(call.realm(), call[0]));
  return call[1].is_undefined() ? object : define_properties(call.realm(), object, call[1]);
}

Value object_define_properties(const Call& call) {
  return define_properties(call.realm(), strict_target(call), call[1]);
}

Value object_define_property(const Call& call) {
  Value object = strict_target(call);
  const Value key = to_property_key(call.realm(), call[1]);
  define_property_or_throw(call.realm(), object, key, to_property_descriptor(call.realm(), call[2]));
  return object;
}

Value object_keys(const Call& call) {
  return make_array(call.realm(), enumerable_own_keys(call.realm(), coerced_target(call)));
}

template <bool kWithKeys>
Value object_values(const Call& call) {
  Realm& realm = call.realm();
  const Value object = coerced_target(call);
  std::vector<Value> items;
  for (const Value& key : own_property_keys(realm, object)) {
    if (key.is_symbol() || !is_own_enumerable(realm, object, key)) continue;
    const Value value = get(realm, object, key);
    items.push_back(kWithKeys ? make_array(realm, {key, value}) : value);
  }
  return make_array(realm, items);
}

Value object_from_entries(const Call& call) {
  Realm& realm = call.realm();
  Value object = make_object(realm);
  for_each_entry(realm, call[0], [&](const Value& key, const Value& value) {
    define_property(realm, object, to_property_key(realm, key), value);
  });
  return object;
}

Value object_group_by(const Call& call) {
  Realm& realm = call.realm();
  require_callable(realm, call[1]);
  ValueTable groups;
  group_by(realm, call[0], groups, [&](const Value& item, double index) {
    return to_property_key(realm, js::call(realm, call[1], {}, {item, index}));
  });
  Value object = make_object(realm, nullptr);
  for (ValueTable::Cursor cursor; const auto* group = groups.next(cursor);) {
    define_property(realm, object, group->key, group->value);
  }
  return object;
}

template <TargetOf kTargetOf>
Value own_property_descriptor(const Call& call) {
  Realm& realm = call.realm();
  const Value object = kTargetOf(call);
  return from_property_descriptor(realm, get_own_property(realm, object, to_property_key(realm, call[1])));
}

Value object_get_own_property_descriptors(const Call& call) {
  Realm& realm = call.realm();
  const Value object = coerced_target(call);
  Value descriptors = make_object(realm);
  for (const Value& key : own_property_keys(realm, object)) {
    if (const auto found = get_own_property(realm, object, key)) {
      define_property(realm, descriptors, key, from_property_descriptor(realm, found));
    }
  }
  return descriptors;
}

template <Value::Type kType>
Value own_keys_of_type(const Call& call) {
  std::vector<Value> keys = own_property_keys(call.realm(), coerced_target(call));
  std::erase_if(keys, [](const Value& key) { return key.type() != kType; });
  return make_array(call.realm(), keys);
}

template <TargetOf kTargetOf>
Value prototype_of_target(const Call& call) {
  return get_prototype_of(call.realm(), kTargetOf(call));
}

Value object_set_prototype_of(const Call& call) {
  coerced_target(call);
  set_prototype_or_throw(call.realm(), call[0], require_prototype(call.realm(), call[1]));
  return call[0];
}

Value object_has_own(const Call& call) {
  const Value object = coerced_target(call);
  return get_own_property(call.realm(), object, to_property_key(call.realm(), call[1])).has_value();
}

Value object_is_extensible(const Call& call) { return call[0].is_object() && is_extensible(call.realm(), call[0]); }

Value object_prevent_extensions(const Call& call) {
  if (call[0].is_object()) prevent_extensions_or_throw(call.realm(), call[0]);
  return call[0];
}

enum class IntegrityLevel : std::uint8_t { Sealed, Frozen };

/// https://tc39.es/ecma262/#sec-setintegritylevel
template <IntegrityLevel kLevel>
Value set_integrity_level(const Call& call) {
  Realm& realm = call.realm();
  const Value& object = call[0];
  if (!object.is_object()) return object;
  prevent_extensions_or_throw(realm, object);
  for (const Value& key : own_property_keys(realm, object)) {
    PropertyDescriptor change{.configurable = false};
    if (kLevel == IntegrityLevel::Frozen) {
      const auto current = get_own_property(realm, object, key);
      if (!current) continue;
      if (current->is_data()) change.writable = false;
    }
    define_property_or_throw(realm, object, key, change);
  }
  return object;
}

template <IntegrityLevel kLevel>
Value test_integrity_level(const Call& call) {
  Realm& realm = call.realm();
  if (!call[0].is_object()) return true;
  if (is_extensible(realm, call[0])) return false;
  for (const Value& key : own_property_keys(realm, call[0])) {
    const auto found = get_own_property(realm, call[0], key);
    if (found && (found->is_configurable() || (kLevel == IntegrityLevel::Frozen && found->is_writable()))) return false;
  }
  return true;
}

// Object.prototype.

std::optional<PropertyDescriptor> own_property_of_this(const Call& call) {
  const Value key = to_property_key(call.realm(), call[0]);
  return get_own_property(call.realm(), coerced_this(call), key);
}

Value object_has_own_property(const Call& call) { return own_property_of_this(call).has_value(); }

Value object_property_is_enumerable(const Call& call) {
  const auto found = own_property_of_this(call);
  return found && found->is_enumerable();
}

Value object_is_prototype_of(const Call& call) {
  return call[0].is_object() && inherits_from(call.realm(), call[0], coerced_this(call));
}

const char* builtin_tag(Realm& realm, const Value& object) {
  if (is_array(realm, object)) return "Array";
  if (is_callable(object)) return "Function";
  switch (class_of(object)) {
    case DUK_HOBJECT_CLASS_ARGUMENTS: return "Arguments";
    case DUK_HOBJECT_CLASS_BOOLEAN: return "Boolean";
    case DUK_HOBJECT_CLASS_DATE: return "Date";
    case DUK_HOBJECT_CLASS_ERROR: return "Error";
    case DUK_HOBJECT_CLASS_NUMBER: return "Number";
    case DUK_HOBJECT_CLASS_REGEXP: return "RegExp";
    case DUK_HOBJECT_CLASS_STRING: return "String";
    default: return "Object";
  }
}

Value object_to_string(const Call& call) {
  Realm& realm = call.realm();
  if (call.this_value().is_nullish()) {
    return make_string(realm, call.this_value().is_null() ? "[object Null]" : "[object Undefined]");
  }
  const Value object = coerced_this(call);
  const char* fallback = builtin_tag(realm, object);
  const Value tag = get(realm, object, symbols::kToStringTag);
  return make_string(realm, "[object " + (tag.is_string() ? to_string(realm, tag) : fallback) + "]");
}

Value object_to_locale_string(const Call& call) { return invoke(call.realm(), coercible_this(call), "toString"); }

Value set_dunder_proto(const Call& call) {
  const Value& object = coercible_this(call);
  if (call[0].is_object() || call[0].is_null()) set_prototype_or_throw(call.realm(), object, call[0]);
  return {};
}

template <std::optional<Value> PropertyDescriptor::*kFunction>
Value lookup_accessor(const Call& call) {
  Realm& realm = call.realm();
  Value object = coerced_this(call);
  for (const Value key = to_property_key(realm, call[0]); object.is_object();
       object = get_prototype_of(realm, object)) {
    if (const auto found = get_own_property(realm, object, key)) return ((*found).*kFunction).value_or(kUndefined);
    check_interrupt(realm);
  }
  return {};
}

// Reflect.

Value reflect_apply(const Call& call) {
  require_callable(call.realm(), call[0]);
  return js::call(call.realm(), call[0], call[1], list_from_array_like(call.realm(), call[2]));
}

Value reflect_construct(const Call& call) {
  const Value& new_target = call[call.size() > 2 ? 2 : 0];
  for (const Value& function : {call[0], new_target}) {
    if (!is_constructor(function))
      throw_type_error(call.realm(), describe(call.realm(), function) + " is not a constructor");
  }
  return construct(call.realm(), call[0], list_from_array_like(call.realm(), call[1]), new_target);
}

/// The second argument, once the first has been checked.
Value reflected_key(const Call& call) {
  strict_target(call);
  return to_property_key(call.realm(), call[1]);
}

Value reflect_define_property(const Call& call) {
  const Value key = reflected_key(call);
  return define_own_property(call.realm(), call[0], key, to_property_descriptor(call.realm(), call[2]));
}

Value reflect_get(const Call& call) {
  return get_with_receiver(call.realm(), call[0], reflected_key(call), call[call.size() > 2 ? 2 : 0]);
}

Value reflect_set(const Call& call) {
  return set_with_receiver(call.realm(), call[0], reflected_key(call), call[2], call[call.size() > 3 ? 3 : 0]);
}

Value reflect_set_prototype_of(const Call& call) {
  const Value object = strict_target(call);
  return set_prototype_of(call.realm(), object, require_prototype(call.realm(), call[1]));
}

Value reflect_delete_property(const Call& call) {
  return try_delete_property(call.realm(), call[0], reflected_key(call));
}
Value reflect_has(const Call& call) { return has_property(call.realm(), call[0], reflected_key(call)); }
Value reflect_is_extensible(const Call& call) { return is_extensible(call.realm(), strict_target(call)); }
Value reflect_prevent_extensions(const Call& call) { return prevent_extensions(call.realm(), strict_target(call)); }

Value reflect_own_keys(const Call& call) {
  return make_array(call.realm(), own_property_keys(call.realm(), strict_target(call)));
}

Value make_reflect(Realm& realm) {
  ObjectBuilder reflect(realm, make_object(realm));
  reflect.native("apply", &reflect_apply, 3)
      .native("construct", &reflect_construct, 2)
      .native("defineProperty", &reflect_define_property, 3)
      .native("deleteProperty", &reflect_delete_property, 2)
      .native("get", &reflect_get, 2)
      .native("getOwnPropertyDescriptor", &own_property_descriptor<strict_target>, 2)
      .native("getPrototypeOf", &prototype_of_target<strict_target>, 1)
      .native("has", &reflect_has, 2)
      .native("isExtensible", &reflect_is_extensible, 1)
      .native("ownKeys", &reflect_own_keys, 1)
      .native("preventExtensions", &reflect_prevent_extensions, 1)
      .native("set", &reflect_set, 3)
      .native("setPrototypeOf", &reflect_set_prototype_of, 2);
  define_to_string_tag(realm, reflect.object(), "Reflect");
  return reflect.object();
}

}  // namespace

void install_object(Realm& realm) {
  extend_intrinsic(realm, DUK_BIDX_OBJECT_CONSTRUCTOR)
      .native("assign", &object_assign, 2)
      .native("create", &object_create, 2)
      .native("defineProperties", &object_define_properties, 2)
      .native("defineProperty", &object_define_property, 3)
      .native("entries", &object_values<true>, 1)
      .native("freeze", &set_integrity_level<IntegrityLevel::Frozen>, 1)
      .native("fromEntries", &object_from_entries, 1)
      .native("getOwnPropertyDescriptor", &own_property_descriptor<coerced_target>, 2)
      .native("getOwnPropertyDescriptors", &object_get_own_property_descriptors, 1)
      .native("getOwnPropertyNames", &own_keys_of_type<Value::Type::String>, 1)
      .native("getOwnPropertySymbols", &own_keys_of_type<Value::Type::Symbol>, 1)
      .native("getPrototypeOf", &prototype_of_target<coerced_target>, 1)
      .native("groupBy", &object_group_by, 2)
      .native("hasOwn", &object_has_own, 2)
      .native("isExtensible", &object_is_extensible, 1)
      .native("isFrozen", &test_integrity_level<IntegrityLevel::Frozen>, 1)
      .native("isSealed", &test_integrity_level<IntegrityLevel::Sealed>, 1)
      .native("keys", &object_keys, 1)
      .native("preventExtensions", &object_prevent_extensions, 1)
      .native("seal", &set_integrity_level<IntegrityLevel::Sealed>, 1)
      .native("setPrototypeOf", &object_set_prototype_of, 2)
      .native("values", &object_values<false>, 1);
  extend_intrinsic(realm, DUK_BIDX_OBJECT_PROTOTYPE)
      .native("hasOwnProperty", &object_has_own_property, 1)
      .native("isPrototypeOf", &object_is_prototype_of, 1)
      .native("propertyIsEnumerable", &object_property_is_enumerable, 1)
      .native("toLocaleString", &object_to_locale_string, 0)
      .native("toString", &object_to_string, 0)
      .native("__lookupGetter__", &lookup_accessor<&PropertyDescriptor::get>, 1)
      .native("__lookupSetter__", &lookup_accessor<&PropertyDescriptor::set>, 1)
      .accessor("__proto__", &prototype_of_target<coerced_this>, &set_dunder_proto);
  define_lazy_property(realm, realm.global(), "Reflect", &make_reflect);
}

}  // namespace taskwheel::js
