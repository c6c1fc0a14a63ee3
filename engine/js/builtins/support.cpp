#include "engine/js/builtins/support.h"

#include <algorithm>
#include <cmath>

namespace taskwheel::js {

void throw_range_error(Realm& realm, std::string_view message) { throw_error(realm, ErrorType::RangeError, message); }

double to_integer_or_infinity(Realm& realm, const Value& value) {
  const double number = value.is_number() ? value.as_number() : to_number(realm, value);
  return std::isnan(number) ? 0 : std::trunc(number) + 0.0;
}

Index to_clamped_integer(Realm& realm, const Value& value, Index limit) {
  return static_cast<Index>(std::clamp(to_integer_or_infinity(realm, value), 0.0, static_cast<double>(limit)));
}

Index to_index(Realm& realm, const Value& value, std::string_view what) {
  const double integer = to_integer_or_infinity(realm, value);
  if (integer < 0 || integer > kMaxSafeInteger) throw_range_error(realm, "Invalid " + std::string(what));
  return static_cast<Index>(integer);
}

Index to_relative_index(Realm& realm, const Value& value, Index length, Index fallback) {
  if (value.is_undefined()) return fallback;
  const double relative = to_integer_or_infinity(realm, value);
  return to_clamped_integer(realm, relative < 0 ? relative + static_cast<double>(length) : relative, length);
}

Index to_element_index(Realm& realm, const Value& value, Index length) {
  double index = to_integer_or_infinity(realm, value);
  if (index < 0) index += static_cast<double>(length);
  return index >= 0 && index < static_cast<double>(length) ? static_cast<Index>(index) : -1;
}

Index length_of_array_like(Realm& realm, const Value& object) {
  if (class_of(object) == DUK_HOBJECT_CLASS_ARRAY) return reinterpret_cast<duk_harray*>(object_of(object))->length;
  return to_length(realm, get(realm, object, "length"));
}

bool same_value_zero(const Value& a, const Value& b) {
  return a == b || (a.is_number() && b.is_number() && std::isnan(a.as_number()) && std::isnan(b.as_number()));
}

const Value& coercible_this(const Call& call) {
  if (call.this_value().is_nullish()) throw_incompatible_receiver(call);
  return call.this_value();
}

const Value& object_this(const Call& call) {
  if (!call.this_value().is_object()) throw_incompatible_receiver(call);
  return call.this_value();
}

void throw_incompatible_receiver(const Call& call) {
  throw_call_error(call.realm(), "called on incompatible receiver " + describe(call.realm(), call.this_value()));
}

Value primitive_data(Realm& realm, const Value& object) {
  const duk_tval* slot = duk_hobject_get_internal_value_tval_ptr(realm.thread()->heap, object_of(object));
  return slot ? value_of(realm, slot) : Value();
}

Value this_primitive(const Call& call, Value::Type type, unsigned class_number) {
  const Value& self = call.this_value();
  if (self.type() == type) return self;
  if (class_of(self) != class_number) throw_incompatible_receiver(call);
  return primitive_data(call.realm(), self);
}

Value prototype_for_instance(const Call& call, const Value& fallback) {
  if (call.new_target().is_undefined()) return fallback;
  // Duktape has already read new.target's prototype, to make `this`.
  Value prototype = prototype_slot(call.realm(), call.this_value());
  return prototype == intrinsic(call.realm(), DUK_BIDX_OBJECT_PROTOTYPE) ? fallback : prototype;
}

void define_species(Realm& realm, const Value& constructor) {
  ObjectBuilder(realm, constructor).readonly<&return_this>(symbols::kSpecies);
}

void define_to_string_tag(Realm& realm, const Value& object, std::string_view tag) {
  define_property(realm, object, symbols::kToStringTag, make_string(realm, tag), kConfigurable);
}

void complete_on_first_use(Realm& realm, const char* name, void (*complete)(ObjectBuilder& global)) {
  define_lazy_property(realm, realm.global(), name,
                       [complete, global = get(realm, realm.global(), name)](Realm& realm) {
                         ObjectBuilder builder(realm, global);
                         complete(builder);
                         return global;
                       });
}

char16_t code_unit_at(Realm& realm, const Value& string, Index position) {
  return static_cast<char16_t>(duk_hstring_char_code_at_raw(realm.thread(), string_of(string), position, 0));
}

char32_t code_point_at(Realm& realm, const Value& string, Index position) {
  return duk_hstring_char_code_at_raw(realm.thread(), string_of(string), position, /*surrogate_aware=*/1);
}

std::size_t byte_offset(Realm& realm, const Value& string, Index position) {
  return duk_heap_strcache_offset_char2byte(realm.thread(), string_of(string), position);
}

Value string_from_code_points(Realm& realm, std::u32string_view codes) {
  StringBuilder text(realm);
  for (const char32_t code : codes) text.append_code_point(code);
  return text.value();
}

Value substring(Realm& realm, const Value& string, Index from, Index to) {
  push(realm, string);
  duk_substring(realm.thread(), -1, from, to);
  return pop(realm);
}

void StringBuilder::append(std::string_view bytes, Index times) {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 29U;
  if (bytes.empty()) return;
  if (static_cast<std::size_t>(times) > (kMaxBytes - bytes_.size()) / bytes.size()) {
    throw_range_error(realm_, "Invalid string length");
  }
  for (; times > 0; --times) bytes_ += bytes;
}

void StringBuilder::append_code_point(char32_t code) {
  duk_uint8_t bytes[DUK_UNICODE_MAX_CESU8_LENGTH];
  const auto size = static_cast<std::size_t>(duk_unicode_encode_cesu8(code, bytes));
  append({reinterpret_cast<const char*>(bytes), size});
}

Value StringBuilder::value() const {
  duk_push_lstring(realm_.thread(), bytes_.data(), bytes_.size());
  return pop(realm_);
}

}  // namespace taskwheel::js
