// Features that are out of scope. A page that reaches for one is told so by name.
#pragma once

#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::html {

/// Throws a NotSupportedError.
[[noreturn]] void throw_unsupported(js::Realm& realm, std::string_view feature);
/// Warns, once for each feature, where a page can go on without it.
void warn_unsupported(js::Realm& realm, std::string_view feature);

/// Adds a method that throws, or a property whose getter does.
void refuse_method(js::ObjectBuilder& builder, const char* name, const char* feature);
void refuse_property(js::ObjectBuilder& builder, const char* name, const char* feature);

}  // namespace taskwheel::html
