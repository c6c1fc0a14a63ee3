// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/io/url.h"
#include "engine/js/value.h"

namespace taskwheel::html {

/// All of a page's import maps. Where they disagree, the earlier wins.
class ImportMap {
 public:
  explicit ImportMap(js::Realm& realm) : realm_(realm) {}

  /// Throws into script, and adds nothing, if `json` is not an import map.
  void add(std::string_view json, const io::Url& base);

  /// Throws a TypeError into script if the specifier names no URL.
  std::string resolve(std::string_view specifier, const io::Url& base);

 private:
  /// In descending order, so that a longer prefix comes before a shorter one.
  template <typename T>
  using ByPrefix = std::map<std::string, T, std::greater<>>;
  /// An entry without a URL blocks its specifier.
  using SpecifierMap = ByPrefix<std::optional<io::Url>>;

  SpecifierMap read_specifier_map(const js::Value& object, const io::Url& base);
  std::optional<io::Url> look_up(std::string_view specifier, const io::Url& base);
  std::optional<io::Url> match(const SpecifierMap& map, const std::string& specifier, bool allows_prefix);

  js::Realm& realm_;
  SpecifierMap imports_;
  ByPrefix<SpecifierMap> scopes_;
  /// By base URL and specifier. A later map cannot change these.
  std::map<std::pair<std::string, std::string>, std::string> resolved_;
};

}  // namespace taskwheel::html
