#include "cli/open/board.h"

#include <utility>

#include "engine/trace/places.h"

namespace taskwheel::cli {
namespace {

constexpr std::size_t kLongestLane = 32;
constexpr std::size_t kLinesKept = 1000;
constexpr std::size_t kLongestLine = 4096;

Sight::Lane front_of(const trace::Queues::List& list) {
  return {{list.begin(), std::next(list.begin(), std::min(list.size(), kLongestLane))}, list.size()};
}

void keep_latest(std::deque<Sight::EventPtr>& events, const Sight::EventPtr& event) {
  if (events.size() == kLinesKept) events.pop_front();
  events.push_back(event);
}

}  // namespace

void Board::touch() {
  if (!has_changed_.exchange(true)) on_change_();
}

void Board::clear() {
  const std::scoped_lock lock(mutex_);
  queues_ = {};
  sight_ = {};
  callers_.clear();
  untold_reasons_.clear();
  touch();
}

void Board::post(const trace::Event& event, std::optional<Stop> stop) {
  const std::scoped_lock lock(mutex_);
  queues_.apply(event);
  sight_.time = event.time;
  if (event.type == trace::Event::Type::Started && event.work->is_task()) {
    sight_.task_start = event.time;
    untold_reasons_ = stop ? std::vector<trace::Reason>() : event.reasons;
  }
  if (event.type == trace::Event::Type::Finished && sight_.activity == Sight::Activity::InLongScript)
    sight_.activity = Sight::Activity::Working;
  follow_stack(event);
  if (stop) show(event, *stop);
  touch();
}

void Board::follow_stack(const trace::Event& event) {
  // A native callback has no frame of its own.
  if (event.type == trace::Event::Type::Entered)
    callers_.emplace_back(event.stack.begin() + !event.stack.empty(), event.stack.end());
  if (event.type == trace::Event::Type::Left) {
    sight_.stack = std::move(callers_.back());
    callers_.pop_back();
  } else if (!event.stack.empty() || callers_.empty()) {
    sight_.stack = event.stack;
  }
}

void Board::show(const trace::Event& event, Stop stop) {
  using enum trace::Event::Type;
  const auto shown = std::make_shared<trace::Event>(event);
  if (shown->text.size() > kLongestLine) shown->text = event.text.substr(0, kLongestLine);
  if (stop == Stop::Task) shown->reasons.insert(shown->reasons.begin(), untold_reasons_.begin(), untold_reasons_.end());
  sight_.event = shown;
  sight_.activity = Sight::Activity::Working;

  std::optional<trace::Frame> place = event.place ? event.place : trace::user_frame(sight_.stack);
  if (event.type == Started) place = event.work->callback ? event.work->callback : event.work->origin;
  if (place) sight_.place = std::move(place);

  if (event.type == Logged) {
    keep_latest(sight_.console, shown);
  } else if (stop > Stop::Event || event.type == Painted || !shown->reasons.empty() ||
             (event.type == Entered && event.callback->is_nested)) {
    keep_latest(sight_.history, shown);
  }
}

void Board::post_sample(std::vector<trace::Frame> stack, loop::Time time) {
  const std::scoped_lock lock(mutex_);
  if (auto place = trace::user_frame(stack)) sight_.place = std::move(place);
  sight_.stack = std::move(stack);
  sight_.time = time;
  sight_.activity = Sight::Activity::InLongScript;
  touch();
}

void Board::post_activity(Sight::Activity activity) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(sight_.activity, activity) != activity) touch();
}

Sight Board::look() {
  const std::scoped_lock lock(mutex_);
  Sight sight = sight_;
  sight.phase = queues_.phase();
  if (!queues_.running().empty()) sight.running = queues_.running().back();
  sight.ticks = front_of(queues_.ticks());
  sight.microtasks = front_of(queues_.microtasks());
  for (std::size_t source = 0; source < loop::kTaskSourceCount; ++source)
    sight.tasks[source] = front_of(queues_.tasks(static_cast<loop::TaskSource>(source)));
  sight.delayed = front_of(queues_.delayed());
  sight.waits = front_of(queues_.waits());
  return sight;
}

}  // namespace taskwheel::cli
