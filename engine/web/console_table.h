#pragma once

#include <string>

#include "engine/js/value.h"

namespace taskwheel::web {

/// What `console.table` prints for an object. `columns` is undefined, or an array of the properties to show.
std::string format_table(js::Realm& realm, const js::Value& data, const js::Value& columns);

}  // namespace taskwheel::web
