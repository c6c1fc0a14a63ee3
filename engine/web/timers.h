// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
#pragma once

#include "engine/js/value.h"
#include "engine/loop/clock.h"
#include "engine/loop/job.h"
#include "engine/loop/task.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {

/// A count of milliseconds for which a negative or endless value is a TypeError.
struct EnforcedDelay {
  static EnforcedDelay from_js(js::Realm& realm, const js::Value& value);

  loop::Duration duration{};
};

/// With no delay the task is queued at once, as in Chromium, and so precedes timers that fell due during
/// the running task.
loop::TaskHandle run_steps_after_timeout(js::Realm& realm, loop::Duration delay, loop::Job steps,
                                         loop::TaskSource source = loop::TaskSource::Timer);

/// Adds setTimeout, setInterval, their `clear` functions and queueMicrotask.
void define_timers(js::ObjectBuilder& global);

}  // namespace taskwheel::web
