#pragma once

#include <deque>

#include "engine/trace/queues.h"

namespace taskwheel::trace {

/// Works out, from what came before an event, why it happens when it does.
class ReasonFinder {
 public:
  /// Adds to the event's reasons. `queues` must have seen every earlier event, and not this one.
  void explain(Event& event, const Queues& queues);

 private:
  /// A task with the microtasks that follow it.
  struct Turn {
    WorkPtr task;
    loop::Time start{};
    loop::Time end{};
    std::uint64_t microtasks = 0;
    loop::Duration in_microtasks{};
    CallbackPtr longest_callback;
    loop::Duration in_longest_callback{};
  };

  void start_task(Event& event, const Queues& queues);
  void start_microtask(Event& event, const Queues& queues);
  void leave_callback(Event& event, const Queues& queues);
  [[nodiscard]] std::optional<Reason> find_delay(const Work& task, loop::Time now) const;

  Turn turn_;
  std::deque<Turn> slow_turns_;  ///< The latest few.
  loop::Time microtask_start_{};
  loop::Time callback_start_{};
  bool is_draining_ = false;
  bool has_left_listener_ = false;
};

}  // namespace taskwheel::trace
