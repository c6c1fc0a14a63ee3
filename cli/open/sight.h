#pragma once

#include <array>
#include <deque>

#include "cli/open/input_queue.h"
#include "cli/open/pacer.h"
#include "engine/trace/event.h"

namespace taskwheel::cli {

/// A run at one moment, as the inspector shows it. Its size has a bound, however long the run goes on.
struct Sight {
  using EventPtr = std::shared_ptr<const trace::Event>;

  enum class Activity : std::uint8_t { Working, InLongScript, Idle, Finished, Stopped };

  /// The front of a queue.
  struct Lane {
    std::vector<trace::WorkPtr> front;
    std::size_t size = 0;
  };

  [[nodiscard]] bool has_ended() const { return activity >= Activity::Finished; }

  Activity activity = Activity::Idle;
  Pace pace = Pace::Run;
  bool is_paused = false;
  loop::Time time{};
  std::optional<loop::Phase> phase;
  EventPtr event;          ///< The latest that is worth showing, if any.
  trace::WorkPtr running;  ///< The innermost task or microtask, if any.
  loop::Time task_start{};
  std::vector<trace::Frame> stack;    ///< Innermost first.
  std::optional<trace::Frame> place;  ///< Where the user's code is, or last was.

  Lane ticks;
  Lane microtasks;
  std::array<Lane, loop::kTaskSourceCount> tasks;
  Lane delayed;
  Lane waits;
  std::vector<InputQueue::Entry> input;

  // The latest few, oldest first.
  std::deque<EventPtr> console;
  std::deque<EventPtr> history;
};

}  // namespace taskwheel::cli
