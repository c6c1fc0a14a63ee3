#pragma once

#include "cli/explain/view.h"

namespace taskwheel::cli {

/// Prints the run to standard output as it goes. See Outline for `shows_all`.
std::unique_ptr<TraceView> make_timeline_view(const Subject& subject, bool shows_all);

}  // namespace taskwheel::cli
