// https://w3c.github.io/hr-time/#sec-performance
// https://w3c.github.io/user-timing/
#pragma once

#include "engine/js/cell.h"
#include "engine/loop/clock.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {

/// A time as scripts get it: in milliseconds, and no finer than browsers allow.
/// https://w3c.github.io/hr-time/#dfn-coarsen-time
inline double to_timestamp(loop::Duration time) { return loop::to_milliseconds(time - time % loop::Duration(5)); }

/// Adds `performance`, with its marks and measures.
void define_performance(js::ObjectBuilder& global);

}  // namespace taskwheel::web
