#pragma once

#include <optional>
#include <vector>

#include "engine/loop/clock.h"
#include "engine/loop/task.h"

namespace taskwheel::loop {

class EventLoop;

/// When a task may come whose moment no standard fixes.
struct Arrival {
  const void* lane = nullptr;               ///< Tasks that share a lane keep their order.
  std::optional<Time> usual;                ///< If there is none, it usually comes at once.
  Duration early{};                         ///< By how much it may be early,
  Duration late = std::chrono::seconds(1);  ///< or late.
};

/// The arrivals that are still to come, in a loop that has a Chooser.
class Arrivals {
 public:
  /// Decides whether `task` is late, and gives what then takes the place of `arrival.usual`.
  std::optional<Time> add(EventLoop& loop, TaskHandle task, const Arrival& arrival);

  /// Asks whether one comes now. Gives that task and those that waited behind it, or none.
  std::vector<TaskHandle> admit(EventLoop& loop);

  [[nodiscard]] bool empty() const { return expected_.empty(); }

 private:
  struct Expected {
    TaskHandle task;
    const void* lane;
    Time earliest;
    Time deadline;
  };

  void forget_those_that_came(const EventLoop& loop);

  std::vector<Expected> expected_;
};

}  // namespace taskwheel::loop
