// https://console.spec.whatwg.org/
#pragma once

#include <functional>
#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::web {

enum class LogLevel : std::uint8_t { Log, Warning, Error };

/// Takes one message, which is well-formed UTF-8 without a final newline.
using Printer = std::function<void(LogLevel level, std::string_view message)>;

void install_console(js::Realm& realm, Printer printer);

}  // namespace taskwheel::web
