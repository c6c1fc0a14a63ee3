#include "engine/web/structured_clone.h"

#include "engine/web/dom_exception.h"

namespace taskwheel::web {

js::SerializedValue structured_serialize(js::Realm& realm, const js::Value& value, js::Arguments transfer) {
  return {realm, value, transfer,
          [](js::Realm& owner, std::string_view message) { throw_dom_exception(owner, "DataCloneError", message); }};
}

js::Value structured_clone(js::Realm& realm, const js::Value& value, const js::Dictionary& options) {
  return structured_serialize(realm, value, options.get<std::vector<js::Value>>("transfer")).deserialize(realm).value;
}

}  // namespace taskwheel::web
