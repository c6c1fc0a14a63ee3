#pragma once

#include "cli/program.h"
#include "cli/schedule.h"

namespace taskwheel::cli::exploring {

/// A task, for a person.
struct Racer {
  std::string description;  ///< "timer (setTimeout at line 3)".
  std::string file;         ///< With the next two, a line of source that belongs to it; or nothing.
  int line = 0;
  std::string source;
};

struct Race {
  Racer winner;
  Racer loser;
};

/// Traces two runs: under `schedule`, and under that without its last departure. Gives the two tasks whose order
/// explains the difference, as they come under `schedule`; nothing if they ran the same tasks in the same order.
std::optional<Race> find_race(Options options, const std::shared_ptr<const Program>& program, const Schedule& schedule);

}  // namespace taskwheel::cli::exploring
