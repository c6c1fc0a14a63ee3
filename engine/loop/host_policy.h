#pragma once

#include <span>

#include "engine/loop/task.h"

namespace taskwheel::loop {

class EventLoop;

/// What differs between hosts: which task is next, and when microtasks drain.
/// By itself, it runs the oldest task and drains at every chance.
class HostPolicy {
 public:
  virtual ~HostPolicy() = default;

  /// Picks one of the sources that have a task. `runnable` is not empty, has the source of the oldest
  /// task first, and may be reordered. Where several answers are legal, EventLoop::choose decides.
  virtual TaskSource select_task_source(EventLoop& loop, std::span<TaskSource> runnable);

  virtual void after_task(EventLoop& loop);

  /// A script or callback has returned, leaving the stack empty.
  virtual void after_callback(EventLoop& loop);
};

}  // namespace taskwheel::loop
