#include "engine/js/objects.h"

#include <algorithm>

#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/proxy.h"

namespace taskwheel::js {
namespace {

Value function_or_undefined(Realm& realm, duk_hobject* function) {
  return function ? value_of(realm, function) : Value();
}

/// Indices in order, then strings and then symbols, each in the order of creation.
std::vector<Value> stored_keys(Realm& realm, duk_hobject* object, duk_small_uint_t flags) {
  std::vector<Value> keys;
  keys.reserve(DUK_HOBJECT_GET_ENEXT(object));
  for (std::uint32_t entry = 0; entry < DUK_HOBJECT_GET_ENEXT(object); ++entry) {
    duk_hstring* key = DUK_HOBJECT_E_GET_KEY(nullptr, object, entry);
    if (!key || DUK_HSTRING_HAS_HIDDEN(key) || (DUK_HSTRING_HAS_SYMBOL(key) && !(flags & DUK_ENUM_INCLUDE_SYMBOLS)))
      continue;
    if (flags & DUK_ENUM_INCLUDE_NONENUMERABLE || DUK_HOBJECT_E_SLOT_IS_ENUMERABLE(nullptr, object, entry)) {
      keys.push_back(value_of(realm, key));
    }
  }
  const auto goes_before = [](const Value& a, const Value& b) {
    const auto rank = [](const Value& key) {
      return std::pair(key.is_symbol(), +DUK_HSTRING_GET_ARRIDX_FAST(string_of(key)));
    };
    return rank(a) < rank(b);
  };
  if (!std::is_sorted(keys.begin(), keys.end(), goes_before)) std::stable_sort(keys.begin(), keys.end(), goes_before);
  return keys;
}

std::vector<Value> enumerate_own_keys(Realm& realm, const Value& object, duk_small_uint_t flags) {
  // Duktape's enumerator builds an object, which only computed properties need.
  duk_hobject* holder = object_of(object);
  if (!DUK_HOBJECT_HAS_VIRTUAL_PROPERTIES(holder) && !DUK_HOBJECT_HAS_ARRAY_PART(holder) && !holder->is_exotic_cell) {
    return stored_keys(realm, holder, flags);
  }
  push(realm, object);
  duk_hobject_get_enumerated_keys(realm.thread(), flags | DUK_ENUM_OWN_PROPERTIES_ONLY);
  return list_from_array_like(realm, pop(realm));
}

/// The first of `object` and its prototypes that is a proxy or has the property, or null.
Value find_holder(Realm& realm, Value object, const Value& key, std::optional<PropertyDescriptor>& found) {
  while (object.is_object() && !is_proxy(object) && !(found = get_own_property(realm, object, key))) {
    object = prototype_slot(realm, object);
  }
  return object;
}

}  // namespace

Value to_property_key(Realm& realm, const Value& value) {
  if (value.is_string() || value.is_symbol()) return value;
  push(realm, value);
  duk_to_property_key_hstring(realm.thread(), -1);
  return pop(realm);
}

PropertyDescriptor to_property_descriptor(Realm& realm, const Value& object) {
  if (!object.is_object())
    throw_type_error(realm, "Property description must be an object: " + describe(realm, object));
  const auto field = [&](const char* name) {
    const Value key = Key(name).value(realm);
    return has_property(realm, object, key) ? std::optional(get(realm, object, key)) : std::nullopt;
  };
  const auto flag = [&](const char* name) {
    const auto value = field(name);
    return value ? std::optional(to_boolean(*value)) : std::nullopt;
  };
  const auto function = [&](const char* name) {
    auto value = field(name);
    if (value && !value->is_undefined()) require_callable(realm, *value);
    return value;
  };
  PropertyDescriptor descriptor;
  descriptor.enumerable = flag("enumerable");
  descriptor.configurable = flag("configurable");
  descriptor.value = field("value");
  descriptor.writable = flag("writable");
  descriptor.get = function("get");
  descriptor.set = function("set");
  if (descriptor.is_accessor() && descriptor.is_data()) {
    throw_type_error(realm, "A property cannot have both accessors and a value or writable attribute");
  }
  return descriptor;
}

Value from_property_descriptor(Realm& realm, const std::optional<PropertyDescriptor>& descriptor) {
  if (!descriptor) return {};
  Value object = make_object(realm);
  const auto add = [&](const char* name, const auto& field) {
    if (field) define_property(realm, object, name, *field);
  };
  add("value", descriptor->value);
  add("writable", descriptor->writable);
  add("get", descriptor->get);
  add("set", descriptor->set);
  add("enumerable", descriptor->enumerable);
  add("configurable", descriptor->configurable);
  return object;
}

Value get_prototype_of(Realm& realm, const Value& object) {
  return is_proxy(object) ? Proxy(realm, object).get_prototype_of() : prototype_slot(realm, object);
}

bool set_prototype_of(Realm& realm, const Value& object, const Value& prototype) {
  if (is_proxy(object)) return Proxy(realm, object).set_prototype_of(prototype);
  if (prototype == prototype_slot(realm, object)) return true;
  if (!is_extensible(realm, object) || object == intrinsic(realm, DUK_BIDX_OBJECT_PROTOTYPE)) return false;
  for (const duk_hobject* ancestor = object_of(prototype); ancestor; ancestor = ancestor->prototype) {
    if (ancestor == object_of(object)) return false;
  }
  set_prototype_slot(realm, object, prototype);
  return true;
}

bool is_extensible(Realm& realm, const Value& object) {
  return is_proxy(object) ? Proxy(realm, object).is_extensible() : DUK_HOBJECT_HAS_EXTENSIBLE(object_of(object));
}

bool prevent_extensions(Realm& realm, const Value& object) {
  if (is_proxy(object)) return Proxy(realm, object).prevent_extensions();
  DUK_HOBJECT_CLEAR_EXTENSIBLE(object_of(object));
  return true;
}

std::optional<PropertyDescriptor> get_own_property(Realm& realm, const Value& object, const Value& key) {
  if (is_proxy(object)) return Proxy(realm, object).get_own_property(key);
  duk_propdesc found;
  if (!duk_hobject_get_own_propdesc(realm.thread(), object_of(object), string_of(key), &found,
                                    DUK_GETDESC_FLAG_PUSH_VALUE)) {
    return std::nullopt;
  }
  Value value = pop(realm);
  PropertyDescriptor descriptor{.enumerable = (found.flags & kEnumerable) != 0,
                                .configurable = (found.flags & kConfigurable) != 0};
  if (found.flags & DUK_PROPDESC_FLAG_ACCESSOR) {
    descriptor.get = function_or_undefined(realm, found.get);
    descriptor.set = function_or_undefined(realm, found.set);
  } else {
    descriptor.value = std::move(value);
    descriptor.writable = (found.flags & kWritable) != 0;
  }
  return descriptor;
}

bool define_own_property(Realm& realm, const Value& object, const Value& key, const PropertyDescriptor& descriptor) {
  if (is_proxy(object)) return Proxy(realm, object).define_own_property(key, descriptor);
  const auto bit = [](bool condition, duk_uint_t flag) { return condition ? flag : 0; };
  const auto attribute = [&](std::optional<bool> field, duk_uint_t flag) {
    return bit(field.has_value(), has_attribute_flag(flag)) | bit(field.value_or(false), flag);
  };
  const duk_uint_t flags = attribute(descriptor.writable, kWritable) | attribute(descriptor.enumerable, kEnumerable) |
                           attribute(descriptor.configurable, kConfigurable) |
                           bit(descriptor.value.has_value(), DUK_DEFPROP_HAVE_VALUE) |
                           bit(descriptor.get.has_value(), DUK_DEFPROP_HAVE_GETTER) |
                           bit(descriptor.set.has_value(), DUK_DEFPROP_HAVE_SETTER);
  duk_hthread* thread = realm.thread();
  const duk_idx_t top = duk_get_top(thread);
  push(realm, descriptor.stored_value());
  const bool defined =
      duk_hobject_define_property_helper(thread, flags, object_of(object), string_of(key), top,
                                         object_of(descriptor.getter()), object_of(descriptor.setter()), 0);
  duk_set_top_unsafe(thread, top);
  return defined;
}

Value get_with_receiver(Realm& realm, const Value& object, const Value& key, const Value& receiver) {
  std::optional<PropertyDescriptor> found;
  const Value holder = find_holder(realm, object, key, found);
  if (!found) return holder.is_object() ? Proxy(realm, holder).get(key, receiver) : Value();
  return found->getter().is_undefined() ? found->stored_value() : call(realm, found->getter(), receiver);
}

bool set_with_receiver(Realm& realm, const Value& object, const Value& key, const Value& value, const Value& receiver) {
  if (object == receiver) {
    duk_tval base = borrow(object);
    duk_tval name = borrow(key);
    duk_tval slot = borrow(value);
    return duk_hobject_putprop(realm.thread(), &base, &name, &slot, /*throw_flag=*/0);
  }
  std::optional<PropertyDescriptor> found;
  const Value holder = find_holder(realm, object, key, found);
  if (is_proxy(holder)) return Proxy(realm, holder).set(key, value, receiver);
  if (found && !found->setter().is_undefined()) {
    call(realm, found->setter(), receiver, {value});
    return true;
  }
  if ((found && !found->is_writable()) || !receiver.is_object()) return false;
  if (const auto existing = get_own_property(realm, receiver, key)) {
    return existing->is_writable() && define_own_property(realm, receiver, key, {.value = value});
  }
  return define_own_property(realm, receiver, key,
                             {.value = value, .writable = true, .enumerable = true, .configurable = true});
}

bool try_delete_property(Realm& realm, const Value& object, const Value& key) {
  duk_tval base = borrow(object);
  duk_tval name = borrow(key);
  return duk_hobject_delprop(realm.thread(), &base, &name, /*throw_flag=*/0);
}

std::vector<Value> own_property_keys(Realm& realm, const Value& object) {
  if (is_proxy(object)) return Proxy(realm, object).own_property_keys();
  return enumerate_own_keys(realm, object, DUK_ENUM_INCLUDE_NONENUMERABLE | DUK_ENUM_INCLUDE_SYMBOLS);
}

void define_property_or_throw(Realm& realm, const Value& object, const Value& key,
                              const PropertyDescriptor& descriptor) {
  if (define_own_property(realm, object, key, descriptor)) return;
  const char* reason = is_proxy(object)                       ? "the proxy refused it"
                       : get_own_property(realm, object, key) ? "it is not configurable"
                                                              : "the object is not extensible";
  throw_type_error(realm, "Cannot define property " + describe(realm, key) + ": " + reason);
}

bool is_own_enumerable(Realm& realm, const Value& object, const Value& key) {
  const auto found = get_own_property(realm, object, key);
  return found && found->is_enumerable();
}

std::vector<Value> enumerable_own_keys(Realm& realm, const Value& object) {
  if (!is_proxy(object)) return enumerate_own_keys(realm, object, 0);
  std::vector<Value> keys = own_property_keys(realm, object);
  std::erase_if(keys, [&](const Value& key) { return key.is_symbol() || !is_own_enumerable(realm, object, key); });
  return keys;
}

bool inherits_from(Realm& realm, const Value& object, const Value& prototype) {
  for (Value each = get_prototype_of(realm, object); each.is_object(); each = get_prototype_of(realm, each)) {
    if (each == prototype) return true;
    check_interrupt(realm);  // Proxies can make a chain endless.
  }
  return false;
}

std::vector<Value> list_from_array_like(Realm& realm, const Value& value) {
  constexpr Index kMaxLength = Index{1} << 26U;
  if (!value.is_object()) throw_type_error(realm, describe(realm, value) + " is not an array-like object");
  const Index length = length_of_array_like(realm, value);
  if (length > kMaxLength) throw_range_error(realm, "Invalid array length");
  const ArrayLike array(realm, value);
  std::vector<Value> list;
  list.reserve(length);
  for (Index index = 0; index < length; ++index) list.push_back(array.get(index));
  return list;
}

}  // namespace taskwheel::js
