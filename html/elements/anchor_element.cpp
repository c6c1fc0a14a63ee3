#include "html/elements/anchor_element.h"

#include "engine/io/url_parts.h"
#include "engine/js/bindings.h"
#include "engine/js/text.h"
#include "engine/web/web_idl.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"
#include "html/window/history.h"

namespace taskwheel::html {
namespace {

std::string anchor_part(const HyperlinkElement& anchor, js::Datum part) {
  const auto url = anchor.url();
  if (url) return io::url_part(*url, part.text);
  const std::string_view name = part.text;
  if (name == "href") return js::to_well_formed(anchor.attribute_or_empty("href"));
  return name == "protocol" ? ":" : "";
}

void set_anchor_part(HyperlinkElement& anchor, js::Datum part, const std::string& value) {
  if (const auto url = anchor.url()) anchor.set_attribute("href", io::with_url_part(*url, part.text, value).href());
}

void set_anchor_href(HyperlinkElement& anchor, js::Datum /*part*/, const web::UsvString& value) {
  anchor.set_attribute("href", value);
}

// https://html.spec.whatwg.org/multipage/links.html#api-for-a-and-area-elements
void define_hyperlink_members(js::InterfaceBuilder& link) {
  reflect_strings(link, {"target", "download", "rel", "ping"});
  for (const char* part : io::kUrlParts) link.attribute<&anchor_part, &set_anchor_part>(part, part);
  link.attribute<&anchor_part, &set_anchor_href>("href", "href")
      .readonly<&anchor_part>("origin", "origin")
      .method<&anchor_part>("toString", 0, "href");
}

void define_anchor_element(js::InterfaceBuilder& anchor) {
  define_hyperlink_members(anchor);
  reflect_strings(anchor, {"name", "type", "hreflang"});
  anchor.attribute<&Node::text_content, &Node::set_text_content>("text");
}

void define_area_element(js::InterfaceBuilder& area) {
  define_hyperlink_members(area);
  reflect_strings(area, {"alt", "coords", "shape"});
}

}  // namespace

const js::Interface HyperlinkElement::kInterface{"HTMLAnchorElement or HTMLAreaElement", &HtmlElement::kInterface,
                                                 nullptr, js::Interface::Style::Abstract};
const js::Interface AnchorElement::kInterface{"HTMLAnchorElement", &HyperlinkElement::kInterface,
                                              &define_anchor_element};
const js::Interface AreaElement::kInterface{"HTMLAreaElement", &HyperlinkElement::kInterface, &define_area_element};

std::optional<io::Url> HyperlinkElement::url() const {
  return has_attribute("href") ? document().parse_url(*attribute("href")) : std::nullopt;
}

void HyperlinkElement::activation_behavior(web::Event& /*event*/) {
  if (const auto target = url(); target && document().window) realm().state<SessionHistory>().navigate(*target);
}

}  // namespace taskwheel::html
