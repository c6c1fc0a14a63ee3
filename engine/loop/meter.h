#pragma once

#include <chrono>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>

#include "engine/loop/limits.h"
#include "engine/loop/task.h"

namespace taskwheel::loop {

class EventLoop;

/// Adds up what one loop's scripts use, and stops the page when they pass its limits.
///
/// Only the thread's processor time and the memory in use stop a page. Work is also counted in steps, each of which
/// takes us very roughly a nanosecond, to know when it is worth looking at those.
class Meter {
 public:
  /// The script heap is counted exactly. This leaves as much again for nodes' text, layout, queues and workers.
  static constexpr double kProcessGrowthFactor = 2;

  /// How often any meter has looked at the processor time. It stands still during work that does not report. A signal
  /// handler may call this.
  static std::uint64_t measurements_in_process();
  /// The most bytes that the process has had in memory. A signal handler may call this too.
  static std::int64_t peak_of_process();

  /// A worker's meter shares the account of its `parent`.
  Meter(EventLoop& loop, const Meter* parent);

  [[nodiscard]] const Limits& limits() const;
  /// Call before the page has workers.
  void set_limits(const Limits& limits);
  /// What stopped the page, if a limit did. Call on the page's thread.
  [[nodiscard]] std::optional<Runaway> runaway() const;

  void charge(std::int64_t steps) {
    used_.steps += steps;
    if (used_.steps >= next_review_) review();
  }
  /// Counts one line for the user. Returns false if it is not to be shown, since the run is over.
  bool charge_output(std::size_t bytes);
  /// For after work whose cost is unknown. Takes a few nanoseconds.
  void check_clock() {
    if (coarse_now() >= next_measurement_) measure();
  }
  /// The same as `check_clock`, for native work that is not run by the script engine. Throws LimitReached.
  void check_limits() {
    check_clock();
    if (is_stopping_) throw LimitReached();
  }
  /// Whether the running task has had about a quarter of the time that it may take. The answer repeats from run to run.
  [[nodiscard]] bool is_task_long() const;

  void stop_for_memory() { stop(diagnose(Runaway::Kind::Memory)); }
  void stop_for_refused_memory() { stop(diagnose_refusal()); }
  /// Stops a little later, so that a script can show where it is.
  void overdraw_memory();
  /// Whether a limit has been passed. Scripts then run a little further, to show where they spend their time.
  [[nodiscard]] bool is_overdrawn() const { return overdraft_.has_value(); }
  /// Asked, as the page is stopped, where the script is.
  std::function<Runaway::Place(Runaway::Kind)> locate;

  // The nested spans of work, the innermost of which that used much of a limit takes the blame.

  /// Lasts while the loop runs. With `is_bounded`, the run as a whole is limited and not only each task.
  class Run {
   public:
    Run(Meter& meter, bool is_bounded);
    Run(const Run&) = delete;
    ~Run();

   private:
    Meter& meter_;
  };
  /// The loop has slept or been left, so what the process did meanwhile is not the page's doing.
  void resume() { first_resident_ = peak_before_run_ = std::nullopt; }
  /// `newest` is the latest work that has been made. Without a source, the host has entered script directly.
  void begin_task(std::optional<TaskSource> source, WorkId task, WorkId newest);
  void begin_microtask(bool is_next_tick) {
    constexpr std::int64_t kMicrotaskSteps = 100;
    job_start_ = used_;
    was_next_tick_ = is_next_tick;
    ++microtasks_in_task_;
    charge(kMicrotaskSteps);
  }
  /// Lasts while native work of a kind that can take the blame runs: a regular expression, or rendering.
  class Operation {
   public:
    Operation(Meter& meter, Runaway::Kind kind) : meter_(meter) { meter.operation_ = {kind, meter.used_}; }
    Operation(const Operation&) = delete;
    ~Operation() { meter_.operation_.reset(); }

   private:
    Meter& meter_;
  };

  /// Does what the user asked for once the run is over, such as a picture, with as much time as a task may have. Gives
  /// the limit that ended it, if one did.
  std::optional<Runaway> run_afterwards(const std::function<void()>& work);

 private:
  struct Account;

  struct Usage {
    std::int64_t steps = 0;
    std::int64_t cpu_nanoseconds = 0;
    std::int64_t output_bytes = 0;
    std::int64_t measurements = 0;

    friend Usage operator-(const Usage& a, const Usage& b) {
      return {a.steps - b.steps, a.cpu_nanoseconds - b.cpu_nanoseconds, a.output_bytes - b.output_bytes};
    }
  };

  struct RunningOperation {
    Runaway::Kind kind;
    Usage start;
  };

  struct Overdraft {
    Runaway runaway;
    Usage start;
  };

  static std::chrono::nanoseconds read_clock(clockid_t clock) {
    timespec time;
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }
  static std::chrono::nanoseconds coarse_now() { return read_clock(CLOCK_MONOTONIC_COARSE); }

  void review();
  void measure();
  void book();
  Usage limited_usage();
  [[nodiscard]] double share_of_time(const Usage& usage) const;
  [[nodiscard]] Runaway::Kind blame_work() const;
  [[nodiscard]] Runaway diagnose(Runaway::Kind kind) const;
  [[nodiscard]] Runaway diagnose_refusal() const;
  void stop(Runaway runaway);

  EventLoop& loop_;
  std::shared_ptr<Account> account_;
  bool is_worker_;
  Usage used_;
  Usage booked_;  ///< How much of `used_` is in the account.
  Usage task_start_;
  Usage job_start_;
  std::optional<RunningOperation> operation_;
  std::optional<TaskSource> latest_source_;
  bool was_next_tick_ = false;
  std::int64_t microtasks_in_task_ = 0;
  /// What start-up has queued is finite however much it is, so its work counts only against each task's limit.
  WorkId last_of_start_up_ = 0;
  bool is_from_start_up_ = false;
  bool is_stopping_ = false;
  bool is_afterwards_ = false;
  std::int64_t next_review_ = 0;
  std::chrono::nanoseconds next_measurement_;
  std::optional<std::chrono::nanoseconds> latest_cpu_;
  std::optional<std::int64_t> first_resident_;
  std::optional<std::int64_t> peak_before_run_;
  std::optional<Overdraft> overdraft_;
};

}  // namespace taskwheel::loop
