#include "engine/node/node_policy.h"

#include <algorithm>

namespace taskwheel::node {
namespace {

using loop::TaskSource;

/// How long one turn of the loop may take, letting a timer overtake immediates and reads.
constexpr Milliseconds kLongestTurn{10};

/// Whatever has no phase of its own is I/O.
bool is_completion(TaskSource source) { return source != TaskSource::Immediate; }

}  // namespace

std::optional<TaskSource> NodePolicy::next_task_source(loop::EventLoop& loop) {
  timers_.begin_task();
  for (;; enter(loop, stage_after(loop))) {
    if (stage_ == Stage::Poll && !is_polling_) {
      while (loop.offer_arrival()) {
      }
      if (should_wait(loop)) return std::nullopt;
      is_polling_ = true;
      position_ = loop.position();
    }
    if (const auto source = next_in_stage(loop); source || stage_ == Stage::Exit) return source;
  }
}

std::optional<TaskSource> NodePolicy::next_in_stage(loop::EventLoop& loop) {
  const auto queued = [&](TaskSource source) {
    return loop.has_task(source, position_) ? std::optional(source) : std::nullopt;
  };
  switch (stage_) {
    case Stage::Main:
      return loop.has_task(TaskSource::MainScript) ? std::optional(TaskSource::MainScript) : std::nullopt;
    case Stage::FirstTimers:
    case Stage::Timers:
      if (loop.has_task(TaskSource::Timer) || timers_.queue_next_list(loop)) return TaskSource::Timer;
      return std::nullopt;
    case Stage::Poll:
      if (const auto source = next_completion(loop)) return source;
      return ports_.queue_next(loop) ? std::optional(TaskSource::PortMessage) : std::nullopt;
    case Stage::Check: return queued(TaskSource::Immediate);
    case Stage::Close: return queued(TaskSource::CloseCallback);
    case Stage::BeforeExit:
    case Stage::Exit: break;
  }
  return queued(TaskSource::ProcessEvent);
}

std::optional<TaskSource> NodePolicy::next_completion(loop::EventLoop& loop) const {
  for (const TaskSource source : loop.runnable_sources()) {
    if (is_completion(source) && loop.has_task(source, position_)) return source;
  }
  return std::nullopt;
}

// Since Node 20 the timers end a turn, and run once more before the first. Until then they began it. So the two
// differ only in where they ask whether the loop is still alive.
NodePolicy::Stage NodePolicy::stage_after(loop::EventLoop& loop) const {
  const auto if_alive = [&](Stage stage) { return is_alive(loop) ? stage : Stage::BeforeExit; };
  switch (stage_) {
    case Stage::Main: return if_alive(Stage::FirstTimers);
    case Stage::FirstTimers: return Stage::Poll;
    case Stage::Timers: return version_ == Version::Ten ? Stage::Poll : if_alive(Stage::Poll);
    case Stage::Poll: return Stage::Check;
    case Stage::Check: return Stage::Close;
    case Stage::Close: return version_ == Version::Ten ? if_alive(Stage::Timers) : Stage::Timers;
    case Stage::BeforeExit:
    case Stage::Exit: break;
  }
  return is_alive(loop) ? Stage::FirstTimers : Stage::Exit;
}

void NodePolicy::enter(loop::EventLoop& loop, Stage stage) {
  const auto announce = [&](loop::Phase phase) {
    if (loop.observer()) loop.observer()->phase_entered(phase);
  };
  switch (stage) {
    case Stage::Main: break;
    case Stage::FirstTimers:
    case Stage::Timers:
      let_time_pass(loop);
      announce(loop::Phase::Timers);
      timers_.begin_phase(loop);
      break;
    case Stage::Poll:
      // Only writes to sockets and pipes have pending callbacks, and there are none here.
      announce(loop::Phase::Pending);
      announce(loop::Phase::Poll);
      may_wait_ = true;
      is_polling_ = false;
      break;
    case Stage::Check: announce(loop::Phase::Check); break;
    case Stage::Close:
      announce(loop::Phase::Close);
      // The handle that was closed last is told first.
      for (; !closing_.empty(); closing_.pop_back()) loop.release(closing_.back());
      break;
    case Stage::BeforeExit: loop.queue_task(TaskSource::ProcessEvent, [this] { client_->emit_before_exit(); }); break;
    case Stage::Exit: loop.queue_task(TaskSource::ProcessEvent, [this] { client_->exit_naturally(); }); break;
  }
  stage_ = stage;
  position_ = loop.position();
}

/// Real turns take time, so a timer that is nearly due races whatever else is ready.
void NodePolicy::let_time_pass(loop::EventLoop& loop) {
  const auto expiry = timers_.next_expiry();
  if (!expiry || loop.clock().mode() == loop::ClockMode::Real || !has_work_at_hand(loop)) return;
  const loop::Time start = loop.clock().now();
  // A main script usually takes the 1 ms that setTimeout(f, 0) waits, and a callback usually does not.
  if (stage_ == Stage::Main && *expiry > start && *expiry <= start + Milliseconds(1)) {
    if (loop.choose(loop::Choice::Pause, 2) == 1) return;
    loop.clock().advance(*expiry - start);
  }
  if (!loop.has_chooser()) return;
  for (auto next = timers_.next_expiry(loop.clock().now());
       next && *next <= start + kLongestTurn && loop.offer_pause(*next, kLongestTurn);)
    next = timers_.next_expiry(*next);
}

bool NodePolicy::is_alive(loop::EventLoop& loop) const {
  return referenced_handles > 0 || referenced_immediates > 0 || !closing_.empty() || loop.is_kept_alive() ||
         loop.next_deadline() || std::ranges::any_of(loop.runnable_sources(), &is_completion);
}

bool NodePolicy::has_work_at_hand(loop::EventLoop& loop) const {
  return referenced_immediates > 0 || !closing_.empty() || !ports_.empty() ||
         std::ranges::any_of(loop.runnable_sources(), &is_completion);
}

/// The poll phase waits at most once.
bool NodePolicy::should_wait(loop::EventLoop& loop) {
  if (!std::exchange(may_wait_, false) || has_work_at_hand(loop) || !is_alive(loop)) return false;
  const auto deadline = next_deadline(loop);
  if (!deadline && !loop.is_kept_alive()) client_->report_stall();
  return deadline.value_or(loop::Time::max()) > loop.clock().now();
}

std::optional<loop::Time> NodePolicy::next_deadline(loop::EventLoop& loop) {
  const auto timer = timers_.next_expiry();
  const auto other = loop.next_deadline();
  return timer && other ? std::min(timer, other) : timer ? timer : other;
}

void NodePolicy::queue_close_callback(loop::EventLoop& loop, loop::Job steps) {
  closing_.push_back(loop.hold_task(TaskSource::CloseCallback, loop.clock().now(), std::move(steps)));
}

void NodePolicy::after_task(loop::EventLoop& loop) {
  const bool threw = std::exchange(threw_, false);
  const bool is_ten = version_ == Version::Ten;
  switch (stage_) {
    case Stage::Main:
      // Today's Node leaves two callback scopes here, and each tries to drain.
      if (is_ten ? !threw : !drain(loop)) drain(loop);
      return;
    case Stage::FirstTimers:
    case Stage::Timers: {
      const bool ends_list = !loop.has_task(TaskSource::Timer);
      if (ends_list) timers_.finish_list(loop);
      if (!is_ten && (!threw || (ends_list && !timers_.has_due_list()))) drain(loop);
      // Node 10 calls a list again until nothing throws.
      while (is_ten && ends_list && !drain(loop)) {
      }
      return;
    }
    case Stage::Check:
      if (is_ten && loop.has_task(TaskSource::Immediate, position_)) return;
      break;
    case Stage::Poll:
    case Stage::Close:
    case Stage::BeforeExit: break;
    case Stage::Exit: return;
  }
  if (!threw) drain(loop);
}

/// Ticks, then microtasks, until there are neither. Returns false if a tick threw, which leaves the rest queued.
bool NodePolicy::drain(loop::EventLoop& loop) {
  do {
    // What a microtask throws interrupts nothing.
    for (threw_ = false; loop.run_next_tick();) {
      if (std::exchange(threw_, false)) return false;
    }
    loop.perform_microtask_checkpoint();
  } while (!loop.stopped() && (loop.has_next_tick() || client_->process_promise_rejections()));
  threw_ = false;
  return true;
}

}  // namespace taskwheel::node
