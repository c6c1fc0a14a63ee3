#include "engine/js/language/async_iteration.h"

#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/promise.h"

namespace taskwheel::js {
namespace {

// https://tc39.es/ecma262/#sec-async-from-sync-iterator-objects
class AsyncFromSyncIterator final : public Cell {
 public:
  static const Interface kInterface;

  explicit AsyncFromSyncIterator(IteratorRecord record) : record_(std::move(record)) {}
  void trace(Tracer& tracer) const override { tracer(record_); }

  Value next(Arguments arguments) {
    return settle([&](Promise& promise) { forward(record_.next_method, arguments, promise, true); });
  }

  Value finish(Arguments arguments) {
    return settle([&](Promise& promise) {
      const Value method = get_method(realm(), record_.iterator, "return");
      if (method.is_undefined()) return promise.resolve(make_iterator_result(realm(), arguments[0], true));
      forward(method, arguments, promise, false);
    });
  }

  Value raise(Arguments arguments) {
    return settle([&](Promise& promise) {
      const Value method = get_method(realm(), record_.iterator, "throw");
      if (!method.is_undefined()) return forward(method, arguments, promise, true);
      iterator_close(realm(), record_);
      throw_type_error(realm(), kMissingThrowMethod);
    });
  }

  void close_quietly() {
    attempt(realm(), [&] { iterator_close(realm(), record_); });
  }

 private:
  /// A new promise, which `steps` settle or else reject by throwing.
  Value settle(FunctionRef<void(Promise&)> steps) {
    const auto promise = realm().make<Promise>();
    const Completion completion = attempt(realm(), [&] { steps(*promise); });
    if (completion.threw) promise->reject(completion.value);
    return promise.value();
  }

  void forward(const Value& method, Arguments arguments, Promise& promise, bool closes_on_rejection);

  IteratorRecord record_;
};

/// Waits for the value that the synchronous iterator gave.
struct UnwrapValue final : Continuation {
  static constexpr Interface kInterface{"UnwrapValue"};

  UnwrapValue(Promise& result, bool is_last, AsyncFromSyncIterator* iterator)
      : promise(result), done(is_last), to_close(iterator) {}
  void trace(Tracer& tracer) const override { tracer(promise, to_close); }

  void resume(const Value& value, bool rejected) override {
    if (!rejected) return promise->resolve(make_iterator_result(realm(), value, done));
    if (to_close) to_close->close_quietly();
    promise->reject(value);
  }

  Ref<Promise> promise;
  bool done;
  Ref<AsyncFromSyncIterator> to_close;
};

// https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation
void AsyncFromSyncIterator::forward(const Value& method, Arguments arguments, Promise& promise,
                                    bool closes_on_rejection) {
  const Value result = call(realm(), method, record_.iterator, arguments);
  const bool done = iterator_complete(realm(), result);
  const Value value = get(realm(), result, "value");
  const auto unwrap = realm().make<UnwrapValue>(promise, done, closes_on_rejection && !done ? this : nullptr);
  const Completion waiting = attempt(realm(), [&] { await(realm(), value, *unwrap); });
  if (waiting.threw) unwrap->resume(waiting.value, true);
}

const Interface AsyncFromSyncIterator::kInterface{"Async-from-Sync Iterator", &kAsyncIteratorInterface,
                                                  [](InterfaceBuilder& iterator) {
                                                    iterator.method<&AsyncFromSyncIterator::next>("next")
                                                        .method<&AsyncFromSyncIterator::finish>("return")
                                                        .method<&AsyncFromSyncIterator::raise>("throw");
                                                  },
                                                  Interface::Style::Prototype};

}  // namespace

const Interface kAsyncIteratorInterface{"AsyncIterator", nullptr,
                                        [](InterfaceBuilder& iterator) {
                                          iterator.method<&return_this>(symbols::kAsyncIterator);
                                          delete_property(iterator.realm(), iterator.prototype(),
                                                          symbols::kToStringTag);
                                        },
                                        Interface::Style::Prototype};

IteratorRecord create_async_from_sync_iterator(Realm& realm, IteratorRecord sync_record) {
  const Value iterator = realm.make<AsyncFromSyncIterator>(std::move(sync_record)).value();
  return {iterator, get(realm, iterator, "next")};
}

}  // namespace taskwheel::js
