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
  void set(Index index, const Value& value) const;
  /// CreateDataPropertyOrThrow.
  void define(Index index, const Value& value) const;
  void remove(Index index) const;
  /// Copies an element or a hole.
  void copy(Index from, Index to) const;
  /// Moves the last `count` elements in one go, leaving arbitrary values behind. Gives false unless this is an
  /// array with no holes there.
  [[nodiscard]] bool slide_stored_tail(Index from, Index to, Index count) const;
  /// Removes the first `count` elements in time that does not depend on the rest. Gives false unless this is an
  /// ordinary array that is still of `length`, and long.
  [[nodiscard]] bool drop_stored_head(Index count, Index length) const;
  void set_length(Index length) const;

 private:
  /// The array, if its elements are all plain properties in one block, to which more may be added.
  [[nodiscard]] duk_harray* plain_array() const;
  /// Where an array stores the element, if reading that is all there is to do.
  [[nodiscard]] duk_tval* stored(Index index) const;

  Realm& realm_;
  Value object_;
};

/// https://tc39.es/ecma262/#sec-arraycreate
Value array_create(Realm& realm, Index length);

}  // namespace taskwheel::js
