#include "engine/js/iteration.h"

#include "engine/js/bindings.h"
#include "engine/js/errors.h"

namespace taskwheel::js {

const Interface kIteratorInterface{"Iterator", nullptr,
                                   [](InterfaceBuilder& iterator) {
                                     iterator.method<&return_this>(symbols::kIterator);
                                     delete_property(iterator.realm(), iterator.prototype(), symbols::kToStringTag);
                                   },
                                   Interface::Style::Prototype};

IteratorRecord get_iterator(Realm& realm, const Value& iterable) {
  return get_iterator_from_method(realm, iterable,
                                  iterable.is_nullish() ? Value() : get(realm, iterable, symbols::kIterator));
}

IteratorRecord get_iterator_from_method(Realm& realm, const Value& iterable, const Value& method) {
  if (!is_callable(method)) throw_type_error(realm, describe(realm, iterable) + " is not iterable");
  Value iterator = call(realm, method, iterable);
  if (!iterator.is_object()) throw_type_error(realm, "Result of the Symbol.iterator method is not an object");
  Value next = get(realm, iterator, "next");
  return {std::move(iterator), std::move(next)};
}

void require_iterator_result(Realm& realm, const Value& result) {
  if (!result.is_object()) throw_type_error(realm, "Iterator result " + describe(realm, result) + " is not an object");
}

bool iterator_complete(Realm& realm, const Value& result) {
  require_iterator_result(realm, result);
  return to_boolean(get(realm, result, "done"));
}

std::optional<Value> iterator_step_value(Realm& realm, IteratorRecord& record) {
  record.done = true;
  const Value result = call(realm, record.next_method, record.iterator);
  if (iterator_complete(realm, result)) return std::nullopt;
  Value value = get(realm, result, "value");
  record.done = false;
  return value;
}

void iterator_close(Realm& realm, const IteratorRecord& record) {
  const Value method = get_method(realm, record.iterator, "return");
  if (!method.is_undefined()) require_iterator_result(realm, call(realm, method, record.iterator));
}

void for_each(Realm& realm, const Value& iterable, FunctionRef<void(const Value&)> visit) {
  for_each(realm, get_iterator(realm, iterable), visit);
}

void for_each(Realm& realm, IteratorRecord record, FunctionRef<void(const Value&)> visit) {
  const Completion completion = attempt(realm, [&] {
    while (const auto value = iterator_step_value(realm, record)) visit(*value);
  });
  if (!completion.threw) return;
  if (!record.done) attempt(realm, [&] { iterator_close(realm, record); });
  throw_value(realm, completion.value);
}

Value make_iterator_result(Realm& realm, const Value& value, bool done) {
  Value result = make_object(realm);
  define_property(realm, result, "value", value);
  define_property(realm, result, "done", done);
  return result;
}

}  // namespace taskwheel::js
