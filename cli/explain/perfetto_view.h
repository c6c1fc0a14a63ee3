#pragma once

#include "cli/explain/view.h"

namespace taskwheel::cli {

/// Writes the run to `path` in Chrome's trace-event format.
std::unique_ptr<TraceView> make_perfetto_view(const Subject& subject, std::string path);

}  // namespace taskwheel::cli
