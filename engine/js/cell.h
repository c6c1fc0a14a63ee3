// C++ objects that live on the script heap.
//
// A Cell belongs to one script object and dies with it. A Value or Ref keeps its object alive from
// anywhere; when it is a member of a Cell and that Cell's `trace` reports it, it does so only while the
// Cell itself is reachable, which lets cycles through C++ be collected. So a reference that `trace`
// omits can leak, but never dangles. A destructor must not touch other cells: they may be gone.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/js/value.h"

namespace taskwheel::js {

class ExoticCell;
class InterfaceBuilder;

/// Describes a kind of Cell to scripts. Each realm builds its prototype and constructor on first use.
/// With only a name, it marks an internal record that scripts never see.
struct Interface {
  enum class Style : std::uint8_t {
    WebIdl,     ///< Members are enumerable, and too few arguments is an error.
    Global,     ///< As WebIdl, with the members on the global object itself.
    BuiltIn,    ///< As ECMAScript's classes.
    Prototype,  ///< As BuiltIn, without a constructor: iterators, for example.
    Abstract,   ///< A C++ base class that scripts do not see.
  };

  const char* name;
  const Interface* parent = nullptr;
  void (*define)(InterfaceBuilder&) = nullptr;
  Style style = Style::WebIdl;
};

template <typename T>
class Ref;

class Tracer {
 public:
  /// Reports values, refs and containers of them, each exactly once.
  template <typename... Members>
  void operator()(const Members&... members) {
    (report(members), ...);
  }

  /// Reports a `key` that is held weakly, and a `value` that is held only while the key lives. Once the key has
  /// died, Cell::forget_dead_keys must drop both.
  virtual void ephemeron(const Value& key, const Value& value) { (*this)(key, value); }

 protected:
  ~Tracer() = default;
  virtual void visit(HeapHeader* object) = 0;

 private:
  void report(const Value& value) {
    if (value.is_object()) visit(value.header());
  }
  template <typename T>
  void report(const Ref<T>& ref) {
    if (ref.header_) visit(ref.header_);
  }
  template <typename Member>
  void report(const Member& member) {
    if constexpr (requires { member.trace(*this); }) {
      member.trace(*this);
    } else if constexpr (requires { *member; }) {
      if (member) report(*member);
    } else {
      for (const auto& item : member) report(item);
    }
  }
};

/// Each subclass declares `static const Interface kInterface`, and is created by Realm::make.
class Cell {
 public:
  Cell() = default;
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;
  virtual ~Cell();

  virtual void trace(Tracer& /*tracer*/) const {}
  /// Called during a collection on a cell that reported ephemerons: see `is_dying` in collector.h.
  virtual void forget_dead_keys() {}
  /// How the console shows this cell, if not as its interface's name and attributes.
  [[nodiscard]] virtual std::optional<std::string> inspect() const { return std::nullopt; }
  /// What supplies the computed properties of a class that sets `kHasExoticProperties`: see exotic.h.
  virtual ExoticCell* exotic_properties() { return nullptr; }
  static constexpr bool kHasExoticProperties = false;

  // These three are not yet available in a constructor.
  [[nodiscard]] Realm& realm() const { return *realm_; }
  [[nodiscard]] const Interface& interface() const { return *interface_; }
  [[nodiscard]] Value value() const { return {*realm_, Value::Type::Object, header_}; }

  [[nodiscard]] bool implements(const Interface& wanted) const {
    for (const Interface* each = interface_; each; each = each->parent) {
      if (each == &wanted) return true;
    }
    return false;
  }

 private:
  friend class Realm;
  friend class RefBase;
  template <typename T>
  friend class Weak;

  Realm* realm_ = nullptr;
  const Interface* interface_ = nullptr;
  HeapHeader* header_ = nullptr;
  std::shared_ptr<Cell*> weak_target_;
};

/// The cell as a T, or null if it is something else.
template <typename T>
T* as(Cell* cell) {
  return cell && cell->implements(T::kInterface) ? static_cast<T*>(cell) : nullptr;
}
template <typename T>
const T* as(const Cell* cell) {
  return as<T>(const_cast<Cell*>(cell));
}
template <typename T>
T* as(const Value& value) {
  return as<T>(value.cell());
}

/// The part of Ref that does not depend on the cell's type.
class RefBase {
 public:
  explicit operator bool() const { return header_ != nullptr; }
  /// The cell's object, or null.
  [[nodiscard]] Value value() const { return header_ ? header_->cell->value() : Value(nullptr); }

 protected:
  RefBase() = default;
  explicit RefBase(const Cell* cell) : RefBase(cell ? cell->header_ : nullptr, cell ? cell->realm_ : nullptr) {}
  RefBase(const RefBase& other) : RefBase(other.header_, other.realm_) {}
  RefBase(RefBase&& other) noexcept : header_(std::exchange(other.header_, nullptr)), realm_(other.realm_) {}
  RefBase& operator=(const RefBase& other) { return *this = RefBase(other); }  // NOLINT(*-self-assignment)
  RefBase& operator=(RefBase&& other) noexcept {
    // The old cell goes last: it may be what owns `other`.
    RefBase taken(std::move(other));
    std::swap(header_, taken.header_);
    std::swap(realm_, taken.realm_);
    return *this;
  }
  ~RefBase() {
    if (!header_) return;
    --header_->pins;
    if (--header_->references == 0) free();
  }

  HeapHeader* header_ = nullptr;

 private:
  RefBase(HeapHeader* header, Realm* realm) : header_(header), realm_(realm) {
    if (!header_) return;
    ++header_->pins;
    ++header_->references;
  }
  void free() const;

  Realm* realm_ = nullptr;
};

/// A Value that is known to be a T, or null.
template <typename T>
class Ref : public RefBase {
 public:
  Ref() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  Ref(std::nullptr_t) {}
  Ref(T* cell) : RefBase(cell) {}
  Ref(T& cell) : RefBase(&cell) {}
  template <typename Derived>
  requires(!std::same_as<Derived, T> && std::derived_from<Derived, T>) Ref(Ref<Derived> other)
      : RefBase(std::move(other)) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] T* get() const { return header_ ? static_cast<T*>(header_->cell) : nullptr; }
  T* operator->() const { return static_cast<T*>(header_->cell); }
  T& operator*() const { return *operator->(); }
  bool operator==(const T* other) const { return get() == other; }

 private:
  friend class Tracer;
};

/// Points to a cell without keeping it alive.
template <typename T>
class Weak {
 public:
  Weak() = default;
  explicit Weak(T& cell) {
    Cell& base = cell;
    if (!base.weak_target_) base.weak_target_ = std::make_shared<Cell*>(&base);
    target_ = base.weak_target_;
  }

  [[nodiscard]] T* get() const { return target_ ? static_cast<T*>(*target_) : nullptr; }

 private:
  std::shared_ptr<Cell*> target_;
};

}  // namespace taskwheel::js
