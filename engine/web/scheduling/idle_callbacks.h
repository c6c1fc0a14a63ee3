// https://w3c.github.io/requestidlecallback/
#pragma once

#include <optional>

#include "engine/js/value.h"
#include "engine/loop/clock.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {

/// Gives the time of the frame that has been requested, if one has.
using NextFrame = std::optional<loop::Time> (*)(js::Realm&);

/// Adds requestIdleCallback and cancelIdleCallback.
void define_idle_callbacks(js::ObjectBuilder& window, NextFrame next_frame);

}  // namespace taskwheel::web
