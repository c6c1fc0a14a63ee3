// Pausing, stepping and slow motion: each is the page's thread waiting in the middle of the real run.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "engine/loop/clock.h"

namespace taskwheel::cli {

/// Where a run can be held. From `Event` on, each is also one of those before it.
enum class Stop : std::uint8_t {
  InScript,  ///< Somewhere in a script that has gone on for long.
  Idle,
  Event,      ///< The user's code has done something that a view shows.
  Microtask,  ///< The start of one, or of another callback of the same task.
  Task,
};

enum class Pace : std::uint8_t { Run, Slow, Pause, ToEvent, ToMicrotask, ToTask };

/// The window's thread sets the pace, and the page's keeps to it.
class Pacer {
 public:
  /// `on_change` is called, on either thread, when `pace` or `is_paused` has another answer.
  Pacer(Pace pace, std::function<void()> on_change) : pace_(pace), on_change_(std::move(on_change)) {}

  void set_pace(Pace pace);
  [[nodiscard]] Pace pace() const;
  /// Whether the page has reached a stop and is waiting there for the user.
  [[nodiscard]] bool is_paused() const;
  /// Ends a wait in `pass_time`.
  void nudge();
  /// Holds nothing back until the next `begin_run`.
  void release();

  // For the page's thread. The clock stands still for as long as the page is held.
  void begin_run();
  void note_progress() { has_progressed_ = true; }
  void reach(Stop stop, loop::Clock& clock);
  /// Waits until real time has kept up with a virtual clock that goes on to `wake`. Gives the page time reached.
  loop::Time pass_time(loop::Time wake, loop::Clock& clock);

 private:
  using RealTime = std::chrono::steady_clock::time_point;

  [[nodiscard]] bool ends_step(Stop stop) const;
  void hold(std::unique_lock<std::mutex>& lock, loop::Clock& clock);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Pace pace_;
  std::function<void()> on_change_;
  bool is_held_ = false;
  bool is_nudged_ = false;
  bool is_released_ = false;
  // The page's thread alone uses these.
  bool has_progressed_ = false;  ///< Since the loop was last idle.
  RealTime real_mark_;
  loop::Time virtual_mark_{};
};

}  // namespace taskwheel::cli
