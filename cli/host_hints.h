#pragma once

#include "cli/options.h"
#include "engine/js/language/script.h"

namespace taskwheel::cli {

/// A line to show below an uncaught error, if that comes from what another host has or from what taskwheel lacks.
std::string hint_for(Host host, const js::ExceptionDetails& error);

}  // namespace taskwheel::cli
