#include "cli/open/stop_finder.h"

#include <utility>

#include "cli/explain/view.h"

namespace taskwheel::cli {

std::optional<Stop> StopFinder::classify(const trace::Event& event) {
  using enum trace::Event::Type;
  const auto event_if = [](bool is_shown) { return is_shown ? std::optional(Stop::Event) : std::nullopt; };
  switch (event.type) {
    case Waiting:
    case Queued:
    case Cancelled: return event_if(is_users_doing(event));
    case Started:
      awaits_callback_ = event.work->number != 0;
      return awaits_callback_ ? std::optional(begin(*event.work)) : std::nullopt;
    case Finished: awaits_callback_ = false; break;
    case Entered:
      has_run_script_ = true;
      if (std::exchange(awaits_callback_, false) || event.callback->is_nested || !event.work) return Stop::Event;
      return begin(*event.work);
    case Left: return event_if(!event.reasons.empty());
    case Logged: return Stop::Event;
    case Painted: return event_if(std::exchange(has_run_script_, false));
    case PhaseEntered: break;
  }
  return std::nullopt;
}

Stop StopFinder::begin(const trace::Work& work) {
  return work.is_task() && std::exchange(latest_task_, work.id) != work.id ? Stop::Task : Stop::Microtask;
}

}  // namespace taskwheel::cli
