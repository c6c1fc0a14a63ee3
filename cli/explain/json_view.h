#pragma once

#include "cli/explain/view.h"

namespace taskwheel::cli {

/// Prints the events to standard output as they come, as one JSON document. docs/explain.md gives its format.
std::unique_ptr<TraceView> make_json_view(const Subject& subject);

}  // namespace taskwheel::cli
