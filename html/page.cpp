#include "html/page.h"

#include "engine/web/browser_policy.h"
#include "html/dom/document.h"
#include "html/parser/serializer.h"
#include "html/rendering/view.h"
#include "html/scripting/module_host.h"
#include "html/window/document_loader.h"
#include "html/window/window.h"

namespace taskwheel::html {

Page::Page(Options options)
    : loop_({.clock = options.clock,
             .policy = std::make_unique<web::BrowserPolicy>(),
             .chooser = std::move(options.chooser),
             .observer = options.observer}),
      realm_(loop_, options.seed) {
  Window::create(realm_, std::move(options.environment), std::move(options.url));
  install_module_host(realm_);
  realm_.state<View>().set_renderer_factory(std::move(options.create_renderer));
}

Document& Page::document() { return Document::of(realm_); }

void Page::load(std::string_view bytes, std::function<void()> on_loaded) {
  DocumentLoader::of(document()).start(bytes, std::move(on_loaded));
}

std::string Page::serialize() { return serialize_children(document()); }

Picture Page::paint() { return realm_.state<View>().paint(); }

}  // namespace taskwheel::html
