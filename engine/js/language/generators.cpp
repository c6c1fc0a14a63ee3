#include "engine/js/language/generators.h"

#include <list>

#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/language/async_iteration.h"
#include "engine/js/language/code.h"
#include "engine/js/language/coroutine.h"
#include "engine/loop/scoped_value.h"

namespace taskwheel::js {
namespace {

// https://tc39.es/ecma262/#sec-generator-objects
class Generator final : public Coroutine {
 public:
  static constexpr const Interface& kInterface = kGeneratorInterface;

  template <ResumeMode kMode>
  Value advance(const Value& value) {
    if (is_running_) throw_type_error(realm(), "Generator is already running");
    if (kMode != ResumeMode::Next && stop() == Stop::Start) abandon();
    if (!stop()) {
      if (kMode == ResumeMode::Throw) throw_value(realm(), value);
      return make_iterator_result(realm(), kMode == ResumeMode::Return ? value : Value(), true);
    }
    const ScopedValue running(is_running_, true);
    Value result = run(kMode, value);
    return stop() == Stop::Delegate ? result : make_iterator_result(realm(), result, !stop());
  }

 private:
  // A generator never awaits.
  void resume(const Value& /*value*/, bool /*rejected*/) override {}

  bool is_running_ = false;
};

// https://tc39.es/ecma262/#sec-asyncgenerator-objects
class AsyncGenerator final : public Coroutine {
 public:
  static constexpr const Interface& kInterface = kAsyncGeneratorInterface;

  void trace(Tracer& tracer) const override {
    Coroutine::trace(tracer);
    tracer(queue_);
  }

  template <ResumeMode kMode>
  static Value enqueue(const Value& self, Realm& realm, const Value& value) {
    const auto promise = realm.make<Promise>();
    if (auto* generator = as<AsyncGenerator>(self)) {
      generator->queue_.push_back({kMode, value, promise});
      if (!generator->is_busy_) generator->serve_requests();
    } else {
      promise->reject(make_error(realm, ErrorType::TypeError, describe(realm, self) + " is not an async generator"));
    }
    return promise.value();
  }

 private:
  struct Request {
    ResumeMode mode;
    Value value;
    Ref<Promise> promise;

    void trace(Tracer& tracer) const { tracer(value, promise); }
  };

  /// Goes on until the queue is empty or something must be awaited.
  void serve_requests() {
    is_busy_ = true;
    while (!queue_.empty()) {
      const Request& request = queue_.front();
      if (request.mode != ResumeMode::Next && stop() == Stop::Start) abandon();
      if (request.mode != ResumeMode::Return) {
        if (!deliver(request.mode, request.value)) return;
        continue;
      }
      // The operand of return() is awaited before the generator sees it.
      const Completion waiting = attempt(realm(), [&] { await(realm(), request.value, *this); });
      if (!waiting.threw || !deliver(ResumeMode::Throw, waiting.value)) return;
    }
    is_busy_ = false;
  }

  void resume(const Value& value, bool rejected) override {
    if (std::exchange(is_awaiting_yield_, false) && !rejected) {
      answer({value});
      return serve_requests();
    }
    const ResumeMode on_fulfilled = stop() == Stop::Await ? ResumeMode::Next : ResumeMode::Return;
    if (deliver(rejected ? ResumeMode::Throw : on_fulfilled, value)) serve_requests();
  }

  /// Runs the body, if any is left. True if that answered the first request, false if the body awaits.
  /// https://tc39.es/ecma262/#sec-asyncgeneratorcompletestep
  bool deliver(ResumeMode mode, const Value& value) {
    const Completion completion =
        stop() ? attempt(realm(), [&] { return run(mode, value); })
               : Completion{mode == ResumeMode::Next ? Value() : value, mode == ResumeMode::Throw};
    if (completion.threw) abandon();
    if (stop() == Stop::Await) return false;
    if (stop() == Stop::Delegate && realm().state<AwaitRules>().is_as_in_node_10) {
      is_awaiting_yield_ = true;
      await(realm(), completion.value, *this);
      return false;
    }
    answer(completion);
    return true;
  }

  void answer(const Completion& completion) {
    const Ref<Promise> promise = queue_.front().promise;
    queue_.pop_front();
    completion.threw ? promise->reject(completion.value)
                     : promise->resolve(make_iterator_result(realm(), completion.value, !stop()));
  }

  std::list<Request> queue_;
  bool is_busy_ = false;
  bool is_awaiting_yield_ = false;
};

}  // namespace

const Interface kGeneratorInterface{"Generator", &kIteratorInterface,
                                    [](InterfaceBuilder& generator) {
                                      generator.method<&Generator::advance<ResumeMode::Next>>("next")
                                          .method<&Generator::advance<ResumeMode::Return>>("return")
                                          .method<&Generator::advance<ResumeMode::Throw>>("throw");
                                    },
                                    Interface::Style::Prototype};

const Interface kAsyncGeneratorInterface{"AsyncGenerator", &kAsyncIteratorInterface,
                                         [](InterfaceBuilder& generator) {
                                           generator.method<&AsyncGenerator::enqueue<ResumeMode::Next>>("next")
                                               .method<&AsyncGenerator::enqueue<ResumeMode::Return>>("return")
                                               .method<&AsyncGenerator::enqueue<ResumeMode::Throw>>("throw");
                                         },
                                         Interface::Style::Prototype};

Value start_generator(Operation& op) {
  Realm& realm = op.realm();
  const Value prototype = get(realm, value_of(realm, op.frame().func), "prototype");
  const Ref<Coroutine> generator = code_of_function(realm, op.frame().func)->info.is_async
                                       ? Ref<Coroutine>(realm.make<AsyncGenerator>())
                                       : Ref<Coroutine>(realm.make<Generator>());
  if (prototype.is_object()) set_prototype_slot(realm, generator.value(), prototype);
  generator->suspend(op, Coroutine::Stop::Start);
  return generator.value();
}

}  // namespace taskwheel::js
