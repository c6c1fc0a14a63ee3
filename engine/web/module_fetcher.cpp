#include "engine/web/module_fetcher.h"

#include <fmt/core.h>

#include "engine/io/encoding.h"
#include "engine/js/errors.h"
#include "engine/web/fetching.h"
#include "engine/web/global_scope.h"

namespace taskwheel::web {
namespace {

// https://mimesniff.spec.whatwg.org/#json-mime-type
bool is_json_type(std::string_view essence) {
  return essence == "application/json" || essence == "text/json" || essence.ends_with("+json");
}

}  // namespace

std::optional<io::Url> parse_url_like(std::string_view specifier, const io::Url& base) {
  const bool is_relative = specifier.starts_with('/') || specifier.starts_with("./") || specifier.starts_with("../");
  return io::Url::parse(specifier, is_relative ? &base : nullptr);
}

void throw_unresolved_specifier(js::Realm& realm, std::string_view specifier) {
  js::throw_type_error(realm, fmt::format("Failed to resolve module specifier \"{}\". Relative references must start "
                                          "with either \"/\", \"./\", or \"../\".",
                                          specifier));
}

std::string ModuleFetcher::resolve(std::string_view specifier, const std::string& base_url) {
  const auto url = parse_url_like(specifier, io::Url::parse(base_url).value_or(GlobalScope::of(realm_).base_url()));
  if (!url) throw_unresolved_specifier(realm_, specifier);
  return url->href();
}

// https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-single-module-script
void ModuleFetcher::fetch(const std::string& url, js::ModuleType type,
                          std::function<void(std::optional<js::Source>)> done) {
  web::fetch(realm_, {io::Url::parse(url).value_or(io::Url())},
             [this, url, type, done = std::move(done)](const io::Response& response) {
               done(source_of(url, type, response));
             });
}

std::optional<js::Source> ModuleFetcher::source_of(const std::string& url, js::ModuleType wanted,
                                                   const io::Response& response) {
  if (!response.ok()) return std::nullopt;
  const std::string type = response.headers.get("content-type").value_or("");
  const bool is_json = wanted == js::ModuleType::Json;
  if (!(is_json ? is_json_type : io::is_javascript_type)(io::mime_essence(type))) {
    GlobalScope::of(realm_).warn(
        fmt::format("{} is not a {}module: its type is \"{}\"", url, is_json ? "JSON " : "", type));
    return std::nullopt;
  }
  // A module is UTF-8 whatever its headers say, and its URL keeps the fragment that it was asked for with.
  return js::Source{io::decode_utf8(response.body), {url.starts_with(response.url) ? url : response.url, 1, 1}};
}

}  // namespace taskwheel::web
