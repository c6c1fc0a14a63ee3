#include "engine/js/conversions.h"

#include "engine/js/errors.h"
#include "engine/js/function.h"
#include "engine/js/iteration.h"

namespace taskwheel::js {
namespace {

[[noreturn]] void throw_wrong_type(Realm& realm, const Value& value, const std::string& wanted) {
  throw_call_error(realm, describe(realm, value) + " is not " + wanted);
}

}  // namespace

Cell& detail::require_cell(Realm& realm, const Value& value, const Interface& interface) {
  Cell* cell = value.cell();
  if (!cell || !cell->implements(interface))
    throw_wrong_type(realm, value, std::string("of type '") + interface.name + "'");
  return *cell;
}

Callback detail::require_callback(Realm& realm, const Value& value) {
  if (!is_callable(value)) throw_wrong_type(realm, value, "a function");
  return {value};
}

void detail::for_each_in_sequence(Realm& realm, const Value& value, FunctionRef<void(const Value&)> visit) {
  if (!value.is_object()) throw_wrong_type(realm, value, "a sequence");
  for_each(realm, value, visit);
}

Dictionary Dictionary::from_js(Realm& realm, const Value& value) {
  if (!value.is_object() && !value.is_nullish()) throw_wrong_type(realm, value, "an object");
  return {realm, value};
}

}  // namespace taskwheel::js
