#pragma once

#include "engine/js/value.h"

namespace taskwheel::html {

/// Lets a window's scripts import modules: through its import maps, and by its fetches.
void install_module_host(js::Realm& realm);

}  // namespace taskwheel::html
