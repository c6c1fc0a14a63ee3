// https://console.spec.whatwg.org/
#pragma once

#include <functional>
#include <string_view>

#include "engine/js/operations.h"

namespace taskwheel::web {

enum class LogLevel : std::uint8_t { Log, Warning, Error };

/// Takes one message, which is well-formed UTF-8 without a final newline.
using Printer = std::function<void(LogLevel level, std::string_view message)>;

/// In Node, `%d` keeps a fraction and `%j` gives JSON. Node 10 also quotes strings, unless the first value is one.
enum class ConsoleStyle : std::uint8_t { Browser, Node, Node10 };

void install_console(js::Realm& realm, Printer printer, ConsoleStyle style = ConsoleStyle::Browser);

/// https://console.spec.whatwg.org/#formatter
std::string format_message(js::Realm& realm, js::Arguments values);

}  // namespace taskwheel::web
