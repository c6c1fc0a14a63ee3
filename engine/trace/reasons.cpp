#include "engine/trace/reasons.h"

namespace taskwheel::trace {
namespace {

using loop::MicrotaskKind;

/// Reading the clock moves it by less than this, which is not worth a word.
constexpr std::chrono::milliseconds kNoticeableDelay{1};
constexpr std::size_t kSlowTurnsKept = 32;

/// Of the tasks that the user knows of, the one that has been at the head of a queue for longest.
WorkPtr oldest_queued_task(const Queues& queues) {
  WorkPtr oldest;
  for (std::size_t source = 0; source < loop::kTaskSourceCount; ++source) {
    const Queues::List& list = queues.tasks(static_cast<loop::TaskSource>(source));
    if (list.empty() || (*list.begin())->number == 0) continue;
    if (!oldest || (*list.begin())->position < oldest->position) oldest = *list.begin();
  }
  return oldest;
}

std::uint64_t count_microtasks(const Queues& queues) { return queues.microtasks().size() + queues.ticks().size(); }

}  // namespace

void ReasonFinder::explain(Event& event, const Queues& queues) {
  switch (event.type) {
    case Event::Type::Started:
      return event.work->is_task() ? start_task(event, queues) : start_microtask(event, queues);
    case Event::Type::Finished:
      turn_.end = event.time;
      if (event.work->is_task()) turn_.task = event.work;
      if (event.work->is_microtask()) turn_.in_microtasks += event.time - microtask_start_;
      return;
    case Event::Type::Entered:
      if (event.callback->is_nested) return;
      callback_start_ = event.time;
      if (event.work && event.work->is_task()) is_draining_ = false;
      return;
    case Event::Type::Left: return leave_callback(event, queues);
    default: return;
  }
}

void ReasonFinder::start_task(Event& event, const Queues& queues) {
  if (turn_.task && turn_.end - turn_.start >= kNoticeableDelay) slow_turns_.push_back(std::move(turn_));
  if (slow_turns_.size() > kSlowTurnsKept) slow_turns_.pop_front();
  if (auto delay = find_delay(*event.work, event.time)) event.reasons.push_back(std::move(*delay));
  turn_ = {event.work, event.time, event.time};
  is_draining_ = has_left_listener_ = false;

  if (WorkPtr older = oldest_queued_task(queues); older && older->position < event.work->position)
    event.reasons.push_back(
        {.kind = queues.phase() ? Reason::Kind::PhaseComesFirst : Reason::Kind::Overtakes, .other = std::move(older)});
  if (const std::uint64_t count = count_microtasks(queues); count > 0)
    event.reasons.push_back({.kind = Reason::Kind::NoDrainBetweenTasks, .count = count});
}

std::optional<Reason> ReasonFinder::find_delay(const Work& task, loop::Time now) const {
  const loop::Duration waited = now - task.ready();
  // A real clock wakes a little late with nothing to blame.
  if (waited < kNoticeableDelay || turn_.end - task.ready() < waited / 2) return std::nullopt;
  for (const Turn& turn : slow_turns_) {
    if (turn.end - std::max(turn.start, task.ready()) < waited / 2) continue;
    const loop::Duration half = (turn.end - turn.start) / 2;
    if (turn.in_longest_callback >= half)
      return Reason{Reason::Kind::BehindTask, waited, 0, turn.task, turn.longest_callback};
    if (turn.in_microtasks >= half) return Reason{Reason::Kind::BehindMicrotasks, waited, turn.microtasks, turn.task};
    return Reason{Reason::Kind::BehindTask, waited, 0, turn.task};
  }
  return Reason{Reason::Kind::BehindManyTasks, waited};
}

void ReasonFinder::start_microtask(Event& event, const Queues& queues) {
  using enum Reason::Kind;
  const Work& work = *event.work;
  microtask_start_ = event.time;
  ++turn_.microtasks;
  if (work.number == 0) return;
  const bool is_first = !std::exchange(is_draining_, true);
  const bool is_tick = work.is(MicrotaskKind::NextTick);
  const Queues::List& others = is_tick ? queues.microtasks() : queues.ticks();
  const WorkPtr other = others.empty() || (*others.begin())->number == 0 ? nullptr : *others.begin();
  if (is_first && !is_tick)
    event.reasons.push_back(
        {.kind = has_left_listener_ ? StackIsEmptyInEvent : StackIsEmpty, .other = oldest_queued_task(queues)});
  if (other || (is_first && is_tick))
    event.reasons.push_back({.kind = is_tick ? TicksFirst : MicrotasksFirst, .other = other});
  if (work.is(MicrotaskKind::ResolveThenable)) event.reasons.push_back({ResolvedWithPromise});
  if (work.only_forwards) event.reasons.push_back({PassesResultOn});
}

void ReasonFinder::leave_callback(Event& event, const Queues& queues) {
  if (event.callback->is_nested) {
    if (const std::uint64_t count = count_microtasks(queues); count > 0)
      event.reasons.push_back({.kind = Reason::Kind::StackIsNotEmpty, .count = count});
    return;
  }
  has_left_listener_ = event.callback->role == Callback::Role::Listener;
  if (event.time - callback_start_ <= turn_.in_longest_callback) return;
  turn_.longest_callback = event.callback;
  turn_.in_longest_callback = event.time - callback_start_;
}

}  // namespace taskwheel::trace
