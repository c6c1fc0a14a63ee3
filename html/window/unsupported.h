// Features that a page reaches through markup, style or an argument, and that we lack. The page is told so by name.
// Whole globals and members that we lack are in engine/web/missing_apis.txt.
#pragma once

#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::html {

/// Throws a NotSupportedError.
[[noreturn]] void throw_unsupported(js::Realm& realm, std::string_view feature);
/// Warns, once for each feature, where a page can go on without it.
void warn_unsupported(js::Realm& realm, std::string_view feature);
/// Warns of the transitions and animations in a style sheet or a `style` attribute, since none of them will run.
void warn_of_unsupported_css(js::Realm& realm, std::string_view css);

}  // namespace taskwheel::html
