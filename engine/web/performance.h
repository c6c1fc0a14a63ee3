// https://w3c.github.io/hr-time/#sec-performance
// https://w3c.github.io/user-timing/
#pragma once

#include <algorithm>

#include "engine/js/cell.h"
#include "engine/loop/clock.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {

/// A time as scripts get it: in milliseconds, and no finer than browsers allow. It is never zero, since in a browser
/// some time has passed before any script runs. https://w3c.github.io/hr-time/#dfn-coarsen-time
inline double to_timestamp(loop::Duration time) {
  constexpr loop::Duration kResolution{5};
  return loop::to_milliseconds(std::max(time - time % kResolution, kResolution));
}

/// Adds `performance`, with its marks and measures.
void define_performance(js::ObjectBuilder& global);

}  // namespace taskwheel::web
