// https://nodejs.org/api/modules.html
#pragma once

#include "engine/node/modules/module_file.h"

namespace taskwheel::node {

void run_main_script(js::Realm& realm, const ModuleFile& file);

/// The exports of a CommonJS or JSON file, which runs unless it already has.
js::Value require_file(js::Realm& realm, const std::string& path);

}  // namespace taskwheel::node
