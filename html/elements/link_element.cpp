#include "html/elements/link_element.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"
#include "html/window/document_loader.h"

namespace taskwheel::html {
namespace {

void define_link_element(js::InterfaceBuilder& link) {
  reflect_urls(link, {"href"});
  reflect_strings(link, {"rel", "type", "media", "as", "crossOrigin", "integrity"});
  reflect_booleans(link, {"disabled"});
}

}  // namespace

const js::Interface LinkElement::kInterface{"HTMLLinkElement", &HtmlElement::kInterface, &define_link_element};

void LinkElement::attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) {
  HtmlElement::attribute_changed(name, old_value, value);
  if (ascii::is_one_of(name, {"href", "rel", "disabled"})) update_sheet();
}

void LinkElement::became_connected() {
  HtmlElement::became_connected();
  update_sheet();
}

void LinkElement::became_disconnected() {
  HtmlElement::became_disconnected();
  update_sheet();
}

void LinkElement::update_sheet() {
  fetch_.abort();
  const std::string relations = ascii::lower(attribute_or_empty("rel"));
  const bool wants_sheet = is_connected() && document().window && ascii::has_token(relations, "stylesheet") &&
                           !ascii::has_token(relations, "alternate") && !has_attribute("disabled") &&
                           !attribute_or_empty("href").empty();
  const auto url = wants_sheet ? document().parse_url(*attribute("href")) : std::nullopt;
  if (!url) return sheet_.reset();

  DocumentLoader& loader = DocumentLoader::of(document());
  const bool is_from_parser = loader.is_parsing() && !document().current_script;
  fetch_ = web::fetch(realm(), {*url},
                      [self = js::Ref(*this), delay = loader.delay_load_event(),
                       block = is_from_parser ? loader.block_scripts() : nullptr](const io::Response& response) {
                        self->sheet_ =
                            response.ok() ? std::optional(Sheet{response.text(self->document().encoding), response.url})
                                          : std::nullopt;
                        self->document().did_change(Document::Change::Appearance);
                        self->fire(response.ok() ? "load" : "error");
                      });
}

}  // namespace taskwheel::html
