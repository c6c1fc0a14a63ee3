#include "engine/loop/event_loop.h"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <cassert>

#include "engine/loop/mailbox.h"
#include "engine/loop/scoped_value.h"
#include "engine/loop/supervisor.h"
#include "engine/loop/timeline.h"

namespace taskwheel::loop {
namespace {

/// For this long a request takes no virtual time, so that a quick server gives the same order in every run.
constexpr std::chrono::seconds kIoGrace{1};
/// The virtual time that a worker takes to begin a task's callback, and by which a long task is slowed at each poll.
/// A loop that waits for I/O gets at most this far ahead of the others.
constexpr std::chrono::milliseconds kTimeSlice{1};

}  // namespace

EventLoop::EventLoop() : EventLoop(Options{}) {}

EventLoop::EventLoop(Options options)
    : clock_(options.parent ? options.parent->clock_ : options.clock),
      meter_(*this, options.parent ? &options.parent->meter_ : nullptr),
      policy_(std::move(options.policy)),
      chooser_(std::move(options.chooser)),
      observer_(options.observer),
      wake_(std::move(options.wake)),
      io_(std::make_unique<boost::asio::io_context>()) {
  if (!options.parent) return;
  root_ = options.parent->root_;
  time_origin_ = clock_.now();
  if (clock_.mode() == ClockMode::Real) {
    busy_ = root_->keep_alive();
  } else {
    if (!root_->timeline_) root_->timeline_ = std::make_shared<Timeline>(*root_);
    timeline_ = root_->timeline_;
    timeline_->add(*this);
    if (root_->chooser_) chooser_ = std::ref(root_->chooser_);
  }
}

EventLoop::~EventLoop() {
  if (is_worker()) stop();
  if (!mailbox_) return;
  mailbox_->close();
  // What is still on its way holds a `keep_alive`, which must not be let go of inside Asio's destructor.
  io_->restart();
  boost::system::error_code ignored;
  io_->poll(ignored);
}

void EventLoop::run(std::optional<Time> until) {
  if (timeline_) timeline_->await_turn(*this);
  until_ = until.value_or(Time::max());
  // Without work of its own, Asio would stop instead of sleeping.
  const auto guard = boost::asio::make_work_guard(*io_);
  io_->restart();
  const Meter::Run metered(meter_, !until && clock_.mode() == ClockMode::Virtual);
  try {
    while (!is_closing_ && run_one_turn()) {
    }
  } catch (const std::bad_alloc&) {
    meter_.stop_for_refused_memory();
  } catch (const LimitReached&) {
    assert(stopped());
  }
}

std::optional<Time> EventLoop::poll() {
  const ScopedValue polling(is_polling_, true);
  meter_.resume();
  io_->restart();
  if (run_one_turn()) return clock_.now();
  return clock_.mode() == ClockMode::Real ? policy_->next_deadline(*this) : std::nullopt;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
bool EventLoop::run_one_turn() {
  if (timeline_) timeline_->give_way(*this);
  if (stopped()) return false;
  // Completions and deadlines only queue tasks, so the order of scripts is settled here alone.
  if (is_kept_alive() || busy_) io_->poll();
  const Time now = clock_.now();
  if (now > until_) return false;
  queue_due_tasks(now);

  const std::optional<TaskSource> source = policy_->next_task_source(*this);
  if (!source) return wait_for_work();

  Task task = tasks_.take(*source);
  const ScopedValue in_task(is_in_task_, true);
  clock_.begin_task();
  meter_.begin_task(task.source, task.id, last_id_);
  run_work(task.id, task.steps);
  policy_->after_task(*this);
  return true;
}

void EventLoop::queue_due_tasks(Time now) {
  while (tasks_.next_deadline().value_or(Time::max()) <= now) release(tasks_.take_earliest_delayed());
}

void EventLoop::run_work(WorkId id, Job& steps) {
  if (observer_) observer_->started(id);
  steps();
  if (observer_) observer_->finished(id);
}

/// Returns false if no more work can come in time.
bool EventLoop::wait_for_work() {
  const std::optional<Time> deadline = policy_->next_deadline(*this);
  if (!deadline && !is_kept_alive()) {
    if (!is_worker()) return false;
    busy_.reset();
  }

  if (supervisor_) supervisor_->will_wait();
  const Time wake = std::min(deadline.value_or(until_), until_);
  if (is_polling_ && (clock_.mode() == ClockMode::Real || is_awaiting_io() || !deadline)) return false;
  if (clock_.mode() == ClockMode::Virtual && is_awaiting_io()) {
    wait_for_io(wake);
    return deadline == wake || clock_.now() < until_;
  }
  if (wake == Time::max()) {
    io_->run_one();
  } else if (clock_.mode() == ClockMode::Real) {
    io_->run_one_for(wake - clock_.now());
  } else {
    const Time reached = supervisor_ ? supervisor_->pace(wake) : wake;
    clock_.jump_to(reached);
    return reached < wake || deadline == wake;
  }
  meter_.resume();
  return true;
}

/// Moves the virtual clock only after waiting as long in earnest, so that a page can time out a slow server.
void EventLoop::wait_for_io(Time wake) {
  if (timeline_) wake = std::min(wake - kTimeSlice, timeline_->earliest_besides(*this)) + kTimeSlice;
  if (wake == Time::max()) {
    io_->run_one();
  } else if (io_->run_one_until(std::max(io_grace_end_, std::chrono::steady_clock::now() + (wake - clock_.now()))) ==
             0) {
    clock_.jump_to(wake);
  }
}

/// When this loop would next like to run, for the timeline.
Time EventLoop::next_work_time() {
  if (stopped()) return Time::min();
  const Time now = clock_.now();
  if (is_in_task_ || !tasks_.runnable_sources().empty()) return now;
  const Time wake = is_awaiting_io() ? now + Duration(1) : until_;
  return std::max(now, std::min(tasks_.next_deadline().value_or(wake), wake));
}

TaskHandle EventLoop::queue_task(TaskSource source, Job steps) {
  const TaskHandle task = tasks_.add(++last_id_, source, std::move(steps));
  release(task);
  return task;
}

TaskHandle EventLoop::queue_task_at(TaskSource source, Time deadline, Job steps) {
  const TaskHandle task = hold_task(source, deadline, std::move(steps));
  tasks_.delay(task, deadline);
  return task;
}

TaskHandle EventLoop::queue_arrival(TaskSource source, const Arrival& arrival, Job steps) {
  const TaskHandle task = tasks_.add(++last_id_, source, std::move(steps));
  if (const std::optional<Time> deadline = chooser_ ? arrivals_.add(*this, task, arrival) : arrival.usual) {
    tasks_.delay(task, *deadline);
    if (observer_) observer_->task_scheduled(task.id, source, *deadline);
  } else {
    release(task);
  }
  return task;
}

TaskHandle EventLoop::hold_task(TaskSource source, Time deadline, Job steps) {
  const TaskHandle task = tasks_.add(++last_id_, source, std::move(steps));
  if (observer_) observer_->task_scheduled(task.id, source, deadline);
  return task;
}

void EventLoop::release(TaskHandle task) {
  tasks_.enqueue(task);
  if (observer_) observer_->task_queued(task.id, tasks_.source_of(task));
}

void EventLoop::cancel(TaskHandle task) {
  if (!tasks_.contains(task)) return;
  tasks_.remove(task);
  if (observer_) observer_->task_cancelled(task.id);
}

void EventLoop::change_source(TaskHandle task, TaskSource source) {
  if (!tasks_.contains(task)) return;
  tasks_.change_source(task, source);
  if (observer_ && !is_waiting(task)) observer_->task_queued(task.id, source);
}

void EventLoop::queue_microtask(MicrotaskKind kind, Job steps) {
  (kind == MicrotaskKind::NextTick ? next_ticks_ : microtasks_).emplace_back(Microtask{++last_id_, std::move(steps)});
  if (observer_) observer_->microtask_queued(last_id_, kind);
}

bool EventLoop::run_next_microtask(std::deque<Microtask>& queue) {
  if (queue.empty() || stopped()) return false;
  const ScopedValue in_microtask(is_in_microtask_, true);
  clock_.compute(costs::kMicrotask);
  meter_.begin_microtask(&queue == &next_ticks_);
  // A deque's elements stay in place as more are added, so each runs where it lies.
  run_work(queue.front().id, queue.front().steps);
  queue.pop_front();
  return true;
}

void EventLoop::perform_microtask_checkpoint() {
  if (performing_checkpoint_) return;
  const ScopedValue performing(performing_checkpoint_, true);
  while (run_next_microtask(microtasks_)) {
  }
  if (checkpoint_end_steps_.empty()) return;
  for (Job& steps : std::exchange(checkpoint_end_steps_, {})) steps();
}

std::size_t EventLoop::choose(Choice choice, std::size_t count) {
  const std::size_t chosen = count > 1 && chooser_ ? chooser_(choice, count) : 0;
  assert(chosen < count);
  return chosen;
}

std::optional<TaskSource> EventLoop::offer_arrival() {
  if (arrivals_.empty()) return std::nullopt;
  const std::vector<TaskHandle> admitted = arrivals_.admit(*this);
  for (const TaskHandle task : admitted) release(task);
  return admitted.empty() ? std::nullopt : std::optional(tasks_.source_of(admitted.front()));
}

bool EventLoop::offer_pause(Time time, Duration longest) {
  const Duration pause = time - clock_.now();
  if (clock_.mode() == ClockMode::Real || pause <= Duration::zero() || pause > longest || time > until_) return false;
  if (choose(Choice::Pause, 2) == 0) return false;
  clock_.advance(pause);
  queue_due_tasks(time);
  return true;
}

/// Runs `handler` at the start of a turn. Any thread may call this.
void EventLoop::hand_in(Job handler) {
  boost::asio::post(*io_, std::move(handler));
  if (wake_) wake_();
}

void EventLoop::post(TaskSource source, Job steps) {
  hand_in([this, source, steps = std::move(steps)]() mutable { queue_task(source, std::move(steps)); });
}

std::shared_ptr<void> EventLoop::keep_alive() {
  // Letting go wakes the loop, which may now be idle.
  return {keep_alive_.get(), [this, held = keep_alive_](void*) mutable { hand_in([held = std::move(held)] {}); }};
}

std::shared_ptr<void> EventLoop::await_io() {
  std::shared_ptr<void> token = io_in_flight_.lock();
  if (!token) {
    io_in_flight_ = token = std::make_shared<std::shared_ptr<void>>(keep_alive());
    io_grace_end_ = std::chrono::steady_clock::now() + kIoGrace;
  }
  return token;
}

const std::shared_ptr<Mailbox>& EventLoop::mailbox() {
  if (!mailbox_) mailbox_ = std::make_shared<Mailbox>(*this);
  return mailbox_;
}

void EventLoop::receive(EventLoop& sender, TaskSource source, Job steps) {
  if (&sender == this) {
    queue_task(source, std::move(steps));
  } else if (timeline_) {
    queue_arrival(source, {.lane = &sender, .usual = sender.clock_.now()}, std::move(steps));
  } else {
    // The page must not end while a task is on its way, nor until its receiver is idle again.
    hand_in([this, source, steps = std::move(steps), token = root_->keep_alive()]() mutable {
      if (is_worker() && !busy_) busy_ = std::move(token);
      queue_task(source, std::move(steps));
    });
  }
}

void EventLoop::stop() {
  stopped_ = true;
  io_->stop();
  if (is_worker() && timeline_) timeline_->remove(*this);
}

void EventLoop::stop_page() {
  // Behind what the worker has logged.
  if (is_worker()) root_->mailbox_->send(*this, TaskSource::Worker, [root = root_] { root->stop(); });
  stop();
}

bool EventLoop::poll_interrupt() {
  if (supervisor_) supervisor_->script_goes_on();
  if (is_worker() && timeline_ && !stopped()) {
    // We compute slower than page time passes. So that the page gets to end a worker that computes for ever before the
    // limit does, one that has gone on for long slows down.
    if (std::exchange(has_begun_callback_, false) || meter_.is_task_long()) clock_.advance(kTimeSlice);
    catch_up();
  }
  return stopped();
}

void EventLoop::catch_up() {
  if (is_worker() && timeline_) timeline_->give_way(*this);
}

void EventLoop::discard_pending_work() {
  // Emptied before anything is destroyed, since a job's destructor may cancel another task.
  const TaskQueues tasks = std::exchange(tasks_, {});
  microtasks_.clear();
  next_ticks_.clear();
  checkpoint_end_steps_.clear();
}

}  // namespace taskwheel::loop
