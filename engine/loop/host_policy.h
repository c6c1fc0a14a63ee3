#pragma once

#include <optional>
#include <span>

#include "engine/loop/clock.h"
#include "engine/loop/task.h"

namespace taskwheel::loop {

class EventLoop;

/// What differs between hosts: which task is next, and when microtasks drain.
/// By itself, it runs the oldest task and drains at every chance.
class HostPolicy {
 public:
  virtual ~HostPolicy() = default;

  /// The source whose oldest task runs now, or nothing if the loop should wait.
  virtual std::optional<TaskSource> next_task_source(EventLoop& loop);
  /// Until when the loop should then wait. With no time, and nothing else to keep it alive, it ends.
  virtual std::optional<Time> next_deadline(EventLoop& loop);

  virtual void after_task(EventLoop& loop);

  /// A script or callback has returned, leaving the stack empty.
  virtual void after_callback(EventLoop& loop);

 protected:
  /// Picks one of the sources that have a task. `runnable` is not empty, has the source of the oldest
  /// task first, and may be reordered. Where several answers are legal, EventLoop::choose decides.
  virtual TaskSource select_task_source(EventLoop& loop, std::span<TaskSource> runnable);
};

}  // namespace taskwheel::loop
