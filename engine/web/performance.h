// https://w3c.github.io/hr-time/#sec-performance
// https://w3c.github.io/user-timing/
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {

/// Adds `performance`, with its marks and measures.
void define_performance(js::ObjectBuilder& global);

}  // namespace taskwheel::web
