// https://nodejs.org/api/timers.html
#pragma once

#include "engine/js/value.h"
#include "engine/node/timer_lists.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::node {

/// What `require("timers")` starts from.
const js::Value& timer_functions(js::Realm& realm);
/// Adds setTimeout, setInterval, setImmediate, their `clear` functions and queueMicrotask.
void define_timers(js::ObjectBuilder& global);

void start_unreferenced_timer(js::Realm& realm, Milliseconds delay, loop::Job steps);
/// Makes the loop reach one more check phase, and drain there.
void queue_empty_immediate(js::Realm& realm);

}  // namespace taskwheel::node
