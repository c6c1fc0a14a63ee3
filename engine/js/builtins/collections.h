// https://tc39.es/ecma262/#sec-keyed-collections
#pragma once

#include "engine/js/builtins/array.h"
#include "engine/js/builtins/value_table.h"
#include "engine/js/cell.h"

namespace taskwheel::js {

/// A set keeps each member as a key with no value.
class Collection : public Cell {
 public:
  void trace(Tracer& tracer) const override;

  ValueTable table;
};

class WeakCollection : public Collection {
 public:
  void trace(Tracer& tracer) const override;
  void forget_dead_keys() override;
};

struct Map final : Collection {
  static const Interface kInterface;
};

struct Set final : Collection {
  static const Interface kInterface;
};

struct WeakMap final : WeakCollection {
  static const Interface kInterface;
};

struct WeakSet final : WeakCollection {
  static const Interface kInterface;
};

/// What a Map's and a Set's iterators share.
class CollectionIterator : public Cell {
 public:
  CollectionIterator(Collection& collection, IterationKind kind, bool has_values)
      : collection_(collection), kind_(kind), has_values_(has_values) {}

  /// Does not advance.
  [[nodiscard]] std::vector<Value> remaining_items() const;
  void trace(Tracer& tracer) const override { tracer(collection_); }

 protected:
  std::optional<Value> item_after(ValueTable::Cursor& cursor) const;

  Ref<Collection> collection_;  ///< Null once the end has been reached.
  ValueTable::Cursor cursor_;

 private:
  IterationKind kind_;
  bool has_values_;
};

/// Visits the key and value of each `[key, value]` that `iterable` gives.
void for_each_entry(Realm& realm, const Value& iterable, FunctionRef<void(const Value&, const Value&)> visit);

/// Fills `groups` with an array of `items` for each key that `key_of` gives an item and its index.
/// https://tc39.es/ecma262/#sec-groupby
void group_by(Realm& realm, const Value& items, ValueTable& groups, FunctionRef<Value(const Value&, double)> key_of);

/// https://tc39.es/ecma262/#sec-canbeheldweakly
bool can_be_held_weakly(const Value& value);

}  // namespace taskwheel::js
