#include "engine/js/builtins/array_like.h"

#include <algorithm>

#include "engine/js/watchdog.h"

namespace taskwheel::js {
namespace {

constexpr Index kMaxArrayLength = 0xFFFFFFFF;

/// Whether a hole in the array might show an element of a prototype.
bool may_inherit_elements(const duk_hthread* thread, const duk_hobject* array) {
  for (const duk_hobject* each = array->prototype; each; each = each->prototype) {
    const bool is_ordinary =
        each == thread->builtins[DUK_BIDX_ARRAY_PROTOTYPE] || each == thread->builtins[DUK_BIDX_OBJECT_PROTOTYPE];
    const std::span keys(DUK_HOBJECT_E_GET_KEY_BASE(nullptr, each), each->e_next);
    if (!is_ordinary || each->a_size > 0 ||
        std::ranges::any_of(keys, [](const duk_hstring* key) { return key && DUK_HSTRING_HAS_ARRIDX(key); }))
      return true;
  }
  return false;
}

}  // namespace

duk_harray* ArrayLike::plain_array() const {
  duk_hobject* object = object_of(object_);
  auto* array = reinterpret_cast<duk_harray*>(object);
  const bool is_plain = DUK_HOBJECT_HAS_EXOTIC_ARRAY(object) && DUK_HOBJECT_HAS_ARRAY_PART(object) &&
                        DUK_HOBJECT_HAS_EXTENSIBLE(object) && DUK_HARRAY_LENGTH_WRITABLE(array);
  return is_plain ? array : nullptr;
}

duk_tval* ArrayLike::stored(Index index) const {
  duk_hobject* object = object_of(object_);
  if (DUK_HOBJECT_HAS_EXOTIC_ARRAY(object) && index < DUK_HOBJECT_GET_ASIZE(object)) {
    duk_tval* slot = DUK_HOBJECT_A_GET_VALUE_PTR(nullptr, object, index);
    if (!DUK_TVAL_IS_UNUSED(slot)) {
      realm_.watchdog().charge(1);
      return slot;
    }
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

void ArrayLike::set(Index index, const Value& value) const {
  duk_tval base = borrow(object_);
  duk_tval key = borrow(index);
  duk_tval slot = borrow(value);
  duk_hobject_putprop(realm_.thread(), &base, &key, &slot, /*throw_flag=*/1);
}

void ArrayLike::define(Index index, const Value& value) const {
  if (duk_harray* array = plain_array(); array && index < kMaxArrayLength) {
    push(realm_, value);
    duk_hobject_define_property_internal_arridx(realm_.thread(), &array->obj, index, kPlain);
    if (index >= array->length) array->length = index + 1;
  } else {
    define_property(realm_, object_, index, value);
  }
}

void ArrayLike::remove(Index index) const {
  duk_tval* slot = stored(index);
  if (!slot) return delete_property(realm_, object_, index);
  DUK_TVAL_SET_UNUSED_UPDREF(realm_.thread(), slot);
}

bool ArrayLike::slide_stored_tail(Index from, Index to, Index count) const {
  const auto block_up_to = [&](Index end) -> std::span<duk_tval> {
    duk_harray* array = plain_array();
    if (!array || end != array->length || end > DUK_HOBJECT_GET_ASIZE(&array->obj)) return {};
    duk_tval* base = DUK_HOBJECT_A_GET_BASE(nullptr, &array->obj);
    const std::span block(base + std::min(from, to), base + end);
    return std::ranges::any_of(block, [](const duk_tval& slot) { return DUK_TVAL_IS_UNUSED(&slot); }) ? block.first(0)
                                                                                                      : block;
  };
  std::span<duk_tval> block = block_up_to(from + count);
  if (!block.empty() && to > from) {
    for (Index index = from + count; index < to + count; ++index) define(index, {});
    block = block_up_to(to + count);
  }
  // A rotation changes no reference count.
  if (!block.empty()) std::rotate(block.begin(), block.begin() + (to > from ? count : from - to), block.end());
  return !block.empty();
}

bool ArrayLike::drop_stored_head(Index count, Index length) const {
  constexpr Index kLongArray = 64;
  duk_harray* array = plain_array();
  // Named properties are stored in front of the elements.
  if (!array || length < kLongArray || length != array->length || count >= array->obj.a_size || array->obj.e_size > 0 ||
      may_inherit_elements(realm_.thread(), &array->obj))
    return false;
  for (duk_tval& slot : std::span(DUK_HOBJECT_A_GET_BASE(nullptr, &array->obj), count))
    DUK_TVAL_SET_UNUSED_UPDREF(realm_.thread(), &slot);
  array->obj.props += count * sizeof(duk_tval);
  array->obj.dropped_elements += count;
  array->obj.a_size -= count;
  array->length -= count;
  return true;
}

void ArrayLike::set_length(Index length) const {
  if (const duk_harray* array = plain_array(); array && array->length == length) return;
  js::set(realm_, object_, value_of(realm_, DUK_HTHREAD_STRING_LENGTH(realm_.thread())), length);
}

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
