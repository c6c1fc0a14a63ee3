// https://nodejs.org/en/learn/asynchronous-work/event-loop-timers-and-nexttick#timers
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "engine/loop/event_loop.h"
#include "engine/node/version.h"

namespace taskwheel::node {

using Milliseconds = std::chrono::milliseconds;

/// Node keeps a list of timers for each duration, and counts in whole milliseconds. The timers phase takes the lists
/// as they fell due, and runs all that is due in one before it looks at the next.
class TimerLists {
 public:
  struct Handle {
    loop::TaskHandle task;
    std::int64_t list = 0;
  };

  explicit TimerLists(Version version) : version_(version) {}

  /// Reads the time for a timer that is about to start.
  Milliseconds update_time(loop::EventLoop& loop);
  /// The same, for one that a script sets. Between two such, the clock may tick.
  Milliseconds start_time(loop::EventLoop& loop, Milliseconds duration);

  /// A timer that `is_alone` shares its list with no other.
  Handle insert(loop::EventLoop& loop, Milliseconds start, Milliseconds duration, loop::Job steps,
                bool is_alone = false);
  void cancel(loop::EventLoop& loop, Handle timer);

  [[nodiscard]] std::optional<loop::Time> next_expiry(loop::Time after = loop::Time(-1)) const;

  void begin_phase(loop::EventLoop& loop) { phase_time_ = update_time(loop); }
  [[nodiscard]] bool has_due_list() const;
  /// Queues what is due in the next list that has anything. Returns false once the phase is over.
  bool queue_next_list(loop::EventLoop& loop);
  /// For when the queued timers have run: gives their list its next expiry.
  void finish_list(loop::EventLoop& loop);

  /// The next task may see the clock tick again.
  void begin_task() { has_ticked_ = false; }

 private:
  struct Entry {
    Milliseconds start;
    loop::TaskHandle task;
  };

  /// The expiry, a number that breaks ties, and the list's key.
  using Place = std::tuple<Milliseconds, std::uint64_t, std::int64_t>;

  struct List {
    Milliseconds duration{};
    Place place;
    std::deque<Entry> entries;  ///< Cancelled ones too, until they reach the front.
    std::size_t waiting = 0;
  };

  void place(std::int64_t key, List& list, Milliseconds expiry);

  Version version_;
  std::map<std::int64_t, List> lists_;
  std::set<Place> by_expiry_;
  std::optional<std::int64_t> running_;
  std::uint64_t places_ = 0;
  Milliseconds loop_time_{};  ///< The latest reading.
  Milliseconds phase_time_{};
  bool has_ticked_ = false;
};

}  // namespace taskwheel::node
