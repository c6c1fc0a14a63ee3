// ECMAScript's abstract operations. Any of them may throw into script: see errors.h.
// https://tc39.es/ecma262/#sec-abstract-operations
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/js/value.h"

namespace taskwheel::js {

/// A property key, borrowed for the length of a call.
class Key {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  /// A string literal, in ASCII.
  constexpr Key(const char* literal) : kind_(Kind::Literal), text_(literal) {}
  Key(std::string_view text) : kind_(Kind::Text), text_(text) {}
  Key(const std::string& text) : Key(std::string_view(text)) {}
  template <std::integral Index>
  Key(Index index) : kind_(Kind::Index), index_(static_cast<double>(index)) {}
  Key(const Value& value) : kind_(Kind::Any), value_(&value) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] Value value(Realm& realm) const;

 private:
  enum class Kind : std::uint8_t { Literal, Text, Index, Any };

  Kind kind_;
  std::string_view text_;
  double index_ = 0;
  const Value* value_ = nullptr;
};

/// The well-known symbols, as Duktape spells them.
namespace symbols {
inline constexpr Key kAsyncIterator = "\x81Symbol.asyncIterator\xff";
inline constexpr Key kHasInstance = "\x81Symbol.hasInstance\xff";
inline constexpr Key kIsConcatSpreadable = "\x81Symbol.isConcatSpreadable\xff";
inline constexpr Key kIterator = "\x81Symbol.iterator\xff";
inline constexpr Key kMatch = "\x81Symbol.match\xff";
inline constexpr Key kMatchAll = "\x81Symbol.matchAll\xff";
inline constexpr Key kReplace = "\x81Symbol.replace\xff";
inline constexpr Key kSearch = "\x81Symbol.search\xff";
inline constexpr Key kSpecies = "\x81Symbol.species\xff";
inline constexpr Key kSplit = "\x81Symbol.split\xff";
inline constexpr Key kToPrimitive = "\x81Symbol.toPrimitive\xff";
inline constexpr Key kToStringTag = "\x81Symbol.toStringTag\xff";
inline constexpr Key kUnscopables = "\x81Symbol.unscopables\xff";
}  // namespace symbols

/// Values borrowed for the length of a call. Those past the end read as undefined.
class Arguments {
 public:
  Arguments() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  Arguments(std::initializer_list<Value> values) : values_(values.begin(), values.size()) {}
  Arguments(std::span<const Value> values) : values_(values) {}
  Arguments(const std::vector<Value>& values) : values_(values) {}
  // NOLINTEND(google-explicit-constructor)

  const Value& operator[](std::size_t index) const { return index < size() ? values_[index] : kUndefined; }
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] const Value* begin() const { return values_.data(); }
  [[nodiscard]] const Value* end() const { return values_.data() + size(); }
  [[nodiscard]] Arguments from(std::size_t index) const { return values_.subspan(index < size() ? index : size()); }

 private:
  std::span<const Value> values_;
};

// Property attributes.
inline constexpr unsigned kWritable = 1;
inline constexpr unsigned kEnumerable = 2;
inline constexpr unsigned kConfigurable = 4;
inline constexpr unsigned kHidden = kWritable | kConfigurable;
inline constexpr unsigned kPlain = kHidden | kEnumerable;

Value make_string(Realm& realm, std::string_view text);
Value make_object(Realm& realm);
/// With no prototype if `prototype` is not an object.
Value make_object(Realm& realm, const Value& prototype);
Value make_array(Realm& realm, Arguments elements = {});

bool is_callable(const Value& value);
bool is_constructor(const Value& value);
bool is_array(Realm& realm, const Value& value);
bool same_value(const Value& a, const Value& b);

bool to_boolean(const Value& value);
double to_number(Realm& realm, const Value& value);
std::int32_t to_int32(Realm& realm, const Value& value);
std::uint32_t to_uint32(Realm& realm, const Value& value);
std::string to_string(Realm& realm, const Value& value);
/// ToString, without leaving the script heap.
Value to_string_value(Realm& realm, const Value& value);
Value to_object(Realm& realm, const Value& value);

Value get(Realm& realm, const Value& object, Key key);
/// Throws where strict code would.
void set(Realm& realm, const Value& object, Key key, const Value& value);
bool has_property(Realm& realm, const Value& object, Key key);
void delete_property(Realm& realm, const Value& object, Key key);
void define_property(Realm& realm, const Value& object, Key key, const Value& value, unsigned attributes = kPlain);
/// Either function may be undefined.
void define_accessor(Realm& realm, const Value& object, Key key, const Value& getter, const Value& setter,
                     unsigned attributes);
/// For a new ordinary object, which has no property of that `name`.
void add_getter(Realm& realm, const Value& object, const Value& name, const Value& getter, unsigned attributes);
/// The function at `key`, or undefined if that is null or undefined.
Value get_method(Realm& realm, const Value& object, Key key);

/// These two read and write the slot itself, for objects that we made.
Value prototype_slot(Realm& realm, const Value& object);
void set_prototype_slot(Realm& realm, const Value& object, const Value& prototype);

Value call(Realm& realm, const Value& function, const Value& this_value, Arguments arguments = {});
Value invoke(Realm& realm, const Value& object, Key key, Arguments arguments = {});
/// `new_target` defaults to `constructor`.
Value construct(Realm& realm, const Value& constructor, Arguments arguments = {}, const Value& new_target = {});
/// Whether it has the built-in getter for `Symbol.species`, which gives itself. This runs no script.
bool is_own_species(Realm& realm, const Value& constructor);
Value species_constructor(Realm& realm, const Value& object, const Value& default_constructor);

Value parse_json(Realm& realm, std::string_view text);

}  // namespace taskwheel::js
