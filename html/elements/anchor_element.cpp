#include "html/elements/anchor_element.h"

#include "engine/io/url_parts.h"
#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"
#include "html/window/history.h"

namespace taskwheel::html {
namespace {

std::string anchor_part(const AnchorElement& anchor, js::Datum part) {
  const auto url = anchor.url();
  return url ? io::url_part(*url, part.text) : "";
}

void set_anchor_part(AnchorElement& anchor, js::Datum part, const std::string& value) {
  if (const auto url = anchor.url()) anchor.set_attribute("href", io::with_url_part(*url, part.text, value).href());
}

void define_anchor_element(js::InterfaceBuilder& anchor) {
  reflect_urls(anchor, {"href"});
  reflect_strings(anchor, {"target", "download", "rel", "name", "type", "hreflang", "ping"});
  for (const char* part : io::kUrlParts) anchor.attribute<&anchor_part, &set_anchor_part>(part, part);
  anchor.readonly<&anchor_part>("origin", "origin")
      .method<&anchor_part>("toString", 0, "href")
      .attribute<&Node::text_content, &Node::set_text_content>("text");
}

}  // namespace

const js::Interface AnchorElement::kInterface{"HTMLAnchorElement", &HtmlElement::kInterface, &define_anchor_element};

std::optional<io::Url> AnchorElement::url() const {
  return has_attribute("href") ? document().parse_url(*attribute("href")) : std::nullopt;
}

void AnchorElement::activation_behavior(web::Event& /*event*/) {
  if (const auto target = url(); target && document().window) realm().state<SessionHistory>().navigate(*target);
}

}  // namespace taskwheel::html
