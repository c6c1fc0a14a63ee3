#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>

#include "engine/loop/costs.h"

namespace taskwheel::loop {

using Duration = std::chrono::microseconds;
/// Page time: how long since the clock started.
using Time = Duration;

inline double to_milliseconds(Duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }
inline Duration from_milliseconds(double count) {
  return std::chrono::round<Duration>(std::chrono::duration<double, std::milli>(count));
}

enum class ClockMode : std::uint8_t { Virtual, Real };

/// The one clock behind timers, frames, Date, performance.now() and event stamps.
class Clock {
 public:
  /// 2025-01-01T00:00:00Z, where a virtual clock starts unless told otherwise.
  static constexpr Duration kDefaultOrigin = std::chrono::seconds(1'735'689'600);

  /// `origin` is the date at page time zero, counted from the Unix epoch.
  explicit Clock(ClockMode mode, Duration origin = kDefaultOrigin);

  [[nodiscard]] ClockMode mode() const { return mode_; }
  [[nodiscard]] Duration origin() const { return origin_; }

  /// The time, for our own use: looking does not move it.
  [[nodiscard]] Time now() const { return mode_ == ClockMode::Virtual ? virtual_now_ + time_computing() : elapsed(); }

  /// The time, for a script. Virtual time moves with each reading, so that a busy-wait ends.
  Time read();

  /// Accounts for the start of a task.
  void begin_task();

  /// Accounts for computation, by the figures in costs.h.
  void compute(std::int64_t nanoseconds) { computed_ += nanoseconds; }
  /// What `compute` adds to, for an interpreter that cannot afford a call.
  [[nodiscard]] std::int64_t& computed() { return computed_; }
  /// From here on, as much computation is free again as at the start of a task.
  void renew_free_computation();

  /// Accounts for other work that takes virtual time.
  void advance(Duration duration) { virtual_now_ += duration; }

  /// Skips virtual time in which nothing would happen.
  void jump_to(Time time);

  /// Real time stands still while this lives. A copy of the clock, such as a worker's, blocks when it is next read,
  /// so the thread that pauses must read neither.
  class Pause {
   public:
    explicit Pause(Clock& clock);
    Pause(const Pause&) = delete;
    ~Pause();

   private:
    Clock& clock_;
    std::chrono::steady_clock::time_point since_;
  };

 private:
  struct Start;

  [[nodiscard]] Time elapsed() const;
  [[nodiscard]] Duration time_computing() const {
    return Duration(std::max<std::int64_t>(computed_ - costs::kFreeInEachTask, 0) / 1000);
  }

  ClockMode mode_;
  Duration origin_;
  std::shared_ptr<Start> start_;
  Time virtual_now_{};         ///< Without the running task's computation.
  std::int64_t computed_ = 0;  ///< The nanoseconds of that computation.
  std::int64_t reads_in_task_ = 0;
  std::int64_t tasks_since_jump_ = 0;
};

}  // namespace taskwheel::loop
