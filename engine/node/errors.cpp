#include "engine/node/errors.h"

#include <fmt/core.h>

#include "engine/js/inspect.h"
#include "engine/js/operations.h"

namespace taskwheel::node {

js::Value make_coded_error(js::Realm& realm, js::ErrorType type, const char* code, std::string_view message) {
  js::Value error = js::make_error(realm, type, message);
  js::define_property(realm, error, "code", js::make_string(realm, code));
  return error;
}

void throw_coded_error(js::Realm& realm, js::ErrorType type, const char* code, std::string_view message) {
  js::throw_value(realm, make_coded_error(realm, type, code, message));
}

void throw_invalid_argument(js::Realm& realm, std::string_view name, std::string_view expected,
                            const js::Value& value) {
  throw_coded_error(realm, js::ErrorType::TypeError, "ERR_INVALID_ARG_TYPE",
                    fmt::format("The \"{}\" argument must be {}. Received {}", name, expected,
                                js::inspect(realm, value, {.depth = 0})));
}

void validate_callback(js::Realm& realm, const js::Value& callback) {
  if (!js::is_callable(callback)) throw_invalid_argument(realm, "callback", "of type function", callback);
}

}  // namespace taskwheel::node
