// The standard APIs that taskwheel lacks. Scripts see them as undefined, and an error that comes of that says so.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/js/language/script.h"

namespace taskwheel::web {

enum class Platform : std::uint8_t { Browser, Node };

/// The names in missing_apis.txt, such as "globalThis.Intl" and "Element.prototype.animate".
const std::vector<std::string>& list_missing_apis(Platform platform);

/// "taskwheel does not support FEATURE."
std::string unsupported_message(std::string_view feature);

/// That sentence if the exception comes from one of the missing APIs, or else nothing.
std::string name_missing_api(Platform platform, const js::ExceptionDetails& details);

}  // namespace taskwheel::web
