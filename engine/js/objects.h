// The internal methods of objects, proxies included. Each `object` is an object, and each `key` is a string or
// a symbol: see `to_property_key`. operations.h has the everyday forms.
// https://tc39.es/ecma262/#sec-object-internal-methods-and-internal-slots
#pragma once

#include <optional>
#include <vector>

#include "engine/js/operations.h"

namespace taskwheel::js {

struct PropertyDescriptor {
  std::optional<Value> value;
  std::optional<bool> writable;
  std::optional<Value> get;
  std::optional<Value> set;
  std::optional<bool> enumerable;
  std::optional<bool> configurable;

  [[nodiscard]] bool is_accessor() const { return get || set; }
  [[nodiscard]] bool is_data() const { return value || writable; }

  // Each field, or its default.
  [[nodiscard]] const Value& stored_value() const { return value ? *value : kUndefined; }
  [[nodiscard]] const Value& getter() const { return get ? *get : kUndefined; }
  [[nodiscard]] const Value& setter() const { return set ? *set : kUndefined; }
  [[nodiscard]] bool is_writable() const { return writable.value_or(false); }
  [[nodiscard]] bool is_enumerable() const { return enumerable.value_or(false); }
  [[nodiscard]] bool is_configurable() const { return configurable.value_or(false); }
};

Value to_property_key(Realm& realm, const Value& value);
PropertyDescriptor to_property_descriptor(Realm& realm, const Value& object);
Value from_property_descriptor(Realm& realm, const std::optional<PropertyDescriptor>& descriptor);

Value get_prototype_of(Realm& realm, const Value& object);
bool set_prototype_of(Realm& realm, const Value& object, const Value& prototype);
bool is_extensible(Realm& realm, const Value& object);
bool prevent_extensions(Realm& realm, const Value& object);
std::optional<PropertyDescriptor> get_own_property(Realm& realm, const Value& object, const Value& key);
bool define_own_property(Realm& realm, const Value& object, const Value& key, const PropertyDescriptor& descriptor);
Value get_with_receiver(Realm& realm, const Value& object, const Value& key, const Value& receiver);
bool set_with_receiver(Realm& realm, const Value& object, const Value& key, const Value& value, const Value& receiver);
bool try_delete_property(Realm& realm, const Value& object, const Value& key);
std::vector<Value> own_property_keys(Realm& realm, const Value& object);

void define_property_or_throw(Realm& realm, const Value& object, const Value& key,
                              const PropertyDescriptor& descriptor);
bool is_own_enumerable(Realm& realm, const Value& object, const Value& key);
/// What `Object.keys` gives.
std::vector<Value> enumerable_own_keys(Realm& realm, const Value& object);
/// Whether `prototype` is on the chain above `object`.
bool inherits_from(Realm& realm, const Value& object, const Value& prototype);
/// https://tc39.es/ecma262/#sec-createlistfromarraylike
std::vector<Value> list_from_array_like(Realm& realm, const Value& value);

}  // namespace taskwheel::js
