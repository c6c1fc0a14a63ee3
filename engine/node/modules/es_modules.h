// https://nodejs.org/api/esm.html
#pragma once

#include "engine/node/modules/module_file.h"

namespace taskwheel::node {

void install_module_host(js::Realm& realm);

/// Loads what `file` imports, and evaluates it all in a microtask. That is why promise jobs come before ticks there.
void run_main_module(js::Realm& realm, const ModuleFile& file);

}  // namespace taskwheel::node
