#include "engine/loop/clock.h"

#include <algorithm>
#include <mutex>

namespace taskwheel::loop {
namespace {

// A few readings cost microseconds; a task that keeps reading soon moves a millisecond each time,
// which is also the most by which a busy-wait can overshoot. The least step exceeds the resolution of
// timestamps, so that a timer never seems early to a script that read the clock before setting it.
constexpr Duration kSmallestReadStep{10};
constexpr Duration kLargestReadStep{1000};
constexpr std::int64_t kReadsPerMicrosecondOfStep = 4;

// Tasks take no time, until so many run back to back that they may be spinning in wait for a timer.
constexpr std::int64_t kFreeTasks = 1000;
constexpr Duration kTaskCost{10};

}  // namespace

struct Clock::Start {
  std::mutex mutex;
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

Clock::Clock(ClockMode mode, Duration origin) : mode_(mode), origin_(origin), start_(std::make_shared<Start>()) {}

Clock::Pause::Pause(Clock& clock) : clock_(clock) {
  clock.start_->mutex.lock();
  since_ = std::chrono::steady_clock::now();
}

Clock::Pause::~Pause() {
  clock_.start_->time += std::chrono::steady_clock::now() - since_;
  clock_.start_->mutex.unlock();
}

Time Clock::read() {
  const Time time = now();
  virtual_now_ +=
      std::clamp(Duration(++reads_in_task_ / kReadsPerMicrosecondOfStep), kSmallestReadStep, kLargestReadStep);
  return time;
}

void Clock::renew_free_computation() {
  virtual_now_ += time_computing();
  computed_ = 0;
}

void Clock::begin_task() {
  renew_free_computation();
  reads_in_task_ = 0;
  if (++tasks_since_jump_ > kFreeTasks) virtual_now_ += kTaskCost;
}

void Clock::jump_to(Time time) {
  renew_free_computation();
  virtual_now_ = std::max(virtual_now_, time);
  tasks_since_jump_ = 0;
}

Time Clock::elapsed() const {
  const std::scoped_lock lock(start_->mutex);
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start_->time);
}

}  // namespace taskwheel::loop
