#include "engine/js/iteration.h"

#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

/// Each `next` of a DirectIterator has its interface's name as its datum.
DirectIterator* direct_iterator(const Value& iterator, const char* datum) {
  Cell* cell = iterator.cell();
  return cell && cell->interface().name == datum ? static_cast<DirectIterator*>(cell) : nullptr;
}

Value direct_iterator_next(const Call& call) {
  DirectIterator* iterator = direct_iterator(call.this_value(), call.datum());
  if (!iterator) throw_call_error(call.realm(), describe(call.realm(), call.this_value()) + " is no " + call.datum());
  const std::optional<Value> value = iterator->step();
  return make_iterator_result(call.realm(), value.value_or(Value()), !value);
}

DirectIterator* direct_iterator_of(const IteratorRecord& record) {
  const duk_hobject* method = object_of(record.next_method);
  if (!method || !DUK_HOBJECT_IS_NATFUNC(method)) return nullptr;
  return direct_iterator(record.iterator, reinterpret_cast<const duk_hnatfunc*>(method)->datum);
}

struct IteratorKeys {
  explicit IteratorKeys(Realm& realm)
      : next(make_string(realm, "next")),
        finish(make_string(realm, "return")),
        value(make_string(realm, "value")),
        done(make_string(realm, "done")) {}

  Value next;
  Value finish;
  Value value;
  Value done;
};

}  // namespace

void DirectIterator::define_next(InterfaceBuilder& prototype, const Interface& kind) {
  prototype.native("next", &direct_iterator_next, 0, kind.name);
}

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
  Value next = get(realm, iterator, realm.state<IteratorKeys>().next);
  return {std::move(iterator), std::move(next)};
}

void require_iterator_result(Realm& realm, const Value& result) {
  if (!result.is_object()) throw_type_error(realm, "Iterator result " + describe(realm, result) + " is not an object");
}

bool iterator_complete(Realm& realm, const Value& result) {
  require_iterator_result(realm, result);
  return to_boolean(get(realm, result, realm.state<IteratorKeys>().done));
}

std::optional<Value> iterator_step_value(Realm& realm, IteratorRecord& record) {
  record.done = true;
  std::optional<Value> value;
  if (DirectIterator* direct = direct_iterator_of(record)) {
    value = direct->step();
  } else if (const Value result = call(realm, record.next_method, record.iterator); !iterator_complete(realm, result)) {
    value = get(realm, result, realm.state<IteratorKeys>().value);
  }
  record.done = !value;
  return value;
}

void iterator_close(Realm& realm, const IteratorRecord& record) {
  const Value method = get_method(realm, record.iterator, realm.state<IteratorKeys>().finish);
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
  const auto& keys = realm.state<IteratorKeys>();
  duk_hobject_resize_entrypart(realm.thread(), object_of(result), 2);
  define_slot(realm, result, keys.value, value, kPlain);
  define_slot(realm, result, keys.done, done, kPlain);
  return result;
}

}  // namespace taskwheel::js
