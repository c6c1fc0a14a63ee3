#include "html/dom/qualified_name.h"

#include <algorithm>
#include <set>

#include "engine/io/ascii.h"
#include "engine/js/realm.h"
#include "engine/web/dom_exception.h"

namespace taskwheel::html {
namespace {

using namespace std::string_view_literals;

/// What would end a name in markup.
constexpr std::string_view kNameBreakers = "\0\t\n\f\r />"sv;

struct InternedNames {
  std::set<std::string, std::less<>> names;
};

std::string_view intern(js::Realm& realm, std::string_view text) {
  return *realm.state<InternedNames>().names.emplace(text).first;
}

void require_valid_name(js::Realm& realm, std::string_view name, bool is_valid) {
  if (name.empty() || !is_valid)
    web::throw_dom_exception(realm, "InvalidCharacterError", "'" + std::string(name) + "' is not a valid name.");
}

bool has_no_breaker(std::string_view name) { return name.find_first_of(kNameBreakers) == std::string_view::npos; }

}  // namespace

// https://dom.spec.whatwg.org/#valid-element-local-name
void require_element_name(js::Realm& realm, std::string_view name) {
  const auto may_start = [](char c) { return c == ':' || c == '_' || !ascii::is_ascii(c); };
  const auto may_follow = [&](char c) {
    return may_start(c) || ascii::is_alpha(c) || ascii::is_digit(c) || c == '-' || c == '.';
  };
  require_valid_name(realm, name,
                     !name.empty() && (ascii::is_alpha(name[0])
                                           ? has_no_breaker(name)
                                           : may_start(name[0]) && std::all_of(name.begin(), name.end(), may_follow)));
}

void require_attribute_name(js::Realm& realm, std::string_view name) {
  require_valid_name(realm, name, has_no_breaker(name) && name.find('=') == std::string_view::npos);
}

QualifiedName QualifiedName::extract(js::Realm& realm, std::string_view uri, std::string_view qualified,
                                     bool is_element) {
  const std::size_t colon = qualified.find(':');
  const std::string_view prefix = qualified.substr(0, colon == std::string_view::npos ? 0 : colon);
  const std::string_view local = qualified.substr(colon + 1);
  if (colon != std::string_view::npos) require_valid_name(realm, prefix, has_no_breaker(prefix));
  is_element ? require_element_name(realm, local) : require_attribute_name(realm, local);
  if ((!prefix.empty() && uri.empty()) || (prefix == "xml" && uri != namespaces::kXml) ||
      (qualified == "xmlns" || prefix == "xmlns") != (uri == namespaces::kXmlns)) {
    web::throw_dom_exception(realm, "NamespaceError",
                             "'" + std::string(qualified) + "' does not fit the namespace '" + std::string(uri) + "'.");
  }
  return {std::string(local), intern(realm, uri), intern(realm, prefix)};
}

}  // namespace taskwheel::html
