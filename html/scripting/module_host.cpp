#include "html/scripting/module_host.h"

#include <fmt/core.h>

#include "engine/io/ascii.h"
#include "engine/js/language/modules.h"
#include "engine/web/fetching.h"
#include "engine/web/global_scope.h"
#include "html/dom/document.h"
#include "html/scripting/import_map.h"
#include "html/scripting/script_element.h"

namespace taskwheel::html {
namespace {

class WindowModuleHost final : public js::ModuleHost {
 public:
  explicit WindowModuleHost(js::Realm& realm) : realm_(realm) {}

  // Code in the page itself, and code from no file, imports relative to the document.
  std::string resolve(std::string_view specifier, const std::string& base_url) override {
    const Document& document = Document::of(realm_);
    const auto base = base_url == document.url.without_fragment() ? std::nullopt : io::Url::parse(base_url);
    return realm_.state<ImportMap>().resolve(specifier, base.value_or(document.base_url()));
  }

  // https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-single-module-script
  void fetch(const std::string& url, std::function<void(std::optional<js::Source>)> done) override {
    web::fetch(
        realm_, {io::Url::parse(url).value_or(io::Url())},
        [this, url, done = std::move(done)](io::Response response) { done(source_of(url, std::move(response))); });
  }

 private:
  std::optional<js::Source> source_of(const std::string& url, io::Response response) {
    if (!response.ok()) return std::nullopt;
    const std::string type = response.headers.get("content-type").value_or("");
    if (!is_javascript_type(ascii::lower(ascii::trim(type.substr(0, type.find(';')))))) {
      web::GlobalScope::of(realm_).warn(fmt::format("{} is not a module: its type is \"{}\"", url, type));
      return std::nullopt;
    }
    // A module is UTF-8 whatever its headers say, and its URL keeps the fragment that it was asked for with.
    response.headers.remove("content-type");
    return js::Source{response.text("utf-8"), {url.starts_with(response.url) ? url : response.url, 1, 1}};
  }

  js::Realm& realm_;
};

}  // namespace

void install_module_host(js::Realm& realm) { js::set_module_host(realm, std::make_unique<WindowModuleHost>(realm)); }

}  // namespace taskwheel::html
