// What object literals and classes both do.
#pragma once

#include "engine/js/value.h"

namespace taskwheel::js {

/// https://tc39.es/ecma262/#sec-makemethod
void set_home_object(Realm& realm, const Value& method, const Value& home);

/// Adds to an array that scripts cannot see yet.
void append_element(Realm& realm, const Value& array, const Value& element);

}  // namespace taskwheel::js
