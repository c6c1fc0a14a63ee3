// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
#pragma once

#include "html/dom/element.h"

namespace taskwheel::html {

class HtmlElement : public Element {
 public:
  static const js::Interface kInterface;

  using Element::Element;

  /// Fires a click from script, or one that a label or a key stands in for.
  void click(bool is_trusted);

  /// Makes an `on…` attribute the handler, if it names one. The position is that of its value in the page.
  void set_handler_attribute(std::string_view name, const std::string* code, int line = 1, int column = 1);
  EventTarget* event_handler_target(std::string_view type) override;

 protected:
  void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) override;
  std::vector<js::Value> event_handler_scopes() override;

  [[nodiscard]] bool has_activation_behavior(const web::Event& event) const final;
  /// Whether a click makes this element do something.
  [[nodiscard]] virtual bool is_activatable() const { return false; }

 private:
  bool is_click_in_progress_ = false;
};

/// Gives the window the interface of every kind of element.
void expose_element_interfaces(js::Realm& realm);

}  // namespace taskwheel::html
