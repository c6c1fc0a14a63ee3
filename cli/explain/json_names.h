// How stored traces spell things. Unlike messages, these never change.
#pragma once

#include "engine/trace/event.h"

namespace taskwheel::cli {

/// Its task source, or its kind of microtask or of wait.
const char* json_name(const trace::Work& work);
const char* json_name(trace::Event::Type type);
const char* json_name(trace::Callback::Role role);
const char* json_name(trace::Reason::Kind kind);
const char* json_name(trace::Level level);

}  // namespace taskwheel::cli
