// Elements of any object, as the array methods see them. For engine/js alone.
#pragma once

#include <optional>

#include "engine/js/builtins/support.h"

namespace taskwheel::js {

class ArrayLike {
 public:
  ArrayLike(Realm& realm, Value object) : realm_(realm), object_(std::move(object)) {}

  [[nodiscard]] Realm& realm() const { return realm_; }
  [[nodiscard]] const Value& object() const { return object_; }

  [[nodiscard]] Value get(Index index) const;
  /// Nothing for a hole.
  [[nodiscard]] std::optional<Value> find(Index index) const;
  void set(Index index, const Value& value) const { js::set(realm_, object_, index, value); }
  /// CreateDataPropertyOrThrow.
  void define(Index index, const Value& value) const;
  void remove(Index index) const;
  /// Copies an element or a hole.
  void copy(Index from, Index to) const;
  void set_length(Index length) const { js::set(realm_, object_, "length", length); }

 private:
  /// Where an array stores the element, if reading that is all there is to do.
  [[nodiscard]] const duk_tval* stored(Index index) const;

  Realm& realm_;
  Value object_;
};

/// https://tc39.es/ecma262/#sec-arraycreate
Value array_create(Realm& realm, Index length);

}  // namespace taskwheel::js
