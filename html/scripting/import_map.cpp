#include "html/scripting/import_map.h"

#include <fmt/core.h>

#include "engine/io/ascii.h"
#include "engine/js/errors.h"
#include "engine/js/objects.h"
#include "engine/web/global_scope.h"
#include "engine/web/module_fetcher.h"

namespace taskwheel::html {
namespace {

bool matches_prefix(std::string_view text, std::string_view key) { return key.ends_with('/') && text.starts_with(key); }

void require_json_object(js::Realm& realm, const js::Value& value, std::string_view what) {
  if (value.is_object() && !js::is_array(realm, value)) return;
  js::throw_type_error(realm, fmt::format("Failed to parse import map: {} must be a JSON object", what));
}

}  // namespace

// https://html.spec.whatwg.org/multipage/webappapis.html#parse-an-import-map-string
void ImportMap::add(std::string_view json, const io::Url& base) {
  const js::Value parsed = js::parse_json(realm_, json);
  require_json_object(realm_, parsed, "the top level");
  js::set_prototype_slot(realm_, parsed, nullptr);
  SpecifierMap imports;
  if (const js::Value listed = js::get(realm_, parsed, "imports"); !listed.is_undefined()) {
    imports = read_specifier_map(listed, base);
  }
  ByPrefix<SpecifierMap> scopes;
  if (const js::Value listed = js::get(realm_, parsed, "scopes"); !listed.is_undefined()) {
    require_json_object(realm_, listed, "\"scopes\"");
    for (const js::Value& key : js::own_property_keys(realm_, listed)) {
      SpecifierMap scoped = read_specifier_map(js::get(realm_, listed, key), base);
      if (const auto prefix = io::Url::parse(js::to_string(realm_, key), &base))
        scopes[prefix->href()] = std::move(scoped);
    }
  }
  imports_.merge(imports);
  for (auto& [prefix, scoped] : scopes) scopes_[prefix].merge(scoped);
}

// https://html.spec.whatwg.org/multipage/webappapis.html#sorting-and-normalizing-a-module-specifier-map
ImportMap::SpecifierMap ImportMap::read_specifier_map(const js::Value& object, const io::Url& base) {
  require_json_object(realm_, object, "\"imports\" and each scope");
  SpecifierMap map;
  for (const js::Value& key : js::own_property_keys(realm_, object)) {
    const std::string specifier = js::to_string(realm_, key);
    if (specifier.empty()) continue;
    const js::Value address = js::get(realm_, object, key);
    std::optional<io::Url> url =
        address.is_string() ? web::parse_url_like(js::to_string(realm_, address), base) : std::nullopt;
    if (url && specifier.ends_with('/') && !url->href().ends_with('/')) url.reset();
    if (!url)
      web::GlobalScope::of(realm_).warn(fmt::format("The import map has no valid address for \"{}\"", specifier));
    const std::optional<io::Url> as_url = web::parse_url_like(specifier, base);
    map[as_url ? as_url->href() : specifier] = std::move(url);
  }
  return map;
}

std::string ImportMap::resolve(std::string_view specifier, const io::Url& base) {
  std::pair key(base.href(), std::string(specifier));
  if (const auto earlier = resolved_.find(key); earlier != resolved_.end()) return earlier->second;
  const std::optional<io::Url> url = look_up(specifier, base);
  if (!url) web::throw_unresolved_specifier(realm_, specifier);
  return resolved_[std::move(key)] = url->href();
}

// https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
std::optional<io::Url> ImportMap::look_up(std::string_view specifier, const io::Url& base) {
  std::optional<io::Url> as_url = web::parse_url_like(specifier, base);
  const std::string normalized = as_url ? as_url->href() : std::string(specifier);
  const bool allows_prefix = !as_url || ascii::is_one_of(as_url->scheme, {"file", "ftp", "http", "https", "ws", "wss"});
  const std::string importer = base.href();
  for (const auto& [prefix, scoped] : scopes_) {
    if (prefix != importer && !matches_prefix(importer, prefix)) continue;
    if (auto url = match(scoped, normalized, allows_prefix)) return url;
  }
  if (auto url = match(imports_, normalized, allows_prefix)) return url;
  return as_url;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#resolving-an-imports-match
std::optional<io::Url> ImportMap::match(const SpecifierMap& map, const std::string& specifier, bool allows_prefix) {
  for (const auto& [key, address] : map) {
    if (key != specifier && !(allows_prefix && matches_prefix(specifier, key))) continue;
    std::optional<io::Url> url = address;
    if (address && key != specifier) url = io::Url::parse(specifier.substr(key.size()), &*address);
    // `..` may not climb out of the mapped folder.
    if (url && address && url->href().starts_with(address->href())) return url;
    js::throw_type_error(
        realm_, fmt::format("Failed to resolve module specifier \"{}\": the import map's entry \"{}\" blocks it",
                            specifier, key));
  }
  return std::nullopt;
}

}  // namespace taskwheel::html
