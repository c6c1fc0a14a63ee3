#pragma once

#include <unordered_map>

#include "engine/trace/event.h"

namespace taskwheel::trace {

/// Remembers every task, microtask and log line of a run, to be asked about afterwards.
class History {
 public:
  struct Entry {
    WorkPtr work;
    std::optional<loop::Time> started;
    CallbackPtr first_callback;  ///< The first script that it ran.
  };

  struct Line {
    Level level;
    std::string text;
    loop::Time time;
    loop::WorkId work;  ///< 0 if none was running.
    std::optional<Frame> place;
  };

  void apply(const Event& event);

  /// Null if there was none.
  [[nodiscard]] const Entry* find(loop::WorkId id) const;
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }

 private:
  std::unordered_map<loop::WorkId, Entry> entries_;
  std::vector<Line> lines_;
};

}  // namespace taskwheel::trace
