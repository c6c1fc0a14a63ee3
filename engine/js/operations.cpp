#include "engine/js/operations.h"

#include <cmath>

#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/observer.h"
#include "engine/js/stack.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

Value intern(Realm& realm, std::string_view bytes) {
  if (bytes.size() > DUK_HSTRING_MAX_BYTELEN) throw_range_error(realm, "Invalid string length");
  const auto* data = reinterpret_cast<const duk_uint8_t*>(bytes.empty() ? "" : bytes.data());
  return value_of(realm, duk_heap_strtable_intern_checked(realm.thread(), data, bytes.size()));
}

/// Returns where the function is.
duk_idx_t push_call(Realm& realm, const Value& function, const Value& this_value, Arguments arguments) {
  duk_require_stack(realm.thread(), static_cast<duk_idx_t>(arguments.size() + 2));
  const duk_idx_t bottom = duk_get_top(realm.thread());
  push(realm, function);
  push(realm, this_value);
  for (const Value& argument : arguments) push(realm, argument);
  return bottom;
}

constexpr duk_uint_t kHaveAccessorAttributes = DUK_DEFPROP_HAVE_ENUMERABLE | DUK_DEFPROP_HAVE_CONFIGURABLE;

}  // namespace

void push(Realm& realm, Key key) { push(realm, key.value(realm)); }

Value Key::value(Realm& realm) const {
  switch (kind_) {
    case Kind::Literal: return intern(realm, text_);
    case Kind::Text: return make_string(realm, text_);
    case Kind::Index: return index_;
    case Kind::Any: break;
  }
  return *value_;
}

Value make_string(Realm& realm, std::string_view text) {
  return is_ascii(text) ? intern(realm, text) : intern(realm, utf8_to_cesu8(text));
}

Value make_object(Realm& realm) { return make_object(realm, intrinsic(realm, DUK_BIDX_OBJECT_PROTOTYPE)); }

Value make_object(Realm& realm, const Value& prototype) {
  duk_push_object_helper_proto(
      realm.thread(),
      DUK_HOBJECT_FLAG_EXTENSIBLE | DUK_HOBJECT_FLAG_FASTREFS | DUK_HOBJECT_CLASS_AS_FLAGS(DUK_HOBJECT_CLASS_OBJECT),
      object_of(prototype));
  return pop(realm);
}

Value make_array(Realm& realm, Arguments elements) {
  duk_tval* slot = duk_push_harray_with_size_outptr(realm.thread(), static_cast<duk_uint32_t>(elements.size()));
  for (const Value& element : elements) {
    lend(element, *slot);
    DUK_TVAL_INCREF(realm.thread(), slot);
    ++slot;
  }
  return pop(realm);
}

bool is_callable(const Value& value) { return value.is_object() && DUK_HOBJECT_IS_CALLABLE(object_of(value)); }

bool is_constructor(const Value& value) { return value.is_object() && DUK_HOBJECT_HAS_CONSTRUCTABLE(object_of(value)); }

bool is_array(Realm& realm, const Value& value) {
  const duk_hobject* object = object_of(value);
  while (object && DUK_HOBJECT_IS_PROXY(object)) {
    const auto* proxy = reinterpret_cast<const duk_hproxy*>(object);
    if (proxy->is_revoked) throw_type_error(realm, "Cannot use a proxy that has been revoked");
    object = proxy->target;
  }
  return object && DUK_HOBJECT_IS_ARRAY(object);
}

bool same_value(const Value& a, const Value& b) {
  duk_tval left = borrow(a);
  duk_tval right = borrow(b);
  return duk_js_samevalue(&left, &right);
}

bool to_boolean(const Value& value) {
  duk_tval slot = borrow(value);
  return duk_js_toboolean(&slot);
}

double to_number(Realm& realm, const Value& value) {
  duk_tval slot = borrow(value);
  return duk_js_tonumber(realm.thread(), &slot);
}

std::int32_t to_int32(Realm& realm, const Value& value) { return static_cast<std::int32_t>(to_uint32(realm, value)); }

std::uint32_t to_uint32(Realm& realm, const Value& value) {
  duk_tval slot = borrow(value);
  return duk_js_touint32(realm.thread(), &slot);
}

std::string to_string(Realm& realm, const Value& value) {
  constexpr std::size_t kLongText = 4096;
  const Value string = to_string_value(realm, value);
  if (bytes_of(string).size() > kLongText) check_interrupt(realm, bytes_of(string).size());
  return cesu8_to_utf8(bytes_of(string));
}

Value to_string_value(Realm& realm, const Value& value) {
  if (value.is_string()) return value;
  push(realm, value);
  duk_to_string(realm.thread(), -1);
  return pop(realm);
}

Value to_object(Realm& realm, const Value& value) {
  if (value.is_object()) return value;
  push(realm, value);
  duk_to_object(realm.thread(), -1);
  return pop(realm);
}

Value get(Realm& realm, const Value& object, Key key) {
  const Value name = key.value(realm);
  duk_tval base = borrow(object);
  duk_tval property = borrow(name);
  duk_hobject_getprop(realm.thread(), &base, &property);
  return pop(realm);
}

void set(Realm& realm, const Value& object, Key key, const Value& value) {
  const Value name = key.value(realm);
  duk_tval base = borrow(object);
  duk_tval property = borrow(name);
  duk_tval slot = borrow(value);
  duk_hobject_putprop(realm.thread(), &base, &property, &slot, /*throw_flag=*/1);
}

bool has_property(Realm& realm, const Value& object, Key key) {
  const Value name = key.value(realm);
  duk_tval base = borrow(object);
  duk_tval property = borrow(name);
  return duk_hobject_hasprop(realm.thread(), &base, &property);
}

void delete_property(Realm& realm, const Value& object, Key key) {
  const Value name = key.value(realm);
  duk_tval base = borrow(object);
  duk_tval property = borrow(name);
  duk_hobject_delprop(realm.thread(), &base, &property, /*throw_flag=*/1);
}

void define_property(Realm& realm, const Value& object, Key key, const Value& value, unsigned attributes) {
  push(realm, object);
  push(realm, key);
  push(realm, value);
  duk_def_prop(realm.thread(), -3, DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_HAVE_WEC | attributes);
  duk_pop_unsafe(realm.thread());
}

void define_accessor(Realm& realm, const Value& object, Key key, const Value& getter, const Value& setter,
                     unsigned attributes) {
  push(realm, object);
  push(realm, key);
  push(realm, getter);
  push(realm, setter);
  duk_def_prop(realm.thread(), -4,
               DUK_DEFPROP_HAVE_GETTER | DUK_DEFPROP_HAVE_SETTER | kHaveAccessorAttributes | (attributes & ~kWritable));
  duk_pop_unsafe(realm.thread());
}

void add_getter(Realm& realm, const Value& object, const Value& name, const Value& getter, unsigned attributes) {
  duk_hthread* thread = realm.thread();
  const duk_int_t index = duk_add_entry(thread, object_of(object), string_of(name));
  DUK_HOBJECT_E_SET_FLAGS(thread->heap, object_of(object), index, attributes | DUK_PROPDESC_FLAG_ACCESSOR);
  DUK_HOBJECT_E_GET_VALUE_PTR(thread->heap, object_of(object), index)->a = {object_of(getter), nullptr};
  DUK_HOBJECT_INCREF(thread, object_of(getter));
}

Value get_method(Realm& realm, const Value& object, Key key) {
  Value method = get(realm, object, key);
  if (method.is_nullish()) return {};
  require_callable(realm, method);
  return method;
}

Value prototype_slot(Realm& realm, const Value& object) { return value_of(realm, object_of(object)->prototype); }

void set_prototype_slot(Realm& realm, const Value& object, const Value& prototype) {
  duk_hobject_set_prototype_updref(realm.thread(), object_of(object), object_of(prototype));
}

Value call(Realm& realm, const Value& function, const Value& this_value, Arguments arguments) {
  const ObservedCall observed(realm, function, arguments);
  duk_handle_call_unprotected(realm.thread(), push_call(realm, function, this_value, arguments), 0);
  return pop(realm);
}

Value invoke(Realm& realm, const Value& object, Key key, Arguments arguments) {
  return call(realm, get(realm, object, key), object, arguments);
}

Value construct(Realm& realm, const Value& constructor, Arguments arguments, const Value& new_target) {
  duk_hthread* thread = realm.thread();
  if (new_target.is_undefined() || new_target == constructor) {
    duk_handle_call_unprotected(thread, push_call(realm, constructor, make_object(realm), arguments),
                                DUK_CALL_FLAG_CONSTRUCT);
    return pop(realm);
  }

  const Value prototype = get(realm, new_target, "prototype");
  const Value instance = prototype.is_object() ? make_object(realm, prototype) : make_object(realm);
  const duk_idx_t bottom = push_call(realm, constructor, instance, arguments);
  thread->heap->pending_new_target = object_of(new_target);
  duk_handle_call_unprotected(
      thread, bottom, DUK_CALL_FLAG_CONSTRUCT | DUK_CALL_FLAG_NEW_TARGET | DUK_CALL_FLAG_DEFAULT_INSTANCE_UPDATED);
  Value result = pop(realm);
  // Native constructors make an object of their own, which knows nothing of the subclass yet.
  if (prototype.is_object() && DUK_HOBJECT_IS_NATFUNC(object_of(constructor)) &&
      !DUK_HOBJECT_IS_PROXY(object_of(result))) {
    set_prototype_slot(realm, result, prototype);
  }
  return result;
}

bool is_own_species(Realm& realm, const Value& constructor) {
  duk_heap* heap = realm.thread()->heap;
  duk_hobject* object = object_of(constructor);
  duk_int_t index = 0;
  duk_int_t hash_index = 0;
  return duk_hobject_find_entry(heap, object, string_of(symbols::kSpecies.value(realm)), &index, &hash_index) &&
         DUK_HOBJECT_E_SLOT_IS_ACCESSOR(heap, object, index) &&
         has_steps(value_of(realm, DUK_HOBJECT_E_GET_VALUE_GETTER(heap, object, index)),
                   &detail::MethodBinding<&return_this>::steps);
}

Value species_constructor(Realm& realm, const Value& object, const Value& default_constructor) {
  const Value constructor = get(realm, object, "constructor");
  if (constructor.is_undefined()) return default_constructor;
  if (!constructor.is_object()) throw_type_error(realm, "The .constructor property is not an object");
  Value species = is_own_species(realm, constructor) ? constructor : get(realm, constructor, symbols::kSpecies);
  if (species.is_nullish()) return default_constructor;
  if (!is_constructor(species)) throw_type_error(realm, "object.constructor[Symbol.species] is not a constructor");
  return species;
}

Value parse_json(Realm& realm, std::string_view text) {
  push(realm, make_string(realm, text));
  duk_json_decode(realm.thread(), -1);
  return pop(realm);
}

}  // namespace taskwheel::js
