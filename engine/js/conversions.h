// Converts between script values and C++ types, by Web IDL's rules.
// https://webidl.spec.whatwg.org/#es-type-mapping
#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "engine/js/cell.h"
#include "engine/js/function_ref.h"
#include "engine/js/operations.h"

namespace taskwheel::js {

/// A `T?`: null and undefined give nothing. A std::optional<T> is instead an argument that may be left out.
template <typename T>
struct Nullable : std::optional<T> {};

/// A string for which null means the empty string.
struct NullAsEmpty : std::string {};

/// A value that is known to be callable.
struct Callback : Value {};

namespace detail {

template <template <typename...> class Template, typename T>
inline constexpr bool kIs = false;
template <template <typename...> class Template, typename... Parameters>
inline constexpr bool kIs<Template, Template<Parameters...>> = true;

Cell& require_cell(Realm& realm, const Value& value, const Interface& interface);
Callback require_callback(Realm& realm, const Value& value);
void for_each_in_sequence(Realm& realm, const Value& value, FunctionRef<void(const Value&)> visit);

}  // namespace detail

/// Gives a T, or a T& if T is a cell. Any other type joins in with `static T from_js(Realm&, const Value&)`.
template <typename T>
decltype(auto) from_js(Realm& realm, const Value& value) {
  if constexpr (std::is_same_v<T, Value>) {
    return (value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return to_boolean(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return to_number(realm, value);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(to_uint32(realm, value));
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
    return to_string(realm, value);
  } else if constexpr (std::is_same_v<T, NullAsEmpty>) {
    return NullAsEmpty{value.is_null() ? "" : to_string(realm, value)};
  } else if constexpr (std::is_same_v<T, Callback>) {
    return detail::require_callback(realm, value);
  } else if constexpr (std::is_pointer_v<T>) {
    return value.is_nullish() ? nullptr : &from_js<std::remove_cv_t<std::remove_pointer_t<T>>>(realm, value);
  } else if constexpr (detail::kIs<Ref, T>) {
    return T(from_js<std::remove_reference_t<decltype(*T())>>(realm, value));
  } else if constexpr (detail::kIs<std::optional, T>) {
    return value.is_undefined() ? T() : T(from_js<typename T::value_type>(realm, value));
  } else if constexpr (detail::kIs<Nullable, T>) {
    return value.is_nullish() ? T() : T{{from_js<typename T::value_type>(realm, value)}};
  } else if constexpr (detail::kIs<std::vector, T>) {
    T items;
    detail::for_each_in_sequence(
        realm, value, [&](const Value& item) { items.push_back(from_js<typename T::value_type>(realm, item)); });
    return items;
  } else if constexpr (std::is_base_of_v<Cell, T>) {
    return static_cast<T&>(detail::require_cell(realm, value, T::kInterface));
  } else {
    return T::from_js(realm, value);
  }
}

/// An empty optional, pointer or Ref gives null; a vector gives a new array.
template <typename T>
Value to_js(Realm& realm, const T& value) {
  if constexpr (std::is_base_of_v<Value, T> || std::is_arithmetic_v<T>) {
    return value;
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<int>(value);
  } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
    return make_string(realm, value);
  } else if constexpr (std::is_base_of_v<Cell, T>) {
    return value.Cell::value();
  } else if constexpr (std::is_base_of_v<RefBase, T>) {
    return value.value();
  } else if constexpr (detail::kIs<std::vector, T>) {
    std::vector<Value> elements;
    elements.reserve(value.size());
    for (const auto& item : value) elements.push_back(to_js(realm, item));
    return make_array(realm, elements);
  } else {
    return value ? to_js(realm, *value) : Value(nullptr);
  }
}

/// An argument that is a bag of options. It may be left out.
/// https://webidl.spec.whatwg.org/#es-dictionary
class Dictionary {
 public:
  static Dictionary from_js(Realm& realm, const Value& value);

  /// The member, unless it is undefined. Web IDL reads members in alphabetical order.
  template <typename T>
  [[nodiscard]] std::optional<T> find(const char* name) const {
    return js::from_js<std::optional<T>>(realm_, object_.is_object() ? js::get(realm_, object_, name) : Value());
  }

  template <typename T>
  [[nodiscard]] T get(const char* name, T fallback = {}) const {
    return find<T>(name).value_or(std::move(fallback));
  }

 private:
  Dictionary(Realm& realm, Value object) : realm_(realm), object_(std::move(object)) {}

  Realm& realm_;
  Value object_;
};

}  // namespace taskwheel::js
