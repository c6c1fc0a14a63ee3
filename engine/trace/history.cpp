#include "engine/trace/history.h"

namespace taskwheel::trace {

void History::apply(const Event& event) {
  if (event.type == Event::Type::Logged)
    lines_.push_back({event.level, event.text, event.time, event.work ? event.work->id : 0, event.place});
  if (!event.work || event.work->is_wait()) return;
  Entry& entry = entries_[event.work->id];
  entry.work = event.work;
  if (event.type == Event::Type::Started) entry.started = event.time;
  if (!entry.first_callback) entry.first_callback = event.callback;
}

const History::Entry* History::find(loop::WorkId id) const {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : &found->second;
}

}  // namespace taskwheel::trace
