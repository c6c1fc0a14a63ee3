// The standard library that Duktape lacks or gets wrong.
#pragma once

#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::js {

void install_builtins(Realm& realm);

Value make_aggregate_error(Realm& realm, const Value& errors, std::string_view message);

}  // namespace taskwheel::js
