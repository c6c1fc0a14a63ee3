// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

extern const js::Interface kWorker;

}  // namespace taskwheel::web
