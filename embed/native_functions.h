// Shows the program's functions to scripts.
#pragma once

#include <string_view>

#include "engine/js/realm.h"
#include "taskwheel/detail.h"

namespace taskwheel::embed {

void define_native_function(js::Realm& realm, std::string_view name, detail::NativeFunction function);

}  // namespace taskwheel::embed
