// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

// Their values are the same on every machine.
extern const js::Interface kNavigator;
extern const js::Interface kWorkerNavigator;

}  // namespace taskwheel::web
