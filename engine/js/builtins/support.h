// What the built-ins share: more abstract operations, and helpers to define them. For engine/js alone.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/lazy.h"
#include "engine/js/stack.h"

namespace taskwheel::js {

/// A position or a length in something array-like.
using Index = std::int64_t;
inline constexpr Index kMaxSafeInteger = (Index{1} << 53U) - 1;

[[noreturn]] void throw_range_error(Realm& realm, std::string_view message);

double to_integer_or_infinity(Realm& realm, const Value& value);
/// ToIntegerOrInfinity, limited to the range from 0 to `limit`.
Index to_clamped_integer(Realm& realm, const Value& value, Index limit);
inline Index to_length(Realm& realm, const Value& value) { return to_clamped_integer(realm, value, kMaxSafeInteger); }
/// ToIndex. `what` names the argument in the RangeError.
Index to_index(Realm& realm, const Value& value, std::string_view what);
/// A bound as `slice` takes it: negative counts from the end, and undefined gives `fallback`.
Index to_relative_index(Realm& realm, const Value& value, Index length, Index fallback);
/// An index as `at` takes it, or -1 if that is out of range.
Index to_element_index(Realm& realm, const Value& value, Index length);
Index length_of_array_like(Realm& realm, const Value& object);
bool same_value_zero(const Value& a, const Value& b);

/// Lets a built-in's work take page time, by the figures in engine/loop/costs.h.
inline void charge_page_time(Realm& realm, std::int64_t nanoseconds) { *realm.thread()->computed += nanoseconds; }

/// `this`, unless it is null or undefined.
const Value& coercible_this(const Call& call);
/// `this`, if it is an object.
const Value& object_this(const Call& call);
[[noreturn]] void throw_incompatible_receiver(const Call& call);
template <typename T>
T& this_cell(const Call& call) {
  T* cell = as<T>(call.this_value());
  if (!cell) throw_incompatible_receiver(call);
  return *cell;
}

/// The DUK_DEFPROP_HAVE_ flag that goes with kWritable, kEnumerable or kConfigurable.
constexpr duk_uint_t has_attribute_flag(unsigned attribute) { return attribute * DUK_DEFPROP_HAVE_WRITABLE; }

/// Duktape's DUK_HOBJECT_CLASS_ number, which is NONE for what is not an object.
inline unsigned class_of(const Value& value) {
  return value.is_object() ? DUK_HOBJECT_GET_CLASS_NUMBER(object_of(value)) : DUK_HOBJECT_CLASS_NONE;
}
/// What a Boolean, Date, Number, String or Symbol object holds.
Value primitive_data(Realm& realm, const Value& object);
/// `this` if it has that type, or what it holds if it has that class.
Value this_primitive(const Call& call, Value::Type type, unsigned class_number);

/// The prototype for the object that a constructor is making.
Value prototype_for_instance(const Call& call, const Value& fallback);
/// Makes the T that a constructor returns.
template <typename T, typename... Parameters>
Ref<T> make_instance_for(const Call& call, Parameters&&... arguments) {
  Realm& realm = call.realm();
  return realm.attach<T>(make_object(realm, prototype_for_instance(call, realm.prototype_of(T::kInterface))),
                         std::forward<Parameters>(arguments)...);
}

inline ObjectBuilder extend_intrinsic(Realm& realm, int index) { return {realm, intrinsic(realm, index)}; }
void define_species(Realm& realm, const Value& constructor);
void define_to_string_tag(Realm& realm, const Value& object, std::string_view tag);
/// Runs `complete` on one of Duktape's globals when it is first used.
void complete_on_first_use(Realm& realm, const char* name, void (*complete)(ObjectBuilder& global));

// Strings on the script heap. Positions count UTF-16 code units.

inline Index string_length(const Value& string) { return DUK_HSTRING_GET_CHARLEN(string_of(string)); }
inline bool may_have_surrogates(const Value& string) { return bytes_of(string).find('\xED') != std::string_view::npos; }
char16_t code_unit_at(Realm& realm, const Value& string, Index position);
/// A lone surrogate stands for itself.
char32_t code_point_at(Realm& realm, const Value& string, Index position);
/// Where that position is in `bytes_of(string)`.
std::size_t byte_offset(Realm& realm, const Value& string, Index position);
Value string_from_code_points(Realm& realm, std::u32string_view codes);
Value substring(Realm& realm, const Value& string, Index from, Index to);

/// Gathers a string in Duktape's encoding, refusing one that grows too long.
class StringBuilder {
 public:
  explicit StringBuilder(Realm& realm) : realm_(realm) {}

  /// `bytes` is CESU-8, as ASCII and `bytes_of` are.
  void append(std::string_view bytes, Index times = 1);
  void append(const Value& string) { append(bytes_of(string)); }
  void append_code_point(char32_t code);
  [[nodiscard]] Value value() const;

 private:
  Realm& realm_;
  std::string bytes_;
};

}  // namespace taskwheel::js
