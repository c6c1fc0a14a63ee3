// The intrinsics of for-of, for-await, array patterns, spread and `yield*`.
#include "engine/js/errors.h"
#include "engine/js/iteration.h"
#include "engine/js/language/async_iteration.h"
#include "engine/js/language/error_positions.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/language/literals.h"
#include "engine/lowering/dialect.h"

namespace taskwheel::js {
namespace {

/// An iteration in progress, which lowered code keeps in a register.
struct Cursor final : Cell {
  static constexpr Interface kInterface{"Cursor"};

  explicit Cursor(IteratorRecord opened) : record(std::move(opened)) {}
  void trace(Tracer& tracer) const override { tracer(record, current); }

  IteratorRecord record;
  Value current;  ///< The value from @step or @accept, or the method from @find_method.
};

IteratorRecord open_iterator(Realm& realm, const Value& iterable, std::string_view problem = "is not iterable") {
  const Value method = iterable.is_nullish() ? Value() : get(realm, iterable, symbols::kIterator);
  if (!is_callable(method)) throw_at_subject(realm, iterable, problem);
  return get_iterator_from_method(realm, iterable, method);
}

// https://tc39.es/ecma262/#sec-getiterator
Value open_async_cursor(Operation& op) {
  Realm& realm = op.realm();
  const Value iterable = op[0];
  const Value method = iterable.is_nullish() ? Value() : get_method(realm, iterable, symbols::kAsyncIterator);
  return realm
      .make<Cursor>(method.is_undefined() ? create_async_from_sync_iterator(
                                                realm, open_iterator(realm, iterable, "is not async iterable"))
                                          : get_iterator_from_method(realm, iterable, method))
      .value();
}

void append_remaining(Realm& realm, const Value& array, IteratorRecord& record) {
  while (!record.done) {
    if (const auto value = iterator_step_value(realm, record)) append_element(realm, array, *value);
  }
}

/// @spread(array, iterable)
Value spread_into_array(Operation& op) {
  IteratorRecord record = open_iterator(op.realm(), op[1]);
  append_remaining(op.realm(), op[0], record);
  return {};
}

// The first operand of the rest is a cursor.

Value step_cursor(Operation& op) {
  auto& cursor = op.cell<Cursor>(0);
  std::optional<Value> value = iterator_step_value(op.realm(), cursor.record);
  if (value) cursor.current = std::move(*value);
  return value.has_value();
}

Value take_element(Operation& op) {
  IteratorRecord& record = op.cell<Cursor>(0).record;
  return record.done ? Value() : iterator_step_value(op.realm(), record).value_or(Value());
}

Value take_remaining_elements(Operation& op) {
  Value rest = make_array(op.realm());
  append_remaining(op.realm(), rest, op.cell<Cursor>(0).record);
  return rest;
}

/// Starts a step. The iterator counts as done until its result says otherwise.
Value call_next(Operation& op) {
  IteratorRecord& record = op.cell<Cursor>(0).record;
  record.done = true;
  return call(op.realm(), record.next_method, record.iterator);
}

Value skip_element(Operation& op) {
  IteratorRecord& record = op.cell<Cursor>(0).record;
  if (!record.done) record.done = iterator_complete(op.realm(), call_next(op));
  return {};
}

/// @accept(cursor, result) finishes the step that @next started.
Value accept_result(Operation& op) {
  auto& cursor = op.cell<Cursor>(0);
  if (iterator_complete(op.realm(), op[1])) return false;
  cursor.current = get(op.realm(), op[1], "value");
  cursor.record.done = false;
  return true;
}

Value close_cursor(Operation& op) {
  const IteratorRecord& record = op.cell<Cursor>(0).record;
  if (!record.done) iterator_close(op.realm(), record);
  return {};
}

/// An exception that is already on its way wins over one from closing.
Value close_cursor_in_finally(Operation& op) {
  if (!op.pending_completion().is_throw) return close_cursor(op);
  attempt(op.realm(), [&] { close_cursor(op); });
  return {};
}

/// @find_method(cursor, mode) says whether the iterator has a method for that way of resuming.
Value find_resume_method(Operation& op) {
  auto& cursor = op.cell<Cursor>(0);
  const auto mode = static_cast<lowering::ResumeMode>(op.integer(1));
  if (mode == lowering::ResumeMode::Next) {
    cursor.current = cursor.record.next_method;
    return true;
  }
  cursor.current =
      get_method(op.realm(), cursor.record.iterator, mode == lowering::ResumeMode::Throw ? "throw" : "return");
  return !cursor.current.is_undefined();
}

/// @call_method(cursor, argument?)
Value call_resume_method(Operation& op) {
  const auto& cursor = op.cell<Cursor>(0);
  return call(op.realm(), cursor.current, cursor.record.iterator, op.from(1));
}

Value checked_result(Operation& op) {
  require_iterator_result(op.realm(), op[0]);
  return op[0];
}

constexpr Intrinsic kIteratorIntrinsics[] = {
    {"iterate", [](Operation& op) { return op.realm().make<Cursor>(open_iterator(op.realm(), op[0])).value(); }},
    {"iterate_async", &open_async_cursor},
    {"spread", &spread_into_array},
    {"step", &step_cursor},
    {"value", [](Operation& op) { return std::move(op.cell<Cursor>(0).current); }},
    {"take", &take_element},
    {"take_rest", &take_remaining_elements},
    {"skip", &skip_element},
    {"next", &call_next},
    {"accept", &accept_result},
    {"close", &close_cursor},
    {"close_in_finally", &close_cursor_in_finally},
    {"is_open", [](Operation& op) { return Value(!op.cell<Cursor>(0).record.done); }},
    {"is_throwing", [](Operation& op) { return Value(op.pending_completion().is_throw); }},
    {"find_method", &find_resume_method},
    {"call_method", &call_resume_method},
    {"iterator_result", &checked_result},
    {"missing_throw", [](Operation& op) -> Value { throw_type_error(op.realm(), kMissingThrowMethod); }},
};

}  // namespace

Intrinsics iterator_intrinsics() { return kIteratorIntrinsics; }

}  // namespace taskwheel::js
