#pragma once

#include "cli/open/pacer.h"
#include "cli/options.h"
#include "engine/trace/wording.h"

namespace taskwheel::cli {

struct InspectorOptions {
  Options run;
  trace::Language language = trace::language_of_locale();
  Pace pace = Pace::Run;
  bool shows_inspector = true;
  /// Whether the run must stay exactly as it is without a window, which then gives it no input and no frames.
  bool is_replay = false;
};

}  // namespace taskwheel::cli
