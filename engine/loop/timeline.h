#pragma once

#include <condition_variable>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "engine/loop/clock.h"

namespace taskwheel::loop {

class EventLoop;

/// Keeps a page and its workers on one virtual time. Each loop has a thread and its own reading of the clock,
/// but only the one that is furthest behind runs. So a busy worker does not delay the page, and every run
/// interleaves them alike.
class Timeline {
 public:
  explicit Timeline(EventLoop& root) : loops_{&root}, running_(&root) {}

  void add(EventLoop& loop);
  /// Releases the loop's thread for good.
  void remove(EventLoop& loop);

  /// Blocks until it is this loop's turn, or the loop is removed.
  void await_turn(const EventLoop& loop);
  /// The same, for the running loop, after handing the turn to any that is further behind.
  void give_way(const EventLoop& loop);

  /// When another loop next has work, or Time::max().
  Time earliest_besides(const EventLoop& loop);

 private:
  void hand_over();
  void wake(const EventLoop& loop);

  std::mutex mutex_;
  std::unordered_map<const EventLoop*, std::condition_variable*> sleepers_;
  std::vector<EventLoop*> loops_;  ///< The root, then the workers from the oldest.
  EventLoop* running_;
};

}  // namespace taskwheel::loop
