#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "engine/loop/arrivals.h"
#include "engine/loop/choice.h"
#include "engine/loop/clock.h"
#include "engine/loop/host_policy.h"
#include "engine/loop/job.h"
#include "engine/loop/meter.h"
#include "engine/loop/observer.h"
#include "engine/loop/task_queues.h"

namespace boost::asio {
class io_context;
}

namespace taskwheel::loop {

class Mailbox;
class Supervisor;
class Timeline;

/// The scheduler that every host shares. Only `post` and `stop` may be called from other threads.
/// https://html.spec.whatwg.org/multipage/webappapis.html#event-loops
class EventLoop {
 public:
  struct Options {
    Clock clock{ClockMode::Virtual};
    std::unique_ptr<HostPolicy> policy = std::make_unique<HostPolicy>();
    Chooser chooser;               ///< If empty, every choice takes its usual answer.
    Observer* observer = nullptr;  ///< Must outlive the loop.
    /// For a worker's loop: the loop that is making it, which must outlive it. `clock` starts as a copy of its.
    EventLoop* parent = nullptr;
    /// For whoever calls `poll`: called on any thread when another has handed the loop something.
    std::function<void()> wake;
  };

  EventLoop();
  explicit EventLoop(Options options);
  ~EventLoop();

  Clock& clock() { return clock_; }
  /// Holds the limits, and says which one stopped the loop.
  Meter& meter() { return meter_; }
  /// The page time at which this loop was made: the zero of its performance.now().
  [[nodiscard]] Time time_origin() const { return time_origin_; }
  boost::asio::io_context& io_context() { return *io_; }
  /// Null unless the run is being watched.
  [[nodiscard]] Observer* observer() const { return observer_; }
  /// It must last for as long as the loop runs.
  void set_supervisor(Supervisor& supervisor) { supervisor_ = &supervisor; }

  TaskHandle queue_task(TaskSource source, Job steps);
  /// Queues the task between turns, once the clock has reached `deadline`.
  TaskHandle queue_task_at(TaskSource source, Time deadline, Job steps);
  /// Queues a task whose moment no standard fixes: at its usual time, unless the chooser says otherwise.
  TaskHandle queue_arrival(TaskSource source, const Arrival& arrival, Job steps);
  /// Keeps a task back until the policy calls `release`. `deadline` is for the observer.
  TaskHandle hold_task(TaskSource source, Time deadline, Job steps);
  /// Queues a task that is waiting.
  void release(TaskHandle task);
  /// Whether the task is pending, but not yet in its queue.
  [[nodiscard]] bool is_waiting(TaskHandle task) const { return tasks_.is_waiting(task); }
  [[nodiscard]] bool is_pending(TaskHandle task) const { return tasks_.contains(task); }
  void cancel(TaskHandle task);
  /// Moves a pending task to another source, where it keeps its age.
  void change_source(TaskHandle task, TaskSource source);
  /// When the next delayed task falls due.
  std::optional<Time> next_deadline() { return tasks_.next_deadline(); }

  // For policies. See TaskQueues.
  std::span<TaskSource> runnable_sources() { return tasks_.runnable_sources(); }
  [[nodiscard]] std::uint64_t position() const { return tasks_.position(); }
  bool has_task(TaskSource source, std::uint64_t before = UINT64_MAX) { return tasks_.has_task(source, before); }
  [[nodiscard]] std::optional<Time> next_timer_deadline() const { return tasks_.next_deadline(TaskSource::Timer); }

  void queue_microtask(MicrotaskKind kind, Job steps);
  /// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
  void perform_microtask_checkpoint();
  /// Runs the oldest job of process.nextTick, which a checkpoint leaves alone. Returns false if there is none.
  bool run_next_tick() { return run_next_microtask(next_ticks_); }
  [[nodiscard]] bool has_next_tick() const { return !next_ticks_.empty(); }
  /// Runs `steps` once, when the current or next checkpoint has emptied the queue.
  void at_end_of_checkpoint(Job steps) { checkpoint_end_steps_.push_back(std::move(steps)); }
  /// To be called when script is entered from the host. Outside a task, it counts as one for the clock and the limits.
  void prepare_to_run_script() {
    if (is_in_microtask_) return;
    has_begun_callback_ = true;
    if (is_in_task_) return;
    clock_.renew_free_computation();
    meter_.begin_task(std::nullopt, last_id_, last_id_);
  }
  /// To be called whenever a script or callback returns to an empty stack.
  void clean_up_after_running_script() { policy_->after_callback(*this); }

  /// Every choice that the standards leave open goes through here.
  std::size_t choose(Choice choice, std::size_t count);
  [[nodiscard]] bool has_chooser() const { return static_cast<bool>(chooser_); }
  /// Lets the chooser queue an arrival ahead of its time. Gives its source.
  std::optional<TaskSource> offer_arrival();
  /// Lets the chooser move the virtual clock on to `time`, if that is at most `longest` away. Returns whether it did.
  bool offer_pause(Time time, Duration longest);
  /// Whether a worker has shared this loop's virtual time.
  [[nodiscard]] bool has_timeline() const { return timeline_ != nullptr; }

  /// Queues a task from any thread. Someone must hold `keep_alive()`, or the loop may end first.
  void post(TaskSource source, Job steps);
  /// While the result lives, an idle loop waits for `post` instead of ending.
  [[nodiscard]] std::shared_ptr<void> keep_alive();
  [[nodiscard]] bool is_kept_alive() const { return keep_alive_.use_count() > 1; }
  /// As `keep_alive`, for real I/O in flight: the virtual clock does not jump past it either.
  [[nodiscard]] std::shared_ptr<void> await_io();
  /// How the loops of a page and its workers queue tasks on this one.
  const std::shared_ptr<Mailbox>& mailbox();

  /// Lets the other loops reach this one's virtual time, before a worker does something that they can see.
  void catch_up();

  /// Runs until nothing is left to do, the loop is stopped or closed, or the clock passes `until`.
  /// A worker's loop outlasts its work, and its parent's waits for it to be idle too.
  void run(std::optional<Time> until = std::nullopt);

  /// Takes one turn without waiting, for a program with a loop of its own. Gives when the next is due, or nothing if
  /// only `wake` can tell.
  std::optional<Time> poll();

  /// Ends the run once the running task and its microtasks are over.
  void close() { is_closing_ = true; }

  /// Ends the run for good, as soon as the running task or microtask returns. Scripts are interrupted.
  void stop();
  [[nodiscard]] bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  /// For the script engine to call as a script starts and after each fixed amount of its work. Returns whether the
  /// script must stop.
  bool poll_interrupt();

  /// Drops all tasks and microtasks, for when what they refer to is about to go.
  void discard_pending_work();

 private:
  friend class Mailbox;
  friend class Meter;
  friend class Timeline;

  struct Microtask {
    WorkId id;
    Job steps;
  };

  bool run_one_turn();
  void queue_due_tasks(Time now);
  void run_work(WorkId id, Job& steps);
  bool run_next_microtask(std::deque<Microtask>& queue);
  bool wait_for_work();
  void wait_for_io(Time wake);
  Time next_work_time();
  void stop_page();
  void hand_in(Job handler);
  void receive(EventLoop& sender, TaskSource source, Job steps);
  [[nodiscard]] bool is_worker() const { return root_ != this; }
  [[nodiscard]] bool is_awaiting_io() const { return !io_in_flight_.expired(); }

  Clock clock_;
  Meter meter_;
  Time time_origin_{};
  Time until_ = Time::max();
  std::unique_ptr<HostPolicy> policy_;
  Chooser chooser_;
  Observer* observer_;
  Supervisor* supervisor_ = nullptr;
  std::function<void()> wake_;
  std::unique_ptr<boost::asio::io_context> io_;
  std::shared_ptr<bool> keep_alive_ = std::make_shared<bool>();
  std::weak_ptr<void> io_in_flight_;
  std::chrono::steady_clock::time_point io_grace_end_;
  EventLoop* root_ = this;              ///< The page's loop.
  std::shared_ptr<Timeline> timeline_;  ///< Under the virtual clock, once there is a worker.
  std::shared_ptr<void> busy_;          ///< Under the real clock, keeps the root alive while this worker has work.
  std::shared_ptr<Mailbox> mailbox_;
  TaskQueues tasks_;
  Arrivals arrivals_;
  std::deque<Microtask> microtasks_;
  std::deque<Microtask> next_ticks_;
  std::vector<Job> checkpoint_end_steps_;
  WorkId last_id_ = 0;
  bool performing_checkpoint_ = false;
  bool is_in_task_ = false;
  bool is_in_microtask_ = false;
  bool has_begun_callback_ = false;  ///< Since the last `poll_interrupt`.
  bool is_polling_ = false;
  bool is_closing_ = false;
  std::atomic<bool> stopped_ = false;
};

}  // namespace taskwheel::loop
