#pragma once

#include "engine/web/global_scope.h"

namespace taskwheel::embed {

/// Gives the realm what windows and workers share, and modules.
void install_global(js::Realm& realm, web::Environment environment);

}  // namespace taskwheel::embed
