// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
#pragma once

#include "engine/web/global_scope.h"

namespace taskwheel::html {

class Document;
class Node;

class Window final : public web::GlobalScope {
 public:
  static const js::Interface kInterface;

  /// Makes the realm's global object a window with an empty document.
  static Window& create(js::Realm& realm, web::Environment environment, io::Url url);
  static Window& of(js::Realm& realm) { return static_cast<Window&>(GlobalScope::of(realm)); }

  explicit Window(web::Environment environment);
  ~Window() override;

  [[nodiscard]] Document& document() const;
  [[nodiscard]] io::Url base_url() const override;

  // From its document.
  void did_change_appearance();
  void will_remove(Node& node);

  void trace(js::Tracer& tracer) const override;

  std::string name;

 private:
  static void define(js::InterfaceBuilder& window);
  [[nodiscard]] bool spans_page() const override { return true; }

  js::Ref<Document> document_;
};

/// Adds the members of Document that need a window.
void define_window_document(js::InterfaceBuilder& document);

}  // namespace taskwheel::html
