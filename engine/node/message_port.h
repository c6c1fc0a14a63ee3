// https://nodejs.org/api/worker_threads.html#class-messagechannel
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::node {

extern const js::Interface kMessageChannel;
extern const js::Interface kMessagePort;

}  // namespace taskwheel::node
