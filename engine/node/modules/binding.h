#pragma once

#include "engine/js/value.h"

namespace taskwheel::node {

/// What C++ gives the modules in lib/, as lib/binding.d.ts describes it.
const js::Value& binding_object(js::Realm& realm);

}  // namespace taskwheel::node
