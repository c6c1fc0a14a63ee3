// The Promise constructor, its combinators and its prototype.
// https://tc39.es/ecma262/#sec-promise-constructor
#include "engine/js/bindings.h"
#include "engine/js/builtins/builtins.h"
#include "engine/js/errors.h"
#include "engine/js/iteration.h"
#include "engine/js/promise.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

const Value& intrinsic_promise(Realm& realm) { return realm.constructor_of(Promise::kInterface); }

void require_object_receiver(Realm& realm, const Value& receiver) {
  if (!receiver.is_object())
    throw_call_error(realm, "called on " + describe(realm, receiver) + ", which is not an object");
}

/// Runs `steps`, turning what they throw into a rejection.
Value reject_if_abrupt(Realm& realm, const PromiseCapability& capability, FunctionRef<void()> steps) {
  const Completion completion = attempt(realm, steps);
  if (completion.threw) call(realm, capability.reject, {}, {completion.value});
  return capability.promise;
}

Value construct_promise(Realm& realm, const Value& executor) {
  if (!is_callable(executor))
    throw_type_error(realm, "Promise resolver " + describe(realm, executor) + " is not a function");
  const PromiseCapability capability = realm.make<Promise>()->create_resolving_functions();
  return reject_if_abrupt(realm, capability, [&] {
    call(realm, executor, {}, {capability.resolve, capability.reject});
  });
}

Value promise_then(Promise& promise, const Value& on_fulfilled, const Value& on_rejected) {
  Realm& realm = promise.realm();
  const Value constructor = species_constructor(realm, promise.value(), intrinsic_promise(realm));
  if (constructor == intrinsic_promise(realm)) {
    const auto derived = realm.make<Promise>();
    promise.perform_then(on_fulfilled, on_rejected, derived.get());
    return derived.value();
  }
  const PromiseCapability derived = new_promise_capability(realm, constructor);
  promise.perform_then(on_fulfilled, on_rejected, derived);
  return derived.promise;
}

Value promise_catch(const Value& promise, Realm& realm, const Value& on_rejected) {
  return invoke(realm, promise, "then", {{}, on_rejected});
}

/// A handler made by `finally`: waits for the callback's result, then repeats the first outcome.
template <bool kRejected>
Value run_finally_callback(const Call& handler) {
  Realm& realm = handler.realm();
  const Value waiting = promise_resolve(realm, handler.captured(0), call(realm, handler.captured(1), {}));
  const NativeSteps repeat = [](const Call& thunk) {
    if constexpr (kRejected) throw_value(thunk.realm(), thunk.captured(0));
    return thunk.captured(0);
  };
  return invoke(realm, waiting, "then", {make_closure(realm, "", 0, repeat, {handler[0]})});
}

Value promise_finally(const Value& promise, Realm& realm, const Value& on_finally) {
  require_object_receiver(realm, promise);
  const Value constructor = species_constructor(realm, promise, intrinsic_promise(realm));
  const auto handler = [&](NativeSteps steps) {
    return is_callable(on_finally) ? make_closure(realm, "", 1, steps, {constructor, on_finally}) : on_finally;
  };
  return invoke(realm, promise, "then", {handler(&run_finally_callback<false>), handler(&run_finally_callback<true>)});
}

Value static_resolve(const Value& constructor, Realm& realm, const Value& value) {
  require_object_receiver(realm, constructor);
  return promise_resolve(realm, constructor, value);
}

Value static_reject(const Value& constructor, Realm& realm, const Value& reason) {
  const PromiseCapability capability = new_promise_capability(realm, constructor);
  call(realm, capability.reject, {}, {reason});
  return capability.promise;
}

Value static_try(const Value& constructor, Realm& realm, const Value& callback, Arguments arguments) {
  const PromiseCapability capability = new_promise_capability(realm, constructor);
  const Completion completion = attempt(realm, [&] { return call(realm, callback, {}, arguments); });
  call(realm, completion.threw ? capability.reject : capability.resolve, {}, {completion.value});
  return capability.promise;
}

Value with_resolvers(const Value& constructor, Realm& realm) {
  const PromiseCapability capability = new_promise_capability(realm, constructor);
  Value result = make_object(realm);
  define_property(realm, result, "promise", capability.promise);
  define_property(realm, result, "resolve", capability.resolve);
  define_property(realm, result, "reject", capability.reject);
  return result;
}

enum class Combinator : std::uint8_t { All, AllSettled, Any, Race };

/// One call of a combinator. Each outcome of an input either is collected or settles the result at once.
class Combination final : public Cell {
 public:
  static constexpr Interface kInterface{"Combination"};

  Combination(Combinator kind, PromiseCapability capability) : kind_(kind), capability_(std::move(capability)) {}
  void trace(Tracer& tracer) const override { tracer(capability_, outcomes_); }

  void add(const Value& promise) {
    const std::size_t index = outcomes_.size();
    outcomes_.emplace_back();
    collected_.push_back(false);
    ++remaining_;
    const auto collector = [&](bool rejected) {
      return make_closure(realm(), "", 1, &collect, {value(), index, rejected});
    };
    const bool collects_values = kind_ == Combinator::All || kind_ == Combinator::AllSettled;
    const bool collects_reasons = kind_ == Combinator::Any || kind_ == Combinator::AllSettled;
    invoke(realm(), promise, "then",
           {collects_values ? collector(false) : capability_.resolve,
            collects_reasons ? collector(true) : capability_.reject});
  }

  /// The end of the iteration counts as one more input.
  void finish_iteration() {
    if (--remaining_ > 0 || kind_ == Combinator::Race) return;
    if (kind_ == Combinator::Any) throw_value(realm(), result());
    call(realm(), capability_.resolve, {}, {result()});
  }

 private:
  static Value collect(const Call& call) {
    return as<Combination>(call.captured(0))
        ->collect_outcome(static_cast<std::size_t>(call.captured(1).as_number()), call[0],
                          call.captured(2).as_boolean());
  }

  Value collect_outcome(std::size_t index, const Value& value, bool rejected) {
    if (collected_[index]) return {};
    collected_[index] = true;
    Value outcome = value;
    if (kind_ == Combinator::AllSettled) {
      outcome = make_object(realm());
      define_property(realm(), outcome, "status", make_string(realm(), rejected ? "rejected" : "fulfilled"));
      define_property(realm(), outcome, rejected ? "reason" : "value", value);
    }
    outcomes_[index] = std::move(outcome);
    if (--remaining_ > 0) return {};
    return call(realm(), kind_ == Combinator::Any ? capability_.reject : capability_.resolve, {}, {result()});
  }

  [[nodiscard]] Value result() const {
    const Value outcomes = make_array(realm(), outcomes_);
    return kind_ == Combinator::Any ? make_aggregate_error(realm(), outcomes, "All promises were rejected") : outcomes;
  }

  Combinator kind_;
  PromiseCapability capability_;
  std::vector<Value> outcomes_;
  std::vector<bool> collected_;
  std::size_t remaining_ = 1;
};

// https://tc39.es/ecma262/#sec-promise.all
template <Combinator kKind>
Value combine(const Value& constructor, Realm& realm, const Value& inputs) {
  const PromiseCapability capability = new_promise_capability(realm, constructor);
  return reject_if_abrupt(realm, capability, [&] {
    const Value resolve = get(realm, constructor, "resolve");
    require_callable(realm, resolve);
    const auto combination = realm.make<Combination>(kKind, capability);
    for_each(realm, inputs, [&](const Value& input) { combination->add(call(realm, resolve, constructor, {input})); });
    combination->finish_iteration();
  });
}

void define_promise(InterfaceBuilder& promise) {
  promise.constructor<&construct_promise>()
      .method<&promise_then>("then")
      .method<&promise_catch>("catch")
      .method<&promise_finally>("finally");
  promise.statics()
      .method<&combine<Combinator::All>>("all")
      .method<&combine<Combinator::AllSettled>>("allSettled")
      .method<&combine<Combinator::Any>>("any")
      .method<&combine<Combinator::Race>>("race")
      .method<&static_reject>("reject")
      .method<&static_resolve>("resolve")
      .method<&static_try>("try")
      .method<&with_resolvers>("withResolvers")
      .readonly<&return_this>(symbols::kSpecies);
}

}  // namespace

bool is_then_unobservable(const Promise& promise, const Value& then) {
  Realm& realm = promise.realm();
  const Value& prototype = realm.prototype_of(Promise::kInterface);
  const Value& constructor = intrinsic_promise(realm);
  const Value key = known_string(realm, DUK_STRIDX_CONSTRUCTOR);
  return has_steps(then, &detail::MethodBinding<&promise_then>::steps) && object_of(promise.value())->e_next == 0 &&
         prototype_slot(realm, promise.value()) == prototype && read_slot(realm, prototype, key) == constructor &&
         is_own_species(realm, constructor);
}

const Interface Promise::kInterface{"Promise", nullptr, &define_promise, Interface::Style::BuiltIn};

}  // namespace taskwheel::js
