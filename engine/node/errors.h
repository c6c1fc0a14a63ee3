// https://nodejs.org/api/errors.html#nodejs-error-codes
#pragma once

#include "engine/js/errors.h"

namespace taskwheel::node {

js::Value make_coded_error(js::Realm& realm, js::ErrorType type, const char* code, std::string_view message);
[[noreturn]] void throw_coded_error(js::Realm& realm, js::ErrorType type, const char* code, std::string_view message);

/// `expected` is such as "of type string".
[[noreturn]] void throw_invalid_argument(js::Realm& realm, std::string_view name, std::string_view expected,
                                         const js::Value& value);
void validate_callback(js::Realm& realm, const js::Value& callback);

}  // namespace taskwheel::node
