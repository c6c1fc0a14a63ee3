#include "engine/loop/arrivals.h"

#include <algorithm>

#include "engine/loop/event_loop.h"

namespace taskwheel::loop {

std::optional<Time> Arrivals::add(EventLoop& loop, TaskHandle task, const Arrival& arrival) {
  const Time usual = arrival.usual.value_or(loop.clock().now());
  const auto ahead = std::find_if(expected_.rbegin(), expected_.rend(), [&](const Expected& each) {
    return arrival.lane && each.lane == arrival.lane && loop.is_waiting(each.task);
  });
  std::optional<Time> deadline = arrival.usual;
  if (ahead != expected_.rend() && (!deadline || ahead->deadline > usual)) {
    deadline = ahead->deadline;
  } else if (arrival.late > Duration::zero() && loop.choose(Choice::Lateness, 2) == 1) {
    deadline = usual + arrival.late;
  }
  if (deadline) expected_.push_back({task, arrival.lane, usual - arrival.early, *deadline});
  return deadline;
}

std::vector<TaskHandle> Arrivals::admit(EventLoop& loop) {
  forget_those_that_came(loop);
  const Time now = loop.clock().now();
  std::vector<const Expected*> candidates;
  for (const Expected& each : expected_) {
    const auto shares_lane = [&](const Expected* other) { return each.lane && other->lane == each.lane; };
    if (each.earliest <= now && std::ranges::none_of(candidates, shares_lane)) candidates.push_back(&each);
  }
  const std::size_t answer = loop.choose(Choice::Arrival, candidates.size() + 1);
  if (answer == 0) return {};

  const Expected& first = *candidates[answer - 1];
  std::vector<TaskHandle> admitted;
  for (const Expected& each : expected_) {
    if (&each == &first || (first.lane && each.lane == first.lane && each.earliest <= now))
      admitted.push_back(each.task);
  }
  return admitted;
}

void Arrivals::forget_those_that_came(const EventLoop& loop) {
  std::erase_if(expected_, [&](const Expected& each) { return !loop.is_waiting(each.task); });
}

}  // namespace taskwheel::loop
