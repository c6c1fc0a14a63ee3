// A promise's states and jobs. What scripts call is in promise_interface.cpp.
#include "engine/js/promise.h"

#include "engine/js/errors.h"
#include "engine/js/function.h"
#include "engine/js/observer.h"
#include "engine/js/realm.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"

namespace taskwheel::js {
namespace {

struct CapabilityCell final : Cell {
  static constexpr Interface kInterface{"PromiseCapability"};

  explicit CapabilityCell(PromiseCapability initial) : capability(std::move(initial)) {}
  void trace(Tracer& tracer) const override { tracer(capability); }

  PromiseCapability capability;
};

/// Shared by a pair of resolving functions; the first one called takes the promise.
struct Resolvers final : Cell {
  static constexpr Interface kInterface{"Resolvers"};

  explicit Resolvers(Promise& pending) : promise(pending) {}
  void trace(Tracer& tracer) const override { tracer(promise); }

  template <void (Promise::*Settle)(const Value&)>
  static Value settle(const Call& call) {
    if (const Ref promise = std::move(as<Resolvers>(call.captured(0))->promise)) (*promise.*Settle)(call[0]);
    return {};
  }

  Ref<Promise> promise;
};

void settle_derived(Realm& realm, Cell* target, const Completion& completion) {
  if (auto* promise = as<Promise>(target)) {
    completion.threw ? promise->reject(completion.value) : promise->resolve(completion.value);
  } else if (auto* foreign = as<CapabilityCell>(target)) {
    const PromiseCapability& capability = foreign->capability;
    realm.run_script(
        [&] { call(realm, completion.threw ? capability.reject : capability.resolve, {}, {completion.value}); });
  }
}

const Ref<Cell>& current_state(Realm& realm) { return realm.state<ContinuationState>().current; }

void queue_await_job(Continuation& continuation, const Value& value, bool rejected, const Ref<Cell>& state) {
  queue_job_with_state(continuation.realm(), loop::MicrotaskKind::Await, state,
                       [suspended = Ref(continuation), value, rejected] {
                         suspended->realm().run_script([&] { suspended->resume(value, rejected); });
                       });
}

// https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob
void queue_resolve_thenable_job(Promise& pending, const Value& thenable, const Value& then) {
  queue_job_with_state(pending.realm(), loop::MicrotaskKind::ResolveThenable, current_state(pending.realm()),
                       [promise = Ref(pending), thenable, then] {
                         Realm& realm = promise->realm();
                         // Nobody could see the resolving functions, or the promise that `then` makes.
                         if (auto* followed = as<Promise>(thenable); followed && is_then_unobservable(*followed, then))
                           return followed->perform_then({}, {}, promise.get());
                         const PromiseCapability functions = promise->create_resolving_functions();
                         const Completion completion = attempt(realm, [&] {
                           call(realm, then, thenable, {functions.resolve, functions.reject});
                         });
                         if (completion.threw)
                           attempt(realm, [&] { call(realm, functions.reject, {}, {completion.value}); });
                       });
}

Value capability_executor(const Call& call) {
  auto& capability = as<CapabilityCell>(call.captured(0))->capability;
  if (!capability.resolve.is_undefined() || !capability.reject.is_undefined()) {
    throw_type_error(call.realm(), "Promise executor has already been invoked with non-undefined arguments");
  }
  capability.resolve = call[0];
  capability.reject = call[1];
  return {};
}

}  // namespace

void queue_job_with_state(Realm& realm, loop::MicrotaskKind kind, const Ref<Cell>& state, loop::Job steps) {
  if (!state) return realm.loop().queue_microtask(kind, std::move(steps));
  realm.loop().queue_microtask(kind, [state, shared = std::make_shared<loop::Job>(std::move(steps))] {
    const ScopedValue current(state->realm().state<ContinuationState>().current, state);
    (*shared)();
  });
}

// https://tc39.es/ecma262/#sec-promise-resolve-functions
void Promise::resolve(const Value& resolution) {
  if (!resolution.is_object()) return settle(State::Fulfilled, resolution);
  if (resolution.cell() == this) {
    return reject(make_error(realm(), ErrorType::TypeError, "Chaining cycle detected for promise #<Promise>"));
  }
  const Completion then = attempt(realm(), [&] { return get(realm(), resolution, "then"); });
  if (then.threw) return reject(then.value);
  if (!is_callable(then.value)) return settle(State::Fulfilled, resolution);
  queue_resolve_thenable_job(*this, resolution, then.value);
}

void Promise::reject(const Value& reason) { settle(State::Rejected, reason); }

void Promise::settle(State state, const Value& result) {
  state_ = state;
  result_ = result;
  if (state == State::Rejected && !is_handled_) realm().host().track_promise_rejection(*this, Host::Rejection::Reject);
  for (Reaction& reaction : std::exchange(reactions_, {})) queue_reaction_job(std::move(reaction));
}

PromiseCapability Promise::create_resolving_functions() {
  const Value resolvers = realm().make<Resolvers>(*this).value();
  return {value(), make_closure(realm(), "", 1, &Resolvers::settle<&Promise::resolve>, {resolvers}),
          make_closure(realm(), "", 1, &Resolvers::settle<&Promise::reject>, {resolvers})};
}

void Promise::perform_then(const Value& on_fulfilled, const Value& on_rejected, Promise* derived) {
  add_reaction({on_fulfilled, on_rejected, derived});
}

void Promise::perform_then(const Value& on_fulfilled, const Value& on_rejected, const PromiseCapability& derived) {
  add_reaction({on_fulfilled, on_rejected, realm().make<CapabilityCell>(derived)});
}

void Promise::perform_then(Continuation& continuation) { add_reaction({.target = continuation, .is_await = true}); }

void Promise::add_reaction(Reaction reaction) {
  if (state_ == State::Rejected && !is_handled_) realm().host().track_promise_rejection(*this, Host::Rejection::Handle);
  is_handled_ = true;
  reaction.state = current_state(realm());
  if (state_ == State::Pending) {
    if (realm().loop().observer()) {
      reaction.wait = {realm(), reaction.is_await ? WaitKind::Await : WaitKind::PromiseReaction,
                       is_callable(reaction.on_fulfilled) ? reaction.on_fulfilled : reaction.on_rejected};
    }
    reactions_.push_back(std::move(reaction));
  } else {
    queue_reaction_job(std::move(reaction));
  }
}

// https://tc39.es/ecma262/#sec-newpromisereactionjob
void Promise::queue_reaction_job(Reaction reaction) {
  const bool rejected = state_ == State::Rejected;
  reaction.wait.fulfil();
  if (reaction.is_await)
    return queue_await_job(static_cast<Continuation&>(*reaction.target), result_, rejected, reaction.state);

  // The settled promise holds the argument, which keeps the job small.
  Value handler = std::move(rejected ? reaction.on_rejected : reaction.on_fulfilled);
  if (Observer* observer = Observer::of(realm())) observer->will_queue_reaction(handler);
  queue_job_with_state(realm(), loop::MicrotaskKind::PromiseReaction, reaction.state,
                       [source = Ref(*this), handler = std::move(handler), target = std::move(reaction.target)] {
                         Realm& realm = source->realm();
                         settle_derived(
                             realm, target.get(),
                             is_callable(handler)
                                 ? attempt(realm, [&] { return call(realm, handler, {}, {source->result_}); })
                                 : Completion{source->result_, source->state_ == State::Rejected});
                       });
}

// https://tc39.es/ecma262/#sec-newpromisecapability
PromiseCapability new_promise_capability(Realm& realm, const Value& constructor) {
  if (!is_constructor(constructor)) throw_type_error(realm, describe(realm, constructor) + " is not a constructor");
  const auto record = realm.make<CapabilityCell>(PromiseCapability());
  const Value executor = make_closure(realm, "", 2, &capability_executor, {record.value()});
  Value promise = construct(realm, constructor, {executor});
  if (!is_callable(record->capability.resolve) || !is_callable(record->capability.reject)) {
    throw_type_error(realm, "Promise resolve or reject function is not callable");
  }
  return {std::move(promise), record->capability.resolve, record->capability.reject};
}

// https://tc39.es/ecma262/#sec-promise-resolve
Value promise_resolve(Realm& realm, const Value& constructor, const Value& value) {
  if (as<Promise>(value) && get(realm, value, "constructor") == constructor) return value;
  if (constructor == realm.constructor_of(Promise::kInterface)) {
    const auto promise = realm.make<Promise>();
    promise->resolve(value);
    return promise.value();
  }
  const PromiseCapability capability = new_promise_capability(realm, constructor);
  call(realm, capability.resolve, {}, {value});
  return capability.promise;
}

void await(Realm& realm, const Value& value, Continuation& continuation) {
  // A primitive's promise would be fulfilled at once, and nobody could see it.
  if (!value.is_object()) return queue_await_job(continuation, value, false, current_state(realm));
  if (realm.state<AwaitRules>().is_as_in_node_10) {
    const auto wrapper = realm.make<Promise>();
    wrapper->resolve(value);
    return wrapper->perform_then(continuation);
  }
  as<Promise>(promise_resolve(realm, realm.constructor_of(Promise::kInterface), value))->perform_then(continuation);
}

}  // namespace taskwheel::js
