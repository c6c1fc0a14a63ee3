// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-dialog-element
#pragma once

#include "html/elements/html_element.h"

namespace taskwheel::html {

/// Deviation: a modal dialog does not make the rest of the page inert.
class DialogElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  /// What the Escape key does.
  static void cancel_topmost_modal(Document& document);

  using HtmlElement::HtmlElement;

  void show(bool is_modal);
  void close(const std::optional<std::string>& result);

  std::string return_value;

 private:
  bool is_modal_ = false;
  js::Weak<Element> previously_focused_;
};

}  // namespace taskwheel::html
