// Node's own modules. Most are written in JavaScript, in lib/, and each is compiled when first asked for.
#pragma once

#include <string>
#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::node {

// A name may start with "node:".
bool is_builtin(std::string_view name);
js::Value load_builtin(js::Realm& realm, std::string_view name);

/// Their names, for a message.
std::string list_builtins();

}  // namespace taskwheel::node
