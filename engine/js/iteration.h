// https://tc39.es/ecma262/#sec-operations-on-iterator-objects
#pragma once

#include <optional>

#include "engine/js/cell.h"
#include "engine/js/function_ref.h"

namespace taskwheel::js {

struct IteratorRecord {
  Value iterator;
  Value next_method;
  bool done = false;  ///< Also set when the iterator itself throws, after which it must not be closed.

  void trace(Tracer& tracer) const { tracer(iterator, next_method); }
};

IteratorRecord get_iterator(Realm& realm, const Value& iterable);
IteratorRecord get_iterator_from_method(Realm& realm, const Value& iterable, const Value& method);
void require_iterator_result(Realm& realm, const Value& result);
/// Throws unless `result` is an object.
bool iterator_complete(Realm& realm, const Value& result);
/// The next value, or nothing at the end.
std::optional<Value> iterator_step_value(Realm& realm, IteratorRecord& record);
/// Closes an iterator that was left early. For one left by an exception, call it inside `attempt`.
void iterator_close(Realm& realm, const IteratorRecord& record);

/// Visits each value, closing the iterator if `visit` throws.
void for_each(Realm& realm, const Value& iterable, FunctionRef<void(const Value&)> visit);
void for_each(Realm& realm, IteratorRecord record, FunctionRef<void(const Value&)> visit);

Value make_iterator_result(Realm& realm, const Value& value, bool done);

/// An iterator that `iterator_step_value` steps without a call or a result object, while its `next` is its own.
class DirectIterator : public Cell {
 public:
  /// The next value, or nothing at the end.
  virtual std::optional<Value> step() = 0;

  /// Defines the prototype of `kind`, which is an heir of this class.
  static void define_next(InterfaceBuilder& prototype, const Interface& kind);
};

/// %IteratorPrototype%, to be the parent of each built-in iterator's interface.
extern const Interface kIteratorInterface;

}  // namespace taskwheel::js
