#include "engine/web/scheduling/scheduler.h"

#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/lazy.h"
#include "engine/js/promise.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/timers.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

/// https://wicg.github.io/scheduling-apis/#scheduling-state
struct SchedulingState final : js::Cell {
  static constexpr js::Interface kInterface{"SchedulingState"};

  explicit SchedulingState(std::optional<TaskPriority> fixed = {}, js::Ref<AbortSignal> signal = {})
      : fixed_priority(fixed), signal(std::move(signal)) {}

  [[nodiscard]] TaskSignal* priority_source() const {
    return fixed_priority ? nullptr : js::as<TaskSignal>(signal.get());
  }
  [[nodiscard]] TaskPriority priority() const {
    return priority_source() ? priority_source()->priority() : fixed_priority.value_or(TaskPriority());
  }

  js::Value call(const js::Value& callback, js::Arguments arguments = {}) {
    const ScopedValue current(realm().state<js::ContinuationState>().current, this);
    return js::call(realm(), callback, {}, arguments);
  }

  void trace(js::Tracer& tracer) const override { tracer(signal); }

  std::optional<TaskPriority> fixed_priority;
  js::Ref<AbortSignal> signal;
};

/// A task from postTask, or without a callback, a continuation from yield.
class PostedTask final : public js::Cell {
 public:
  static constexpr js::Interface kInterface{"PostedTask"};

  PostedTask(js::Ref<SchedulingState> state, js::Value callback)
      : state_(std::move(state)), callback_(std::move(callback)), result_(state_->realm().make<js::Promise>()) {}

  js::Value schedule(loop::Duration delay) {
    AbortSignal* signal = state_->signal.get();
    if (signal && signal->aborted()) {
      result_->reject(signal->reason());
      return result_.value();
    }
    const bool is_continuation = callback_.is_undefined();
    task_ = run_steps_after_timeout(
        realm(), delay, [self = js::Ref(*this)] { self->run(); }, state_->priority().source(is_continuation));
    if (signal) abort_algorithm_ = signal->add_algorithm([self = js::Ref(*this)] { self->abort(); });
    if (TaskSignal* source = state_->priority_source()) source->add_task(task_, is_continuation);
    return result_.value();
  }

  void trace(js::Tracer& tracer) const override { tracer(state_, callback_, result_); }

 private:
  void run() {
    realm().run_script([&] {
      const js::Completion completion =
          js::attempt(realm(), [&] { return callback_.is_undefined() ? js::Value() : state_->call(callback_); });
      // The callback may have aborted its own task.
      if (result_->state() != js::Promise::State::Pending) return;
      detach_from_signal();
      completion.threw ? result_->reject(completion.value) : result_->resolve(completion.value);
    });
  }

  void abort() {
    realm().loop().cancel(task_);
    detach_from_signal();
    result_->reject(state_->signal->reason());
  }

  void detach_from_signal() {
    if (state_->signal) state_->signal->remove_algorithm(abort_algorithm_);
    if (TaskSignal* source = state_->priority_source()) source->remove_task(task_);
  }

  js::Ref<SchedulingState> state_;
  js::Value callback_;
  js::Ref<js::Promise> result_;
  loop::TaskHandle task_;
  std::uint64_t abort_algorithm_ = 0;
};

// https://wicg.github.io/scheduling-apis/#schedule-a-posttask-task
js::Value post_task(js::Realm& realm, js::Callback callback, const js::Dictionary& options) {
  const auto delay = options.get<EnforcedDelay>("delay");
  const auto priority = options.find<TaskPriority>("priority");
  auto state = realm.make<SchedulingState>(priority, options.get<js::Ref<AbortSignal>>("signal"));
  return realm.make<PostedTask>(std::move(state), std::move(callback))->schedule(delay.duration);
}

// https://wicg.github.io/scheduling-apis/#schedule-a-yield-continuation
js::Value yield_to_loop(js::Realm& realm) {
  js::Ref state = js::as<SchedulingState>(realm.state<js::ContinuationState>().current.get());
  return realm.make<PostedTask>(state ? state : realm.make<SchedulingState>(), js::Value())->schedule({});
}

void define_scheduler_interface(js::InterfaceBuilder& scheduler) {
  define_promise_function<&post_task>(scheduler, "postTask");
  define_promise_function<&yield_to_loop>(scheduler, "yield");
}

constexpr js::Interface kScheduler{"Scheduler", nullptr, &define_scheduler_interface};

}  // namespace

void call_with_priority(js::Realm& realm, TaskPriority priority, const js::Value& callback, js::Arguments arguments) {
  realm.make<SchedulingState>(priority)->call(callback, arguments);
}

void define_scheduler(js::ObjectBuilder& global) {
  define_singleton(global, "scheduler", kScheduler);
  expose_all(global.realm(), {&kTaskController, &TaskSignal::kInterface, &kTaskPriorityChangeEvent});
}

}  // namespace taskwheel::web
