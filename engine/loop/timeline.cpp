#include "engine/loop/timeline.h"

#include <algorithm>

#include "engine/loop/event_loop.h"

namespace taskwheel::loop {

void Timeline::add(EventLoop& loop) {
  const std::scoped_lock lock(mutex_);
  loops_.push_back(&loop);
}

void Timeline::remove(EventLoop& loop) {
  const std::scoped_lock lock(mutex_);
  std::erase(loops_, &loop);
  if (running_ == &loop) hand_over();
  wake(loop);
}

void Timeline::await_turn(const EventLoop& loop) {
  std::unique_lock lock(mutex_);
  std::condition_variable woken;
  sleepers_[&loop] = &woken;
  woken.wait(lock, [&] { return running_ == &loop || std::ranges::find(loops_, &loop) == loops_.end(); });
  sleepers_.erase(&loop);
}

void Timeline::give_way(const EventLoop& loop) {
  {
    const std::scoped_lock lock(mutex_);
    if (running_ != &loop) return;
    hand_over();
    if (running_ == &loop) return;
  }
  await_turn(loop);
}

Time Timeline::earliest_besides(const EventLoop& loop) {
  const std::scoped_lock lock(mutex_);
  Time earliest = Time::max();
  for (EventLoop* other : loops_) {
    if (other != &loop) earliest = std::min(earliest, other->next_work_time());
  }
  return earliest;
}

void Timeline::hand_over() {
  // If nobody has work, the root runs, to end the page.
  EventLoop* earliest = loops_.front();
  Time time = earliest->next_work_time();
  for (EventLoop* worker : std::span(loops_).subspan(1)) {
    const Time wanted = worker->next_work_time();
    // In a tie, a task that has begun goes on. That is no open choice: loops meet only through arrivals.
    const bool goes_on = wanted == time && wanted != Time::max() && worker == running_ && worker->is_in_task_;
    if (wanted >= time && !goes_on) continue;
    earliest = worker;
    time = wanted;
  }
  running_ = earliest;
  wake(*running_);
}

void Timeline::wake(const EventLoop& loop) {
  if (const auto sleeper = sleepers_.find(&loop); sleeper != sleepers_.end()) sleeper->second->notify_one();
}

}  // namespace taskwheel::loop
