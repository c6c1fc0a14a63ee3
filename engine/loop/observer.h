#pragma once

#include "engine/loop/clock.h"
#include "engine/loop/task.h"

namespace taskwheel::loop {

/// Watches a loop without steering it. Calls come as things happen, so whatever is running at a
/// `…_queued` or `task_scheduled` call is the cause of that work.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The task will be queued once the clock reaches `deadline`; under another schedule than the usual, perhaps sooner.
  virtual void task_scheduled(WorkId task, TaskSource source, Time deadline) = 0;
  /// Comes again if a queued task moves to another source.
  virtual void task_queued(WorkId task, TaskSource source) = 0;
  virtual void task_cancelled(WorkId task) = 0;
  virtual void microtask_queued(WorkId microtask, MicrotaskKind kind) = 0;

  /// A task or microtask runs between these two. Microtasks may nest inside a task.
  virtual void started(WorkId work) = 0;
  virtual void finished(WorkId work) = 0;

  /// Only in Node's loop, and also for a phase that has nothing to run.
  virtual void phase_entered(Phase /*phase*/) {}
};

}  // namespace taskwheel::loop
