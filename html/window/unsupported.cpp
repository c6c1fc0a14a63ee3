#include "html/window/unsupported.h"

#include <set>

#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"
#include "engine/web/global_scope.h"

namespace taskwheel::html {
namespace {

struct MentionedFeatures {
  std::set<std::string> names;
};

std::string unsupported_message(std::string_view feature) {
  return "taskwheel does not support " + std::string(feature) + '.';
}

js::Value refuse_feature(const js::Call& call) { throw_unsupported(call.realm(), call.datum()); }

}  // namespace

void throw_unsupported(js::Realm& realm, std::string_view feature) {
  web::throw_dom_exception(realm, "NotSupportedError", unsupported_message(feature));
}

void warn_unsupported(js::Realm& realm, std::string_view feature) {
  if (realm.state<MentionedFeatures>().names.emplace(feature).second)
    web::GlobalScope::of(realm).warn(unsupported_message(feature));
}

void refuse_method(js::ObjectBuilder& builder, const char* name, const char* feature) {
  builder.native(name, &refuse_feature, 0, feature);
}

void refuse_property(js::ObjectBuilder& builder, const char* name, const char* feature) {
  builder.accessor(name, &refuse_feature, nullptr, feature);
}

}  // namespace taskwheel::html
