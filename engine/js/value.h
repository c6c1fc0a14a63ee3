#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

namespace taskwheel::js {

class Cell;
class Realm;

/// The start of Duktape's heap records, so that counting references needs no call. Strings have only the
/// first two fields. stack.h checks the layout.
struct [[gnu::may_alias]] HeapHeader {
  std::uint32_t flags;
  std::uint32_t references;
  void* links[2];
  std::uint32_t pins;
  std::uint32_t is_exotic_cell;
  Cell* cell;
};

/// A JavaScript value. It keeps what it refers to alive, and must not outlive its realm.
class Value {
 public:
  enum class Type : std::uint8_t { Undefined, Null, Boolean, Number, String, Symbol, Object };

  constexpr Value() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  constexpr Value(std::nullptr_t) : tagged_realm_(tag(Type::Null)) {}
  template <std::same_as<bool> Boolean>
  Value(Boolean value) : tagged_realm_(tag(Type::Boolean)), payload_{.number = value ? 1.0 : 0.0} {}
  template <typename Number>
  requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>) Value(Number value)
      : tagged_realm_(tag(Type::Number)), payload_{.number = static_cast<double>(value)} {}
  // NOLINTEND(google-explicit-constructor)
  Value(Realm& realm, Type type, HeapHeader* header)
      : tagged_realm_(reinterpret_cast<std::uintptr_t>(&realm) | tag(type)), payload_{.header = header} {
    retain();
  }

  Value(const Value& other) : tagged_realm_(other.tagged_realm_), payload_(other.payload_) { retain(); }
  Value(Value&& other) noexcept : tagged_realm_(std::exchange(other.tagged_realm_, 0)), payload_(other.payload_) {}
  Value& operator=(Value other) noexcept {
    std::swap(tagged_realm_, other.tagged_realm_);
    std::swap(payload_, other.payload_);
    return *this;
  }
  [[gnu::always_inline]] ~Value() {
    if (!is_on_heap()) return;
    if (is_object()) --payload_.header->pins;
    if (--payload_.header->references == 0) free();
  }

  [[nodiscard]] Type type() const { return static_cast<Type>(tagged_realm_ & kTagMask); }
  [[nodiscard]] bool is_undefined() const { return type() == Type::Undefined; }
  [[nodiscard]] bool is_null() const { return type() == Type::Null; }
  [[nodiscard]] bool is_nullish() const { return type() <= Type::Null; }
  [[nodiscard]] bool is_boolean() const { return type() == Type::Boolean; }
  [[nodiscard]] bool is_number() const { return type() == Type::Number; }
  [[nodiscard]] bool is_string() const { return type() == Type::String; }
  [[nodiscard]] bool is_symbol() const { return type() == Type::Symbol; }
  [[nodiscard]] bool is_object() const { return type() == Type::Object; }

  [[nodiscard]] bool as_boolean() const { return payload_.number != 0; }
  [[nodiscard]] double as_number() const { return payload_.number; }
  /// Of a string, symbol or object. Strings are interned, so this is their identity too.
  [[nodiscard]] HeapHeader* header() const { return payload_.header; }
  /// The C++ side of this value, if it is an object that has one.
  [[nodiscard]] Cell* cell() const { return is_object() ? payload_.header->cell : nullptr; }

  /// The `===` operator.
  bool operator==(const Value& other) const {
    if (type() != other.type()) return false;
    return is_on_heap() ? header() == other.header() : is_nullish() || as_number() == other.as_number();
  }

 private:
  static constexpr std::uintptr_t kTagMask = 7;
  static constexpr std::uintptr_t tag(Type type) { return static_cast<std::uintptr_t>(type); }

  [[nodiscard]] bool is_on_heap() const { return type() >= Type::String; }
  [[gnu::always_inline]] void retain() const {
    if (!is_on_heap()) return;
    ++payload_.header->references;
    if (is_object()) ++payload_.header->pins;
  }
  void free() const;

  union Payload {
    double number;
    HeapHeader* header;
  };

  std::uintptr_t tagged_realm_ = 0;
  Payload payload_{};
};

inline const Value kUndefined;

}  // namespace taskwheel::js
