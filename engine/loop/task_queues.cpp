#include "engine/loop/task_queues.h"

#include <algorithm>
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
  queue_of(source_of(handle)).push_back({handle, next_position_++});
}

void TaskQueues::delay(TaskHandle handle, Time deadline) {
  // A page that keeps cancelling distant timers would otherwise pile up their handles.
  if (delayed_.size() > 2 * slots_.size() + 64) {
    std::erase_if(delayed_, [this](const Delayed& entry) { return !contains(entry.handle); });
    std::make_heap(delayed_.begin(), delayed_.end(), std::greater<>());
  }
  delayed_.push_back({deadline, handle});
  std::push_heap(delayed_.begin(), delayed_.end(), std::greater<>());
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
  std::deque<Queued>& to = queue_of(source);
  to.insert(std::ranges::upper_bound(to, entry.position, {}, &Queued::position), entry);
}

std::optional<Time> TaskQueues::next_deadline() {
  while (!delayed_.empty() && !is_waiting(delayed_.front().handle)) take_earliest_delayed();
  return delayed_.empty() ? std::nullopt : std::optional(delayed_.front().deadline);
}

std::optional<Time> TaskQueues::next_deadline(TaskSource source) const {
  std::optional<Time> earliest;
  for (const auto& [deadline, handle] : delayed_) {
    if (is_waiting(handle) && source_of(handle) == source) earliest = std::min(deadline, earliest.value_or(deadline));
  }
  return earliest;
}

TaskHandle TaskQueues::take_earliest_delayed() {
  std::pop_heap(delayed_.begin(), delayed_.end(), std::greater<>());
  const TaskHandle handle = delayed_.back().handle;
  delayed_.pop_back();
  return handle;
}

std::span<TaskSource> TaskQueues::runnable_sources() {
  std::size_t count = 0;
  for (auto& queue : queues_) {
    if (!trim(queue).empty()) runnable_[count++] = source_of(queue.front().handle);
  }
  const std::span sources(runnable_.data(), count);
  if (count > 1) {
    std::sort(sources.begin(), sources.end(), [this](TaskSource a, TaskSource b) {
      return queue_of(a).front().position < queue_of(b).front().position;
    });
  }
  return sources;
}

std::deque<TaskQueues::Queued>& TaskQueues::trim(std::deque<Queued>& queue) const {
  while (!queue.empty() && !contains(queue.front().handle)) queue.pop_front();
  return queue;
}

bool TaskQueues::has_task(TaskSource source, std::uint64_t position) {
  const std::deque<Queued>& queue = trim(queue_of(source));
  return !queue.empty() && queue.front().position < position;
}

Task TaskQueues::take(TaskSource source) {
  const TaskHandle handle = trim(queue_of(source)).front().handle;
  queue_of(source).pop_front();
  return remove(handle);
}

}  // namespace taskwheel::loop
