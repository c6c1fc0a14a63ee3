// https://wicg.github.io/scheduling-apis/
#pragma once

#include "engine/js/operations.h"
#include "engine/web/scheduling/task_signal.h"

namespace taskwheel::web {

/// Calls a callback such that `scheduler.yield()` inherits `priority`, in it and in what it awaits.
void call_with_priority(js::Realm& realm, TaskPriority priority, const js::Value& callback, js::Arguments arguments);

/// Adds `scheduler` and its interfaces.
void define_scheduler(js::ObjectBuilder& global);

}  // namespace taskwheel::web
