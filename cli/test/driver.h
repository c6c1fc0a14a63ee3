// The `taskwheel` global of a test page: real input and page time, as promises.
#pragma once

#include "html/page.h"

namespace taskwheel::cli::testing {

/// Defines the global, and gives it.
js::Value install_driver(html::Page& page);

/// To be called when the page's loop has run dry. Returns whether the page was waiting for that, and so goes on.
bool resume_when_idle(html::Page& page);

}  // namespace taskwheel::cli::testing
