#include "engine/js/builtins/array_like.h"

namespace taskwheel::js {
namespace {

constexpr Index kMaxArrayLength = 0xFFFFFFFF;

}  // namespace

const duk_tval* ArrayLike::stored(Index index) const {
  duk_hobject* object = object_of(object_);
  if (DUK_HOBJECT_HAS_EXOTIC_ARRAY(object) && index < DUK_HOBJECT_GET_ASIZE(object)) {
    const duk_tval* slot = DUK_HOBJECT_A_GET_VALUE_PTR(nullptr, object, index);
    if (!DUK_TVAL_IS_UNUSED(slot)) return slot;
  }
  // Only what is not stored can go on for 2^53 elements.
  check_interrupt(realm_);
  return nullptr;
}

Value ArrayLike::get(Index index) const {
  const duk_tval* slot = stored(index);
  return slot ? value_of(realm_, slot) : js::get(realm_, object_, index);
}

std::optional<Value> ArrayLike::find(Index index) const {
  if (const duk_tval* slot = stored(index)) return value_of(realm_, slot);
  if (!has_property(realm_, object_, index)) return std::nullopt;
  return js::get(realm_, object_, index);
}

void ArrayLike::define(Index index, const Value& value) const {
  duk_hobject* object = object_of(object_);
  auto* array = reinterpret_cast<duk_harray*>(object);
  // An array with an array part has only plain elements, which need neither checks nor a string for the key.
  if (DUK_HOBJECT_HAS_EXOTIC_ARRAY(object) && DUK_HOBJECT_HAS_ARRAY_PART(object) &&
      DUK_HOBJECT_HAS_EXTENSIBLE(object) && DUK_HARRAY_LENGTH_WRITABLE(array) && index < kMaxArrayLength) {
    push(realm_, value);
    duk_hobject_define_property_internal_arridx(realm_.thread(), object, index, kPlain);
    if (index >= array->length) array->length = index + 1;
  } else {
    define_property(realm_, object_, index, value);
  }
}

void ArrayLike::remove(Index index) const { delete_property(realm_, object_, index); }

void ArrayLike::copy(Index from, Index to) const {
  if (const auto value = find(from)) {
    set(to, *value);
  } else {
    remove(to);
  }
}

Value array_create(Realm& realm, Index length) {
  if (length > kMaxArrayLength) throw_range_error(realm, "Invalid array length");
  duk_push_harray(realm.thread())->length = length;
  return pop(realm);
}

}  // namespace taskwheel::js
