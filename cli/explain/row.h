#pragma once

#include "cli/explain/view.h"

namespace taskwheel::cli {

/// A line of the timeline, with the lines that are nested under it.
struct Row {
  enum class Style : std::uint8_t {
    Task,
    Frame,
    Microtask,
    Tick,
    Callback,
    Action,
    Reason,
    Log,
    Warning,
    Error,
    Phase,
    Paint,
    Fold
  };

  Style style{};
  loop::Time time{};
  std::string text;
  std::string detail;
  std::string place;
  /// Equal for rows that the same code made, whatever they logged and however many children repeat.
  std::size_t shape = 0;
  Tally tally;  ///< Including the children's.
  std::vector<Row> children;
};

}  // namespace taskwheel::cli
