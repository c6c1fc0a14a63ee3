#include "engine/js/builtins/builtins.h"

#include "engine/js/errors.h"
#include "engine/js/operations.h"

namespace taskwheel::js {

void install_builtins(Realm& /*realm*/) {}

Value make_aggregate_error(Realm& realm, const Value& errors, std::string_view message) {
  Value error = make_error(realm, ErrorType::Error, message);
  define_property(realm, error, "errors", errors, kHidden);
  return error;
}

}  // namespace taskwheel::js
