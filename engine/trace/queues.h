#pragma once

#include <array>
#include <set>
#include <unordered_map>

#include "engine/trace/event.h"

namespace taskwheel::trace {

/// The state of the loop after the events so far. It holds only what is pending or running, so it can follow a page
/// that runs for ever.
class Queues {
 public:
  struct Order {
    bool operator()(const WorkPtr& a, const WorkPtr& b) const;
  };
  /// The next to go comes first.
  using List = std::set<WorkPtr, Order>;

  void apply(const Event& event);

  [[nodiscard]] loop::Time now() const { return now_; }
  /// Nothing in a browser, and outside Node's loop.
  [[nodiscard]] std::optional<loop::Phase> phase() const { return phase_; }

  [[nodiscard]] const List& tasks(loop::TaskSource source) const { return tasks_[static_cast<std::size_t>(source)]; }
  [[nodiscard]] const List& microtasks() const { return microtasks_; }
  [[nodiscard]] const List& ticks() const { return ticks_; }
  /// Tasks that are not yet due, such as timers.
  [[nodiscard]] const List& delayed() const { return delayed_; }
  /// What waits for a promise, a frame, an idle period or a server.
  [[nodiscard]] const List& waits() const { return waits_; }

  /// A task, a microtask, or a task and then the microtask that runs inside it.
  [[nodiscard]] const std::vector<WorkPtr>& running() const { return running_; }
  /// Outermost first.
  [[nodiscard]] const std::vector<CallbackPtr>& callbacks() const { return callbacks_; }

  /// Null unless it is pending.
  [[nodiscard]] WorkPtr find(loop::WorkId id) const;
  [[nodiscard]] WorkPtr find_wait(std::uint64_t id) const;

 private:
  using Index = std::unordered_map<std::uint64_t, WorkPtr>;

  List& list_of(const Work& work);
  Index& index_of(const Work& work) { return work.is_wait() ? waits_by_id_ : pending_by_id_; }
  void add(const WorkPtr& work);
  void remove(const Work& work);

  loop::Time now_{};
  std::optional<loop::Phase> phase_;
  std::array<List, loop::kTaskSourceCount> tasks_;
  List microtasks_;
  List ticks_;
  List delayed_;
  List waits_;
  Index pending_by_id_;
  Index waits_by_id_;
  std::vector<WorkPtr> running_;
  std::vector<CallbackPtr> callbacks_;
};

}  // namespace taskwheel::trace
