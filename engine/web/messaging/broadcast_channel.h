// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

extern const js::Interface kBroadcastChannel;

}  // namespace taskwheel::web
