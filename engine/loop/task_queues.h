#pragma once

#include <array>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "engine/loop/clock.h"
#include "engine/loop/job.h"
#include "engine/loop/task.h"

namespace taskwheel::loop {

struct Task {
  WorkId id = 0;
  TaskSource source{};
  bool is_queued = false;
  Job steps;
};

/// Holds every task that has not started: in its source's queue, or waiting for its deadline.
/// Queues hold handles, so that cancelling frees a task at once and leaves only a stale handle to skip.
class TaskQueues {
 public:
  /// Stores a task, which must then be given to `enqueue` or `delay`.
  TaskHandle add(WorkId id, TaskSource source, Job&& steps);
  void enqueue(TaskHandle handle);
  void delay(TaskHandle handle, Time deadline);

  [[nodiscard]] bool contains(TaskHandle handle) const {
    return handle.id != 0 && handle.slot < slots_.size() && slots_[handle.slot].id == handle.id;
  }
  [[nodiscard]] TaskSource source_of(TaskHandle handle) const { return slots_[handle.slot].source; }
  [[nodiscard]] bool is_waiting(TaskHandle handle) const { return contains(handle) && !slots_[handle.slot].is_queued; }
  Task remove(TaskHandle handle);
  /// A queued task takes the place that its age gives it in the other queue.
  void change_source(TaskHandle handle, TaskSource source);

  std::optional<Time> next_deadline();
  /// The same for one source. It takes time in proportion to the number of delayed tasks.
  [[nodiscard]] std::optional<Time> next_deadline(TaskSource source) const;
  /// Ends the wait of the task that `next_deadline` spoke of. Ties go to the older task.
  TaskHandle take_earliest_delayed();

  /// The sources that have a task, the one with the oldest first. Valid until the next call.
  std::span<TaskSource> runnable_sources();
  /// Counts the tasks that have been queued so far, from all sources.
  [[nodiscard]] std::uint64_t position() const { return next_position_; }
  /// Whether `source` has a task that was queued before `position`.
  bool has_task(TaskSource source, std::uint64_t position);
  /// `source` must have a task.
  Task take(TaskSource source);

 private:
  struct Queued {
    TaskHandle handle;
    std::uint64_t position;  ///< Across all sources.
  };

  struct Delayed {
    Time deadline;
    TaskHandle handle;

    bool operator>(const Delayed& other) const {
      return deadline != other.deadline ? deadline > other.deadline : handle.id > other.handle.id;
    }
  };

  /// The source's queue, less the stale handles at its front.
  std::deque<Queued>& trimmed(TaskSource source);
  std::deque<Queued>& use_queue_of(TaskSource source);
  void merge_recent();
  [[nodiscard]] bool is_earliest_recent() const {
    return !recent_.empty() && (sorted_.empty() || sorted_.back() > recent_.front());
  }
  std::deque<Queued>& queue_of(TaskSource source) { return queues_[static_cast<std::size_t>(source)]; }

  std::vector<Task> slots_;
  std::vector<std::uint32_t> free_slots_;
  std::array<std::deque<Queued>, kTaskSourceCount> queues_;
  std::array<TaskSource, kTaskSourceCount> runnable_{};
  std::uint32_t sources_in_use_ = 0;  ///< A bit for each queue that is not empty.
  // A large heap misses the cache at every level, so most delayed tasks are kept sorted, the earliest last. The
  // newest are in a heap, until there are enough to be worth merging.
  std::vector<Delayed> sorted_;
  std::vector<Delayed> recent_;
  std::uint64_t next_position_ = 0;
};

}  // namespace taskwheel::loop
