#include "engine/node/timer_lists.h"

#include <algorithm>

namespace taskwheel::node {

Milliseconds TimerLists::update_time(loop::EventLoop& loop) {
  return loop_time_ = std::chrono::floor<Milliseconds>(loop.clock().now());
}

Milliseconds TimerLists::start_time(loop::EventLoop& loop, Milliseconds duration) {
  constexpr Milliseconds kTick{1};
  const Milliseconds now = update_time(loop);
  // A tick matters only if it would move this timer past another, or apart from it.
  const auto is_close = [&](const auto& keyed) {
    const List& list = keyed.second;
    if (list.waiting == 0) return false;
    const Milliseconds lead = list.entries.back().start + list.duration - (now + duration);
    return lead == Milliseconds::zero() || lead == kTick;
  };
  if (loop.has_chooser() && !has_ticked_ && std::ranges::any_of(lists_, is_close))
    has_ticked_ = loop.offer_pause(now + kTick, kTick);
  return update_time(loop);
}

TimerLists::Handle TimerLists::insert(loop::EventLoop& loop, Milliseconds start, Milliseconds duration, loop::Job steps,
                                      bool is_alone) {
  const loop::TaskHandle task = loop.hold_task(loop::TaskSource::Timer, start + duration, std::move(steps));
  const std::int64_t key = is_alone ? -static_cast<std::int64_t>(task.id) : duration.count();
  const auto [found, is_new] = lists_.try_emplace(key);
  List& list = found->second;
  if (is_new) {
    list.duration = duration;
    place(key, list, start + duration);
  }
  // A script that keeps replacing a timer would otherwise pile up the old ones.
  if (list.entries.size() > 2 * list.waiting + 64)
    std::erase_if(list.entries, [&](const Entry& entry) { return !loop.is_waiting(entry.task); });
  list.entries.push_back({start, task});
  ++list.waiting;
  return {task, key};
}

void TimerLists::cancel(loop::EventLoop& loop, Handle timer) {
  if (loop.is_waiting(timer.task)) {
    const auto list = lists_.find(timer.list);
    if (--list->second.waiting == 0 && running_ != timer.list) {
      by_expiry_.erase(list->second.place);
      lists_.erase(list);
    }
  }
  loop.cancel(timer.task);
}

void TimerLists::place(std::int64_t key, List& list, Milliseconds expiry) {
  by_expiry_.insert(list.place = {expiry, ++places_, key});
}

std::optional<loop::Time> TimerLists::next_expiry(loop::Time after) const {
  const auto next = by_expiry_.lower_bound({std::chrono::floor<Milliseconds>(after) + Milliseconds(1), 0, 0});
  return next == by_expiry_.end() ? std::nullopt : std::optional<loop::Time>(std::get<0>(*next));
}

bool TimerLists::has_due_list() const {
  // Node 10 compares with the latest reading, so a list that falls due during the phase still runs in it.
  return next_expiry().value_or(loop::Time::max()) <= (version_ == Version::Ten ? loop_time_ : phase_time_);
}

bool TimerLists::queue_next_list(loop::EventLoop& loop) {
  for (finish_list(loop); has_due_list(); finish_list(loop)) {
    if (version_ == Version::Ten) phase_time_ = update_time(loop);
    running_ = std::get<2>(by_expiry_.extract(by_expiry_.begin()).value());
    List& list = lists_.at(*running_);
    for (; !list.entries.empty() && list.entries.front().start + list.duration <= phase_time_;
         list.entries.pop_front()) {
      if (!loop.is_waiting(list.entries.front().task)) continue;
      loop.release(list.entries.front().task);
      --list.waiting;
    }
    if (loop.has_task(loop::TaskSource::Timer)) return true;
  }
  return false;
}

void TimerLists::finish_list(loop::EventLoop& loop) {
  if (!running_) return;
  const std::int64_t key = *std::exchange(running_, std::nullopt);
  List& list = lists_.at(key);
  if (list.waiting == 0) {
    lists_.erase(key);
    return;
  }
  while (!loop.is_waiting(list.entries.front().task)) list.entries.pop_front();
  const Milliseconds now = version_ == Version::Ten ? update_time(loop) : phase_time_;
  place(key, list, std::max(list.entries.front().start + list.duration, now + Milliseconds(1)));
}

}  // namespace taskwheel::node
