// Direct access to what an object stores: no prototype, getter, trap or attribute takes part. For engine/js alone.
#pragma once

#include "engine/js/stack.h"

namespace taskwheel::js {

/// Null if there is none. Valid until the object gains a property.
inline duk_tval* find_slot(Realm& realm, const Value& object, const Value& key) {
  return duk_hobject_find_entry_tval_ptr(realm.thread()->heap, object_of(object), string_of(key));
}

/// Undefined if there is none.
inline Value read_slot(Realm& realm, const Value& object, const Value& key) {
  const duk_tval* slot = find_slot(realm, object, key);
  return slot ? value_of(realm, slot) : Value();
}

inline void write_slot(Realm& realm, duk_tval* slot, const Value& value) {
  duk_tval stored = borrow(value);
  DUK_TVAL_SET_TVAL_UPDREF(realm.thread(), slot, &stored);
}

inline void define_slot(Realm& realm, const Value& object, const Value& key, const Value& value,
                        unsigned attributes = 0) {
  push(realm, value);
  duk_hobject_define_property_internal(realm.thread(), object_of(object), string_of(key), attributes);
}

/// For a new ordinary object, which has no property of that `name`.
inline void add_property(Realm& realm, const Value& object, const Value& name, const Value& value,
                         unsigned attributes = 0) {
  duk_hthread* thread = realm.thread();
  const duk_int_t index = duk_add_entry(thread, object_of(object), string_of(name));
  DUK_HOBJECT_E_SET_FLAGS(thread->heap, object_of(object), index, attributes);
  duk_tval* slot = DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(thread->heap, object_of(object), index);
  lend(value, *slot);
  DUK_TVAL_INCREF(thread, slot);
}

/// The elements of an array that lowered code has just built, which has no holes.
inline std::vector<Value> elements_of(Realm& realm, const Value& array) {
  std::vector<Value> elements(reinterpret_cast<duk_harray*>(object_of(array))->length);
  for (std::size_t index = 0; index < elements.size(); ++index) elements[index] = get(realm, array, index);
  return elements;
}

/// One of Duktape's own strings, by its DUK_STRIDX_ number.
inline Value known_string(Realm& realm, int index) { return value_of(realm, realm.thread()->strs[index]); }

}  // namespace taskwheel::js
