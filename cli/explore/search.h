// Tries a program under every schedule, those with the fewest departures first.
#pragma once

#include "cli/process_pool.h"
#include "cli/program_run.h"
#include "cli/schedule.h"

namespace taskwheel::cli::exploring {

/// All that tells one run's result from another's.
struct Outcome {
  static auto fields(auto& self) { return std::tie(self.output, self.errors, self.hints, self.failure, self.status); }

  std::vector<std::string> output;
  std::vector<std::string> errors;  ///< The first line of each uncaught one.
  std::vector<std::string> hints;   ///< What `hint_for` says of those.
  std::string failure;              ///< Why the run was cut short, if it was.
  ExitStatus status = ExitStatus::Fine;
};

struct Budget {
  std::size_t schedules = 10'000;
  loop::Duration time = std::chrono::seconds(10);
  const char* time_option = "--max-time";  ///< What sets `time`.
};

struct Search {
  /// Runs the program once, in a worker process.
  std::function<Outcome(RunHooks hooks)> attempt;
  Budget budget;
  unsigned workers = 1;
  std::size_t most_outcomes = SIZE_MAX;
  std::function<void(std::size_t schedules, std::size_t outcomes)> on_progress;
};

struct Findings {
  enum class End : std::uint8_t { Complete, OutOfSchedules, OutOfTime, Enough };

  struct Found {
    Outcome outcome;
    Schedule schedule;       ///< The simplest that gives it.
    std::size_t parent = 0;  ///< The outcome of that schedule without its last departure.
  };

  std::vector<Found> outcomes;  ///< The usual one is first. If that was cut short, nothing more is tried.
  std::size_t schedules = 0;
  End end = End::Complete;
  Budget budget;
  std::size_t departures = 0;  ///< Every schedule with fewer than this many was tried or pruned.
};

/// Unless time runs out, the findings are the same for any number of workers.
Findings search(const Search& search);

}  // namespace taskwheel::cli::exploring
