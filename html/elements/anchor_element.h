// https://html.spec.whatwg.org/multipage/text-level-semantics.html#the-a-element
#pragma once

#include "engine/io/url.h"
#include "html/elements/html_element.h"

namespace taskwheel::html {

class AnchorElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  using HtmlElement::HtmlElement;

  [[nodiscard]] std::optional<io::Url> url() const;

 private:
  [[nodiscard]] bool is_activatable() const override { return has_attribute("href"); }
  void activation_behavior(web::Event& event) override;
};

}  // namespace taskwheel::html
