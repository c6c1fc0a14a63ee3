// https://w3c.github.io/hr-time/#sec-performance
#pragma once

#include "engine/web/event_target.h"

namespace taskwheel::web {

struct Performance final : EventTarget {
  static const js::Interface kInterface;
};

}  // namespace taskwheel::web
