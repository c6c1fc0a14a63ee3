#include "engine/trace/queues.h"

namespace taskwheel::trace {

bool Queues::Order::operator()(const WorkPtr& a, const WorkPtr& b) const {
  const auto rank = [](const Work& work) {
    return std::pair(work.queued ? loop::Time() : work.deadline.value_or(loop::Time()), work.position);
  };
  return rank(*a) < rank(*b);
}

void Queues::apply(const Event& event) {
  using enum Event::Type;
  now_ = event.time;
  switch (event.type) {
    case Waiting:
    case Queued: return add(event.work);
    case Cancelled: return remove(*event.work);
    case Started:
      remove(*event.work);
      if (event.work->is(loop::TaskSource::ProcessEvent)) phase_.reset();
      return running_.push_back(event.work);
    case Finished: return running_.pop_back();
    case Entered:
      if (event.callback->wait) remove(*event.callback->wait);
      callbacks_.push_back(event.callback);
      [[fallthrough]];
    case Logged:
      // It may have just been given its number.
      if (!running_.empty()) running_.back() = event.work;
      return;
    case Left: return callbacks_.pop_back();
    case PhaseEntered: phase_ = event.phase; return;
    case Painted: return;
  }
}

WorkPtr Queues::find(loop::WorkId id) const {
  const auto found = pending_by_id_.find(id);
  return found == pending_by_id_.end() ? nullptr : found->second;
}

WorkPtr Queues::find_wait(std::uint64_t id) const {
  const auto found = waits_by_id_.find(id);
  return found == waits_by_id_.end() ? nullptr : found->second;
}

Queues::List& Queues::list_of(const Work& work) {
  if (work.is_wait()) return waits_;
  if (!work.queued) return delayed_;
  if (const auto* source = std::get_if<loop::TaskSource>(&work.kind)) return tasks_[static_cast<std::size_t>(*source)];
  return work.is(loop::MicrotaskKind::NextTick) ? ticks_ : microtasks_;
}

void Queues::add(const WorkPtr& work) {
  if (work->wait) remove(*work->wait);
  remove(*work);
  index_of(*work).emplace(work->id, work);
  list_of(*work).insert(work);
}

void Queues::remove(const Work& work) {
  if (const auto entry = index_of(work).extract(work.id)) list_of(*entry.mapped()).erase(entry.mapped());
}

}  // namespace taskwheel::trace
