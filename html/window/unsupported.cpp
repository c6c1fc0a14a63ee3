#include "html/window/unsupported.h"

#include <algorithm>
#include <set>

#include "engine/io/ascii.h"
#include "engine/web/dom_exception.h"
#include "engine/web/global_scope.h"
#include "engine/web/missing_apis.h"

namespace taskwheel::html {
namespace {

struct MentionedFeatures {
  std::set<std::string> names;
};

/// Whether there is a `transition` or `transition-duration` whose value may be a time above zero.
bool declares_transition(std::string_view css) {
  constexpr std::string_view kProperty = "transition";
  for (std::size_t at = 0; (at = css.find(kProperty)) != std::string_view::npos;) {
    css.remove_prefix(at + kProperty.size());
    const std::size_t colon = css.find_first_of(":;{}");
    if (colon == std::string_view::npos) break;
    const std::string_view suffix = ascii::trim(css.substr(0, colon));
    const std::size_t end = std::min(css.find_first_of(";{}", colon), css.size());
    const std::string_view value = css.substr(colon, end - colon);
    const bool is_selector = css.substr(end).starts_with('{');
    if (!is_selector && ascii::is_one_of(suffix, {"", "-duration"}) &&
        (value.find_first_of("123456789") != std::string_view::npos || value.find("var(") != std::string_view::npos)) {
      return true;
    }
    css.remove_prefix(end);
  }
  return false;
}

}  // namespace

void throw_unsupported(js::Realm& realm, std::string_view feature) {
  web::throw_dom_exception(realm, "NotSupportedError", web::unsupported_message(feature));
}

void warn_unsupported(js::Realm& realm, std::string_view feature) {
  if (realm.state<MentionedFeatures>().names.emplace(feature).second)
    web::GlobalScope::of(realm).warn(web::unsupported_message(feature));
}

void warn_of_unsupported_css(js::Realm& realm, std::string_view css) {
  if (css.find("@keyframes") != std::string_view::npos) warn_unsupported(realm, "CSS animation");
  if (declares_transition(css)) warn_unsupported(realm, "CSS transitions");
}

}  // namespace taskwheel::html
