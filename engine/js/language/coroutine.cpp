// Suspending and resuming frames, and async functions, which need nothing more.
#include "engine/js/language/coroutine.h"

#include "engine/js/errors.h"
#include "engine/js/language/generators.h"
#include "engine/js/slots.h"
#include "engine/loop/scoped_value.h"

namespace taskwheel::js {
namespace {

struct Resuming {
  Coroutine* innermost = nullptr;
};

std::size_t frame_base(const duk_activation& frame) { return frame.bottom_byteoff / sizeof(duk_tval); }

void replace_environment(duk_hthread* thread, duk_hobject*& slot, duk_hobject* environment) {
  DUK_HOBJECT_INCREF_ALLOWNULL(thread, environment);
  duk_hobject* previous = std::exchange(slot, environment);
  DUK_HOBJECT_DECREF_ALLOWNULL(thread, previous);
}

/// Made at the first `await`, so a call that never waits costs only its promise.
class AsyncFunction final : public Coroutine {
 public:
  static constexpr Interface kInterface{"AsyncFunctionCall"};

  explicit AsyncFunction(Ref<Promise> result) : promise(std::move(result)) {}
  void trace(Tracer& tracer) const override {
    Coroutine::trace(tracer);
    tracer(promise);
  }
  void resume(const Value& value, bool rejected) override {
    run(rejected ? ResumeMode::Throw : ResumeMode::Next, value);
  }

  Ref<Promise> promise;
};

Value await_operand(Operation& op) {
  Realm& realm = op.realm();
  Ref<Coroutine> coroutine = Coroutine::of_frame(op);
  Ref<Promise> promise;
  if (!coroutine) {
    promise = realm.make<Promise>();
    coroutine = realm.make<AsyncFunction>(promise);
  }
  await(realm, op[0], *coroutine);
  coroutine->suspend(op, Coroutine::Stop::Await);
  return promise.value();
}

// https://tc39.es/ecma262/#sec-asyncblockstart
Value settle_async_function(Operation& op) {
  const auto* call = static_cast<AsyncFunction*>(Coroutine::of_frame(op));
  const Ref<Promise> promise = call ? call->promise : op.realm().make<Promise>();
  const auto [value, is_throw] = op.pending_completion();
  is_throw ? promise->reject(value) : promise->resolve(value);
  return promise.value();
}

template <Coroutine::Stop kStop>
Value suspend_with_operand(Operation& op) {
  Coroutine::of_frame(op)->suspend(op, kStop);
  return op[0];
}

Value resume_if_asked(Operation& op) {
  Coroutine* coroutine = op.realm().state<Resuming>().innermost;
  return coroutine ? coroutine->restore(op) : Value();
}

constexpr Intrinsic kCoroutineIntrinsics[] = {
    {"resume", &resume_if_asked},
    {"await", &await_operand},
    {"settle", &settle_async_function},
    {"start_generator", &start_generator},
    {"yield", &suspend_with_operand<Coroutine::Stop::Yield>},
    {"delegate", &suspend_with_operand<Coroutine::Stop::Delegate>},
    {"awaits_at_end", [](Operation& op) { return Value(op.realm().state<AwaitRules>().is_as_in_node_10); }},
    {"resume_mode", [](Operation& op) { return Value(static_cast<int>(Coroutine::of_frame(op)->resume_mode())); }},
};

}  // namespace

Intrinsics coroutine_intrinsics() { return kCoroutineIntrinsics; }

Coroutine* Coroutine::of_frame(Operation& op) {
  Coroutine* innermost = op.realm().state<Resuming>().innermost;
  return innermost && innermost->frame_ == &op.frame() ? innermost : nullptr;
}

void Coroutine::suspend(Operation& op, Stop stop) {
  duk_hthread* thread = realm().thread();
  duk_activation& frame = op.frame();
  stop_ = stop;
  function_ = value_of(realm(), frame.func);
  lexical_ = value_of(realm(), frame.lex_env);
  variable_ = value_of(realm(), frame.var_env);
  next_instruction_ = *thread->ptr_curr_pc;
  registers_.reserve(op.destination());
  for (const duk_tval& slot : std::span(thread->valstack_bottom, op.destination())) {
    if (DUK_TVAL_IS_POINTER(&slot)) uninitialized_registers_.push_back(registers_.size());
    registers_.push_back(value_of(realm(), &slot));
  }
  // With its catchers gone, the frame returns without running `finally` blocks.
  while (frame.cat) {
    catchers_.emplace_back(*frame.cat).idx_base -= frame_base(frame);
    duk_hthread_catcher_unwind_nolexenv_norz(thread, &frame);
  }
  op.outcome = Operation::Outcome::Return;
}

Value Coroutine::run(ResumeMode mode, const Value& value) {
  const ScopedValue resuming(realm().state<Resuming>().innermost, this);
  frame_ = nullptr;
  mode_ = mode;
  received_ = value;
  return call(realm(), function_, {});
}

Value Coroutine::restore(Operation& op) {
  // This is some other call, made by the coroutine that is running.
  if (frame_) return {};
  duk_hthread* thread = realm().thread();
  duk_activation& frame = op.frame();
  frame_ = &frame;
  for (std::size_t index = 0; index < registers_.size(); ++index) {
    write_slot(realm(), thread->valstack_bottom + index, registers_[index]);
  }
  for (const std::size_t index : uninitialized_registers_)
    DUK_TVAL_SET_POINTER(thread->valstack_bottom + index, nullptr);
  restore_environments(frame);
  for (auto saved = catchers_.rbegin(); saved != catchers_.rend(); ++saved) {
    duk_catcher* catcher = duk_hthread_catcher_alloc(thread);
    *catcher = *saved;
    catcher->idx_base += frame_base(frame);
    catcher->parent = std::exchange(frame.cat, catcher);
  }
  frame.curr_pc = *thread->ptr_curr_pc = next_instruction_;
  op.set_destination(registers_.size());

  const bool is_delegating = stop_ == Stop::Delegate;
  abandon();
  Value received = std::move(received_);
  if (is_delegating) return received;
  if (mode_ == ResumeMode::Throw) throw_value(realm(), received);
  if (mode_ == ResumeMode::Return) op.outcome = Operation::Outcome::Return;
  return received;
}

// On returning, Duktape moved the variables that closures see from the registers to the environment.
void Coroutine::restore_environments(duk_activation& frame) {
  duk_hthread* thread = realm().thread();
  const bool owns_environment = DUK_HOBJECT_HAS_NEWENV(frame.func);
  // A function that uses `arguments` was given a new one for this call.
  if (owns_environment && frame.var_env) duk_js_close_environment_record(thread, frame.var_env);
  replace_environment(thread, frame.lex_env, object_of(lexical_));
  replace_environment(thread, frame.var_env, object_of(variable_));

  duk_hobject* names = owns_environment && frame.var_env ? duk_hobject_get_varmap(thread, frame.func) : nullptr;
  if (!names) return;
  for (duk_uint32_t index = 0; index < DUK_HOBJECT_GET_ENEXT(names); ++index) {
    duk_tval* saved =
        duk_hobject_find_entry_tval_ptr(thread->heap, frame.var_env, DUK_HOBJECT_E_GET_KEY(thread->heap, names, index));
    duk_tval* target =
        thread->valstack_bottom + DUK_TVAL_GET_FASTINT(DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(thread->heap, names, index));
    DUK_TVAL_SET_TVAL_UPDREF(thread, target, saved);
  }
  auto* environment = reinterpret_cast<duk_hdecenv*>(frame.var_env);
  environment->thread = thread;
  environment->varmap = names;
  environment->regbase_byteoff = frame.bottom_byteoff;
  DUK_HTHREAD_INCREF(thread, thread);
  DUK_HOBJECT_INCREF(thread, names);
}

void Coroutine::abandon() {
  stop_.reset();
  function_ = lexical_ = variable_ = {};
  registers_.clear();
  uninitialized_registers_.clear();
  catchers_.clear();
}

}  // namespace taskwheel::js
