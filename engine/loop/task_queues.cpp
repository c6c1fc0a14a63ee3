#include "engine/loop/task_queues.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace taskwheel::loop {

TaskHandle TaskQueues::add(WorkId id, TaskSource source, Job&& steps) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const TaskHandle handle{id, free_slots_.back()};
  free_slots_.pop_back();
  Task& task = slots_[handle.slot];
  task.id = id;
  task.source = source;
  task.is_queued = false;
  task.steps = std::move(steps);
  return handle;
}

void TaskQueues::enqueue(TaskHandle handle) {
  slots_[handle.slot].is_queued = true;
  use_queue_of(source_of(handle)).push_back({handle, next_position_++});
}

std::deque<TaskQueues::Queued>& TaskQueues::use_queue_of(TaskSource source) {
  static_assert(kTaskSourceCount <= 32);
  sources_in_use_ |= 1U << static_cast<unsigned>(source);
  return queue_of(source);
}

void TaskQueues::delay(TaskHandle handle, Time deadline) {
  constexpr std::size_t kLeastToMerge = 2048;
  if (recent_.size() > kLeastToMerge + sorted_.size() / 8) merge_recent();
  recent_.push_back({deadline, handle});
  std::push_heap(recent_.begin(), recent_.end(), std::greater<>());
}

void TaskQueues::merge_recent() {
  std::sort(recent_.begin(), recent_.end(), std::greater<>());
  const auto middle = sorted_.insert(sorted_.end(), recent_.begin(), recent_.end());
  std::inplace_merge(sorted_.begin(), middle, sorted_.end(), std::greater<>());
  recent_.clear();
  // A page that keeps cancelling distant timers would otherwise pile up their handles.
  if (sorted_.size() > 2 * (slots_.size() - free_slots_.size()))
    std::erase_if(sorted_, [this](const Delayed& entry) { return !is_waiting(entry.handle); });
}

Task TaskQueues::remove(TaskHandle handle) {
  Task task = std::move(slots_[handle.slot]);
  slots_[handle.slot].id = 0;
  free_slots_.push_back(handle.slot);
  return task;
}

void TaskQueues::change_source(TaskHandle handle, TaskSource source) {
  std::deque<Queued>& from = queue_of(std::exchange(slots_[handle.slot].source, source));
  const auto found =
      std::find_if(from.begin(), from.end(), [&](const Queued& each) { return each.handle.id == handle.id; });
  if (found == from.end()) return;
  const Queued entry = *found;
  from.erase(found);
  std::deque<Queued>& to = use_queue_of(source);
  to.insert(std::ranges::upper_bound(to, entry.position, {}, &Queued::position), entry);
}

std::optional<Time> TaskQueues::next_deadline() {
  for (; !recent_.empty() || !sorted_.empty(); take_earliest_delayed()) {
    const Delayed& earliest = is_earliest_recent() ? recent_.front() : sorted_.back();
    if (is_waiting(earliest.handle)) return earliest.deadline;
  }
  return std::nullopt;
}

std::optional<Time> TaskQueues::next_deadline(TaskSource source) const {
  const auto is_wanted = [&](const Delayed& entry) {
    return is_waiting(entry.handle) && source_of(entry.handle) == source;
  };
  const auto sorted = std::find_if(sorted_.rbegin(), sorted_.rend(), is_wanted);
  std::optional<Time> earliest = sorted == sorted_.rend() ? std::nullopt : std::optional(sorted->deadline);
  for (const Delayed& entry : recent_) {
    if (is_wanted(entry)) earliest = std::min(entry.deadline, earliest.value_or(entry.deadline));
  }
  return earliest;
}

TaskHandle TaskQueues::take_earliest_delayed() {
  constexpr std::size_t kLookAhead = 4;
  if (sorted_.size() > kLookAhead) {
    const Task& soon = slots_[sorted_[sorted_.size() - kLookAhead].handle.slot];
    __builtin_prefetch(&soon);
    __builtin_prefetch(&soon + 1);
  }
  const bool is_recent = is_earliest_recent();
  if (is_recent) std::pop_heap(recent_.begin(), recent_.end(), std::greater<>());
  std::vector<Delayed>& holder = is_recent ? recent_ : sorted_;
  const TaskHandle handle = holder.back().handle;
  holder.pop_back();
  return handle;
}

std::span<TaskSource> TaskQueues::runnable_sources() {
  std::size_t count = 0;
  for (std::uint32_t left = sources_in_use_; left != 0; left &= left - 1) {
    const auto source = static_cast<TaskSource>(std::countr_zero(left));
    if (!trimmed(source).empty()) runnable_[count++] = source;
  }
  const std::span sources(runnable_.data(), count);
  if (count > 1) {
    std::sort(sources.begin(), sources.end(), [this](TaskSource a, TaskSource b) {
      return queue_of(a).front().position < queue_of(b).front().position;
    });
  }
  return sources;
}

std::deque<TaskQueues::Queued>& TaskQueues::trimmed(TaskSource source) {
  std::deque<Queued>& queue = queue_of(source);
  while (!queue.empty() && !contains(queue.front().handle)) queue.pop_front();
  if (queue.empty()) sources_in_use_ &= ~(1U << static_cast<unsigned>(source));
  return queue;
}

bool TaskQueues::has_task(TaskSource source, std::uint64_t position) {
  const std::deque<Queued>& queue = trimmed(source);
  return !queue.empty() && queue.front().position < position;
}

Task TaskQueues::take(TaskSource source) {
  const TaskHandle handle = trimmed(source).front().handle;
  queue_of(source).pop_front();
  return remove(handle);
}

}  // namespace taskwheel::loop
