// Moves values to and from Duktape's stack. For engine/js alone.
#pragma once

#include <duk_internal.h>

#include <cstddef>
#include <string_view>

#include "engine/js/operations.h"
#include "engine/js/realm.h"

namespace taskwheel::js {

static_assert(offsetof(HeapHeader, references) == offsetof(duk_heaphdr, h_refcount) &&
              offsetof(HeapHeader, references) == offsetof(duk_heaphdr_string, h_refcount) &&
              sizeof(HeapHeader::references) == sizeof(duk_heaphdr::h_refcount) &&
              offsetof(HeapHeader, pins) == offsetof(duk_hobject, pins) &&
              offsetof(HeapHeader, cell) == offsetof(duk_hobject, cell));
static_assert(kWritable == DUK_PROPDESC_FLAG_WRITABLE && kEnumerable == DUK_PROPDESC_FLAG_ENUMERABLE &&
              kConfigurable == DUK_PROPDESC_FLAG_CONFIGURABLE);

inline Realm& realm_of(const duk_hthread* thread) { return *static_cast<Realm*>(thread->heap->heap_udata); }

/// Null for what is not an object.
inline duk_hobject* object_of(const Value& value) {
  return value.is_object() ? reinterpret_cast<duk_hobject*>(value.header()) : nullptr;
}

/// Of a string or symbol.
inline duk_hstring* string_of(const Value& value) { return reinterpret_cast<duk_hstring*>(value.header()); }

/// A string's bytes as Duktape keeps them: CESU-8.
inline std::string_view bytes_of(const Value& value) {
  return {reinterpret_cast<const char*>(DUK_HSTRING_GET_DATA(string_of(value))),
          DUK_HSTRING_GET_BYTELEN(string_of(value))};
}

inline Value value_of(Realm& realm, duk_hobject* object) {
  return object ? Value(realm, Value::Type::Object, reinterpret_cast<HeapHeader*>(object)) : Value(nullptr);
}

inline Value value_of(Realm& realm, duk_hstring* string) {
  return {realm, DUK_HSTRING_HAS_SYMBOL(string) ? Value::Type::Symbol : Value::Type::String,
          reinterpret_cast<HeapHeader*>(string)};
}

/// Duktape's own types, which scripts cannot make, read as undefined.
[[gnu::always_inline]] inline Value value_of(Realm& realm, const duk_tval* slot) {
  switch (DUK_TVAL_GET_TAG(slot)) {
    case DUK_TAG_NUMBER: return DUK_TVAL_GET_DOUBLE(slot);
    case DUK_TAG_FASTINT: return DUK_TVAL_GET_FASTINT(slot);
    case DUK_TAG_NULL: return nullptr;
    case DUK_TAG_BOOLEAN: return DUK_TVAL_GET_BOOLEAN(slot) != 0;
    case DUK_TAG_STRING: return value_of(realm, DUK_TVAL_GET_STRING(slot));
    case DUK_TAG_OBJECT: return value_of(realm, DUK_TVAL_GET_OBJECT(slot));
    default: return {};
  }
}

/// Puts the value in Duktape's form, without a reference of its own.
[[gnu::always_inline]] inline void lend(const Value& value, duk_tval& slot) {
  switch (value.type()) {
    case Value::Type::Undefined: DUK_TVAL_SET_UNDEFINED(&slot); break;
    case Value::Type::Null: DUK_TVAL_SET_NULL(&slot); break;
    case Value::Type::Boolean: DUK_TVAL_SET_BOOLEAN(&slot, value.as_boolean()); break;
    case Value::Type::Number: DUK_TVAL_SET_NUMBER_CHKFAST_FAST(&slot, value.as_number()); break;
    case Value::Type::String:
    case Value::Type::Symbol: DUK_TVAL_SET_STRING(&slot, string_of(value)); break;
    case Value::Type::Object: DUK_TVAL_SET_OBJECT(&slot, object_of(value)); break;
  }
}

[[gnu::always_inline]] inline duk_tval borrow(const Value& value) {
  duk_tval slot{};
  lend(value, slot);
  return slot;
}

[[gnu::always_inline]] inline void push(Realm& realm, const Value& value) {
  duk_hthread* thread = realm.thread();
  if (thread->valstack_top == thread->valstack_end) [[unlikely]]
    duk_require_stack(thread, 1);
  duk_tval* slot = thread->valstack_top++;
  lend(value, *slot);
  DUK_TVAL_INCREF(thread, slot);
}

void push(Realm& realm, Key key);

inline Value pop(Realm& realm) {
  duk_hthread* thread = realm.thread();
  duk_tval* slot = --thread->valstack_top;
  Value value = value_of(realm, slot);
  DUK_TVAL_SET_UNDEFINED_UPDREF(thread, slot);
  return value;
}

/// One of Duktape's intrinsics, by its DUK_BIDX_ number.
inline Value intrinsic(Realm& realm, int index) { return value_of(realm, realm.thread()->builtins[index]); }

}  // namespace taskwheel::js
