// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks
#pragma once

#include <map>

#include "engine/loop/task.h"
#include "engine/web/abort_signal.h"

namespace taskwheel::web {

struct TaskPriority {
  enum Level : std::uint8_t { kUserBlocking, kUserVisible, kBackground };

  static TaskPriority from_js(js::Realm& realm, const js::Value& value);
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] loop::TaskSource source(bool is_continuation) const;

  Level level = kUserVisible;
};

class TaskSignal final : public AbortSignal {
 public:
  static const js::Interface kInterface;

  explicit TaskSignal(TaskPriority priority) : priority_(priority) {}

  [[nodiscard]] TaskPriority priority() const { return priority_; }
  void signal_priority_change(TaskPriority priority);
  /// Makes this signal's priority follow that of `source`.
  void follow_priority(TaskSignal& source);

  /// Moves a pending task with each change of priority, until it is removed.
  void add_task(loop::TaskHandle task, bool is_continuation) { tasks_[task.id] = {task, is_continuation}; }
  void remove_task(loop::TaskHandle task) { tasks_.erase(task.id); }

  void trace(js::Tracer& tracer) const override;

  bool has_controller = false;

 private:
  struct Task {
    loop::TaskHandle handle;
    bool is_continuation = false;
  };

  TaskPriority priority_;
  bool is_changing_priority_ = false;
  std::map<loop::WorkId, Task> tasks_;
  js::Weak<TaskSignal> priority_source_;
  std::vector<js::Ref<TaskSignal>> followers_;
};

extern const js::Interface kTaskController;
extern const EventInterface kTaskPriorityChangeEvent;

}  // namespace taskwheel::web
