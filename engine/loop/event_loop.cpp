#include "engine/loop/event_loop.h"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <cassert>

#include "engine/loop/scoped_value.h"

namespace taskwheel::loop {

EventLoop::EventLoop() : EventLoop(Options{}) {}

EventLoop::EventLoop(Options options)
    : clock_(options.clock),
      policy_(std::move(options.policy)),
      chooser_(std::move(options.chooser)),
      observer_(options.observer),
      io_(std::make_unique<boost::asio::io_context>()) {}

EventLoop::~EventLoop() = default;

void EventLoop::run(std::optional<Time> until) {
  // Without work of its own, Asio would stop instead of sleeping.
  const auto guard = boost::asio::make_work_guard(*io_);
  io_->restart();
  while (!stopped() && run_one_turn(until.value_or(Time::max()))) {
  }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
bool EventLoop::run_one_turn(Time until) {
  // Completions and deadlines only queue tasks, so the order of scripts is settled here alone.
  if (is_kept_alive()) io_->poll();
  const Time now = clock_.now();
  if (now > until) return false;
  queue_due_tasks(now);

  const std::span<TaskSource> runnable = tasks_.runnable_sources();
  if (runnable.empty()) return wait_for_work(until);

  Task task = tasks_.take(policy_->select_task_source(*this, runnable));
  clock_.begin_task();
  run_work(task.id, task.steps);
  policy_->after_task(*this);
  return true;
}

void EventLoop::queue_due_tasks(Time now) {
  while (tasks_.next_deadline().value_or(Time::max()) <= now) enqueue(tasks_.take_earliest_delayed());
}

void EventLoop::run_work(WorkId id, Job& steps) {
  if (observer_) observer_->started(id);
  steps();
  if (observer_) observer_->finished(id);
}

/// Returns false if no more work can come by `until`.
bool EventLoop::wait_for_work(Time until) {
  const std::optional<Time> deadline = tasks_.next_deadline();
  if (!deadline && !is_kept_alive()) return false;

  const Time wake = std::min(deadline.value_or(until), until);
  if (wake == Time::max()) {
    io_->run_one();
  } else if (clock_.mode() == ClockMode::Real) {
    io_->run_one_for(wake - clock_.now());
  } else {
    clock_.jump_to(wake);
    return deadline == wake;
  }
  return true;
}

TaskHandle EventLoop::queue_task(TaskSource source, Job steps) {
  const TaskHandle task = tasks_.add(++last_id_, source, std::move(steps));
  enqueue(task);
  return task;
}

TaskHandle EventLoop::queue_task_at(TaskSource source, Time deadline, Job steps) {
  const TaskHandle task = tasks_.add(++last_id_, source, std::move(steps));
  tasks_.delay(task, deadline);
  if (observer_) observer_->task_scheduled(task.id, source, deadline);
  return task;
}

void EventLoop::enqueue(TaskHandle task) {
  tasks_.enqueue(task);
  if (observer_) observer_->task_queued(task.id, tasks_.source_of(task));
}

void EventLoop::cancel(TaskHandle task) {
  if (!tasks_.contains(task)) return;
  tasks_.remove(task);
  if (observer_) observer_->task_cancelled(task.id);
}

void EventLoop::queue_microtask(MicrotaskKind kind, Job steps) {
  microtasks_.emplace_back(Microtask{++last_id_, std::move(steps)});
  if (observer_) observer_->microtask_queued(last_id_, kind);
}

void EventLoop::perform_microtask_checkpoint() {
  if (performing_checkpoint_) return;
  const ScopedValue performing(performing_checkpoint_, true);
  // A deque's elements stay in place as more are added, so each runs where it lies.
  for (; !microtasks_.empty() && !stopped(); microtasks_.pop_front()) {
    run_work(microtasks_.front().id, microtasks_.front().steps);
  }
  if (checkpoint_end_steps_.empty()) return;
  for (Job& steps : std::exchange(checkpoint_end_steps_, {})) steps();
}

std::size_t EventLoop::choose(Choice choice, std::size_t count) {
  const std::size_t chosen = count > 1 && chooser_ ? chooser_(choice, count) : 0;
  assert(chosen < count);
  return chosen;
}

void EventLoop::post(TaskSource source, Job steps) {
  boost::asio::post(*io_, [this, source, steps = std::move(steps)]() mutable { queue_task(source, std::move(steps)); });
}

std::shared_ptr<void> EventLoop::keep_alive() {
  // Letting go wakes the loop, which may now be idle.
  return {keep_alive_.get(),
          [this, held = keep_alive_](void*) mutable { boost::asio::post(*io_, [held = std::move(held)] {}); }};
}

void EventLoop::stop() {
  stopped_ = true;
  io_->stop();
}

void EventLoop::discard_pending_work() {
  // Emptied before anything is destroyed, since a job's destructor may cancel another task.
  const TaskQueues tasks = std::exchange(tasks_, {});
  microtasks_.clear();
  checkpoint_end_steps_.clear();
}

}  // namespace taskwheel::loop
