#include "engine/loop/host_policy.h"

#include "engine/loop/event_loop.h"

namespace taskwheel::loop {
namespace {

/// How long the host may dawdle between two tasks, letting a timer overtake those of other sources.
constexpr std::chrono::milliseconds kLongestPause{4};

}  // namespace

std::optional<TaskSource> HostPolicy::next_task_source(EventLoop& loop) {
  if (loop.has_chooser()) {
    if (const auto source = loop.offer_arrival()) return source;
    const auto timer = loop.next_timer_deadline();
    if (timer && !loop.runnable_sources().empty() && !loop.has_task(TaskSource::Timer) &&
        loop.offer_pause(*timer, kLongestPause))
      return TaskSource::Timer;
  }
  const std::span<TaskSource> runnable = loop.runnable_sources();
  if (runnable.empty()) return std::nullopt;
  return select_task_source(loop, runnable);
}

std::optional<Time> HostPolicy::next_deadline(EventLoop& loop) { return loop.next_deadline(); }

TaskSource HostPolicy::select_task_source(EventLoop& loop, std::span<TaskSource> runnable) {
  return runnable[loop.choose(Choice::TaskSource, runnable.size())];
}

void HostPolicy::after_task(EventLoop& loop) { loop.perform_microtask_checkpoint(); }

void HostPolicy::after_callback(EventLoop& loop) { loop.perform_microtask_checkpoint(); }

}  // namespace taskwheel::loop
