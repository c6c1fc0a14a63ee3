#include "embed/global.h"

#include "engine/js/bindings.h"
#include "engine/web/module_fetcher.h"

namespace taskwheel::embed {
namespace {

class EmbeddedGlobal final : public web::GlobalScope {
 public:
  static const js::Interface kInterface;

  explicit EmbeddedGlobal(web::Environment environment) : GlobalScope(std::move(environment)) {}

  using GlobalScope::become_global;
  using GlobalScope::define_shared_members;

  [[nodiscard]] io::Url base_url() const override { return io::Url::parse(io::Site::kOrigin).value_or(io::Url()); }
};

const js::Interface EmbeddedGlobal::kInterface{"GlobalScope", &web::EventTarget::kInterface,
                                               &EmbeddedGlobal::define_shared_members, js::Interface::Style::Global};

}  // namespace

void install_global(js::Realm& realm, web::Environment environment) {
  realm.attach<EmbeddedGlobal>(realm.global(), std::move(environment))->become_global();
  js::set_module_host(realm, std::make_unique<web::ModuleFetcher>(realm));
  // Under the virtual clock its numbers are Math.random's, which must not be trusted with a real program's secrets.
  for (const char* name : {"crypto", "Crypto"}) js::delete_property(realm, realm.global(), name);
}

}  // namespace taskwheel::embed
