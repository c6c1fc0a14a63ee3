#include "cli/open/pacer.h"

#include <algorithm>
#include <utility>

namespace taskwheel::cli {
namespace {

/// Long enough to read one line.
constexpr std::chrono::milliseconds kSlowMotionBeat{800};

}  // namespace

void Pacer::set_pace(Pace pace) {
  const std::scoped_lock lock(mutex_);
  pace_ = pace;
  // The step is under way from now on, though the page's thread has yet to wake.
  is_held_ = is_held_ && pace == Pace::Pause;
  changed_.notify_all();
  on_change_();
}

Pace Pacer::pace() const {
  const std::scoped_lock lock(mutex_);
  return pace_;
}

bool Pacer::is_paused() const {
  const std::scoped_lock lock(mutex_);
  return is_held_ && pace_ == Pace::Pause;
}

void Pacer::nudge() {
  const std::scoped_lock lock(mutex_);
  is_nudged_ = true;
  changed_.notify_all();
}

void Pacer::release() {
  const std::scoped_lock lock(mutex_);
  is_released_ = true;
  is_held_ = false;
  changed_.notify_all();
}

void Pacer::begin_run() {
  const std::scoped_lock lock(mutex_);
  is_released_ = is_nudged_ = has_progressed_ = false;
  real_mark_ = std::chrono::steady_clock::now();
  virtual_mark_ = {};
}

bool Pacer::ends_step(Stop stop) const {
  if (pace_ < Pace::ToEvent) return false;
  // A step that starts on an idle loop lasts until something has run.
  if (stop == Stop::Idle) return has_progressed_;
  return stop >= (pace_ == Pace::ToEvent ? Stop::Event : pace_ == Pace::ToMicrotask ? Stop::Microtask : Stop::Task);
}

void Pacer::reach(Stop stop, loop::Clock& clock) {
  std::unique_lock lock(mutex_);
  if (is_released_) return;
  if (ends_step(stop)) pace_ = Pace::Pause;
  if (stop == Stop::Idle) has_progressed_ = false;
  if (pace_ == Pace::Pause || (pace_ == Pace::Slow && stop >= Stop::Event)) hold(lock, clock);
}

void Pacer::hold(std::unique_lock<std::mutex>& lock, loop::Clock& clock) {
  const loop::Clock::Pause pause(clock);
  const RealTime start = std::chrono::steady_clock::now();
  changed_.wait_for(lock, kSlowMotionBeat, [this] { return pace_ != Pace::Slow || is_released_; });
  while (pace_ == Pace::Pause && !is_released_) {
    if (!std::exchange(is_held_, true)) on_change_();
    changed_.wait(lock);
  }
  real_mark_ += std::chrono::steady_clock::now() - start;
}

loop::Time Pacer::pass_time(loop::Time wake, loop::Clock& clock) {
  std::unique_lock lock(mutex_);
  const auto is_interrupted = [this] { return pace_ == Pace::Pause || is_nudged_ || is_released_; };
  while (changed_.wait_until(lock, real_mark_ + (wake - virtual_mark_), is_interrupted) && pace_ == Pace::Pause &&
         !is_released_) {
    hold(lock, clock);
  }
  const RealTime now = std::chrono::steady_clock::now();
  const auto passed = std::chrono::duration_cast<loop::Duration>(now - std::exchange(real_mark_, now));
  is_nudged_ = false;
  return virtual_mark_ = std::min(wake, std::max(clock.now(), virtual_mark_ + passed));
}

}  // namespace taskwheel::cli
