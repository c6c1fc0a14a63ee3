// https://html.spec.whatwg.org/multipage/links.html#links-created-by-a-and-area-elements
#pragma once

#include "engine/io/url.h"
#include "html/elements/html_element.h"

namespace taskwheel::html {

/// What `<a>` and `<area>` share: a URL whose parts scripts can edit, and which a click follows.
class HyperlinkElement : public HtmlElement {
 public:
  static const js::Interface kInterface;

  using HtmlElement::HtmlElement;

  [[nodiscard]] std::optional<io::Url> url() const;

 private:
  [[nodiscard]] bool is_activatable() const override { return has_attribute("href"); }
  void activation_behavior(web::Event& event) override;
};

class AnchorElement final : public HyperlinkElement {
 public:
  static const js::Interface kInterface;

  using HyperlinkElement::HyperlinkElement;
};

class AreaElement final : public HyperlinkElement {
 public:
  static const js::Interface kInterface;

  using HyperlinkElement::HyperlinkElement;
};

}  // namespace taskwheel::html
