#pragma once

#include "cli/open/pacer.h"
#include "engine/trace/event.h"

namespace taskwheel::cli {

/// Picks the events that are worth showing and stopping at. The host's own work, such as parsing or a mouse move that
/// nobody listens to, has none.
class StopFinder {
 public:
  /// Must see every event, in order.
  std::optional<Stop> classify(const trace::Event& event);

 private:
  Stop begin(const trace::Work& work);

  loop::WorkId latest_task_ = 0;
  bool awaits_callback_ = false;  ///< Whether the latest stop was the start of work that has yet to call script.
  bool has_run_script_ = false;   ///< Since the last paint.
};

}  // namespace taskwheel::cli
