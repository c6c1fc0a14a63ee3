#include "html/elements/style_sheet_elements.h"

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "html/dom/document.h"
#include "html/elements/reflection.h"
#include "html/window/document_loader.h"
#include "html/window/unsupported.h"

namespace taskwheel::html {
namespace {

void define_link_element(js::InterfaceBuilder& link) {
  reflect_urls(link, {"href"});
  reflect_strings(link, {"rel", "type", "media", "as", "crossOrigin", "integrity"});
  reflect_booleans(link, {"disabled"});
}

struct CssStyleSheet final : js::Cell {
  static constexpr js::Interface kInterface{"CSSStyleSheet", nullptr, [](js::InterfaceBuilder& /*sheet*/) {}};
};

/// Deviation: a new array each time, not a live list.
std::vector<js::Value> style_sheet_list(const Document& document) {
  js::Realm& realm = document.realm();
  std::vector<js::Value> sheets;
  for_each_element(document, [&](const Element& owner) {
    const auto* link = js::as<LinkElement>(&owner);
    if (link ? !link->sheet() : !owner.is("style")) return;
    const js::Value& sheet = sheets.emplace_back(realm.make<CssStyleSheet>().value());
    js::define_property(realm, sheet, "ownerNode", owner.value());
    js::define_property(realm, sheet, "href", link ? js::make_string(realm, link->sheet()->url) : nullptr);
  });
  return sheets;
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
  fetch_ = web::fetch(
      realm(), {*url},
      [self = js::Ref(*this), delay = loader.delay_load_event(),
       block = is_from_parser ? loader.block_scripts() : nullptr](const io::Response& response) {
        const auto encoding = io::style_sheet_encoding(response.body, self->document().encoding);
        self->sheet_ = response.ok() ? std::optional(Sheet{response.text(encoding), response.url}) : std::nullopt;
        warn_of_unsupported_css(self->realm(), response.body);
        self->document().did_change(Document::Change::Appearance);
        self->fire(response.ok() ? "load" : "error");
      });
}

void StyleElement::became_connected() {
  HtmlElement::became_connected();
  children_changed();
}

void StyleElement::children_changed() {
  loop::EventLoop& loop = realm().loop();
  if (!is_connected() || !document().window || loop.is_pending(load_task_)) return;
  load_task_ = loop.queue_task(loop::TaskSource::Networking,
                               [self = js::Ref(*this), delay = DocumentLoader::of(document()).delay_load_event()] {
                                 warn_of_unsupported_css(self->realm(), self->child_text_content());
                                 self->fire("load");
                               });
}

void define_style_sheets(js::InterfaceBuilder& document) { document.readonly<&style_sheet_list>("styleSheets"); }

}  // namespace taskwheel::html
