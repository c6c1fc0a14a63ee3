#include "engine/loop/host_policy.h"

#include "engine/loop/event_loop.h"

namespace taskwheel::loop {

TaskSource HostPolicy::select_task_source(EventLoop& loop, std::span<TaskSource> runnable) {
  return runnable[loop.choose(Choice::TaskSource, runnable.size())];
}

void HostPolicy::after_task(EventLoop& loop) { loop.perform_microtask_checkpoint(); }

void HostPolicy::after_callback(EventLoop& loop) { loop.perform_microtask_checkpoint(); }

}  // namespace taskwheel::loop
