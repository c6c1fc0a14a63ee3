// https://tc39.es/ecma262/#sec-promise-objects
#pragma once

#include <vector>

#include "engine/js/cell.h"
#include "engine/js/wait.h"
#include "engine/loop/job.h"
#include "engine/loop/task.h"

namespace taskwheel::js {

/// Something suspended at an `await`.
class Continuation : public Cell {
 public:
  /// Runs as a microtask. Whatever it throws is reported as uncaught.
  virtual void resume(const Value& value, bool rejected) = 0;
};

/// What a host wants to follow a piece of work across `await` and `then`. It is a Realm::state.
/// https://wicg.github.io/scheduling-apis/#sec-patches-html-hostmakejobcallback
struct ContinuationState {
  Ref<Cell> current;
};

/// Queues a microtask during which `state` is the current continuation state.
void queue_job_with_state(Realm& realm, loop::MicrotaskKind kind, const Ref<Cell>& state, loop::Job steps);

/// A promise of any class, with the functions that settle it.
struct PromiseCapability {
  Value promise;
  Value resolve;
  Value reject;

  void trace(Tracer& tracer) const { tracer(promise, resolve, reject); }
};

class Promise final : public Cell {
 public:
  static const Interface kInterface;
  enum class State : std::uint8_t { Pending, Fulfilled, Rejected };

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] const Value& result() const { return result_; }
  [[nodiscard]] bool is_handled() const { return is_handled_; }
  void mark_as_handled() { is_handled_ = true; }

  // Call one of these, once. Neither throws.
  void resolve(const Value& resolution);
  void reject(const Value& reason);

  /// Functions for script to settle this promise with. Only the first call of either counts.
  PromiseCapability create_resolving_functions();

  /// PerformPromiseThen. The handler's result settles `derived`, if there is one.
  void perform_then(const Value& on_fulfilled, const Value& on_rejected, Promise* derived = nullptr);
  void perform_then(const Value& on_fulfilled, const Value& on_rejected, const PromiseCapability& derived);
  void perform_then(Continuation& continuation);

  void trace(Tracer& tracer) const override { tracer(result_, reactions_); }

  bool was_reported = false;  ///< For the host: whether it has told the page of this rejection.

 private:
  struct Reaction {
    Value on_fulfilled;
    Value on_rejected;
    Ref<Cell> target;  ///< A Promise, a capability, a Continuation, or null.
    Ref<Cell> state;   ///< The continuation state when the reaction was added.
    bool is_await = false;
    Wait wait;

    void trace(Tracer& tracer) const { tracer(on_fulfilled, on_rejected, target, state); }
  };

  void add_reaction(Reaction reaction);
  void queue_reaction_job(Reaction reaction);
  void settle(State state, const Value& result);

  State state_ = State::Pending;
  bool is_handled_ = false;
  Value result_;
  std::vector<Reaction> reactions_;
};

PromiseCapability new_promise_capability(Realm& realm, const Value& constructor);
Value promise_resolve(Realm& realm, const Value& constructor, const Value& value);

/// Whether to call `then` on `promise` would run no script, and would make an ordinary promise.
bool is_then_unobservable(const Promise& promise, const Value& then);

/// A Realm::state.
struct AwaitRules {
  /// Even a promise is wrapped in a new one, which takes two more turns. An async generator also awaits at its end,
  /// and awaits each value of a `yield*`.
  bool is_as_in_node_10 = false;
};

/// Resumes `continuation` when `value` settles. Throws only if a promise's `constructor` getter does.
/// https://tc39.es/ecma262/#await
void await(Realm& realm, const Value& value, Continuation& continuation);

}  // namespace taskwheel::js
