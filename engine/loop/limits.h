// What ends a program that would not end by itself. See docs/limits.md.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace taskwheel::loop {

/// A page shares its limits with its workers. Infinity lifts one.
///
/// `cpu_seconds` and `output_megabytes` hold for a whole run. Where a run need not go idle, because it has an end
/// time or follows the real clock, they hold for each task together with its microtasks.
struct Limits {
  double cpu_seconds = 4;
  double memory_megabytes = 512;
  double output_megabytes = 16;
  /// Someone is watching, and will end the run: it need not go idle, and a worker may compute for ever.
  bool is_interactive = false;
};

/// Why and where a limit ended a run.
struct Runaway {
  enum class Kind : std::uint8_t { Loop, Microtasks, NextTicks, Tasks, RegExp, Rendering, Memory, Output };

  /// A line of 0 means that no script was running.
  struct Place {
    std::string url;
    int line = 0;
    int column = 0;
    std::string excerpt;  ///< That line of source and a line with a caret.
    std::string frames;   ///< Lines of the form "    at name (url:line:column)".
  };

  Kind kind;
  std::string message;  ///< One sentence. It never calls the program endless, which no limit can tell.
  Place place;
  /// Whether many tasks shared the blame, so that an end time would have let the run succeed.
  bool needs_end_time = false;
  /// Whether it was the system that gave no more memory, so that a higher limit would not help.
  bool is_refused = false;
};

/// Abandons native work that has passed a limit. The meter knows which.
struct LimitReached : std::runtime_error {
  LimitReached() : std::runtime_error("The work was stopped at a limit") {}
};

}  // namespace taskwheel::loop
