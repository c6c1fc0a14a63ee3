#include "html/scripting/module_host.h"

#include "engine/js/realm.h"
#include "engine/web/module_fetcher.h"
#include "html/dom/document.h"
#include "html/scripting/import_map.h"

namespace taskwheel::html {
namespace {

class WindowModuleHost final : public web::ModuleFetcher {
 public:
  using ModuleFetcher::ModuleFetcher;

  // Code in the page itself, and code from no file, imports relative to the document.
  std::string resolve(std::string_view specifier, const std::string& base_url) override {
    const Document& document = Document::of(realm_);
    const auto base = base_url == document.url.without_fragment() ? std::nullopt : io::Url::parse(base_url);
    return realm_.state<ImportMap>().resolve(specifier, base.value_or(document.base_url()));
  }
};

}  // namespace

void install_module_host(js::Realm& realm) { js::set_module_host(realm, std::make_unique<WindowModuleHost>(realm)); }

}  // namespace taskwheel::html
