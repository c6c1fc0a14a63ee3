// What the inspector shows of a sight, as a document. panel.css says how it looks.
#pragma once

#include "cli/open/floor_plan.h"
#include "cli/open/sight.h"
#include "engine/trace/wording.h"

namespace taskwheel::cli {

/// What the user has done to the inspector itself.
struct PanelState {
  const Control* hovered = nullptr;
  // How many lines each pane is scrolled down from where it would be. Drawing brings them back within reach.
  int source_scroll = 0;
  int console_scroll = 0;
  int history_scroll = 0;
};

html::Snapshot describe_panel(const Sight& sight, const FloorPlan& plan, const trace::Wording& wording, bool is_replay,
                              PanelState& state);

/// What the loop is doing, in one line.
std::string headline_of(const Sight& sight, const trace::Wording& wording);

}  // namespace taskwheel::cli
