#include "html/elements/html_element.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/loop/scoped_value.h"
#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/elements/custom_elements.h"
#include "html/elements/dataset.h"
#include "html/elements/event_handlers.h"
#include "html/elements/form_controls.h"
#include "html/elements/form_element.h"
#include "html/elements/inline_style.h"
#include "html/elements/reflection.h"
#include "html/input/focus.h"
#include "html/input/ui_events.h"
#include "html/rendering/geometry.h"
#include "html/window/unsupported.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

void click_from_script(HtmlElement& element) { element.click(false); }

/// Deviation: made from the markup alone, so style sheets do not change it and it forces no layout.
std::string inner_text(const HtmlElement& root) {
  if (!root.is_connected() || root.is("script") || root.is("style")) return *root.text_content();
  std::vector<std::string> lines(1);
  const auto is_block = [](const Node* node) {
    return node && node->is_element() &&
           ascii::is_one_of(as_element(node)->local_name(),
                            {"article", "div",  "footer", "form", "h1", "h2",  "h3",      "h4",    "h5", "h6", "header",
                             "li",      "main", "nav",    "ol",   "p",  "pre", "section", "table", "tr", "ul"});
  };
  for (const Node* node = root.first_child(); node;) {
    const Element* element = as_element(node);
    const bool is_hidden =
        element && (element->is("script") || element->is("style") || element->has_attribute("hidden"));
    if ((element && element->is("br")) ||
        ((is_block(node) || is_block(node->previous_sibling())) && !ascii::trim(lines.back()).empty()))
      lines.emplace_back();
    if (node->is_text()) lines.back() += *node->node_value();
    node = is_hidden ? node->following_skipping_children(&root) : node->following(&root);
  }
  if (root.is("pre")) return ascii::join(lines, "\n");
  for (std::string& line : lines) line = ascii::strip_and_collapse_whitespace(line);
  return std::string(ascii::trim(ascii::join(lines, "\n"), "\n"));
}

void set_inner_text(HtmlElement& element, const js::NullAsEmpty& text) {
  Document& document = element.document();
  const auto fragment = document.create_document_fragment();
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    if (!line.empty()) fragment->append_child(*document.create_text_node(std::string(line)));
    rest.remove_prefix(line.size());
    if (rest.empty()) break;
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    fragment->append_child(*create_html_element(document, "br"));
  }
  element.replace_all(fragment.get());
}

void define_html_element(js::InterfaceBuilder& element) {
  element.constructor<&construct_html_element>()
      .method<&click_from_script>("click")
      .attribute<&inner_text, &set_inner_text>("innerText");
  reflect_strings(element, {"title", "lang", "dir", "accessKey", "nonce"});
  reflect_booleans(element, {"hidden", "inert", "autofocus"});
  define_dataset(element);
  define_inline_style(element);
  define_focus_members(element);
  define_html_element_geometry(element);
  define_global_event_handlers(element);
}

}  // namespace

const js::Interface HtmlElement::kInterface{"HTMLElement", &Element::kInterface, &define_html_element};

// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
void HtmlElement::click(bool is_trusted) {
  if (is_click_in_progress_ || is_disabled_form_control(*this)) return;
  const js::Ref self(*this);
  const ScopedValue in_progress(is_click_in_progress_, true);
  const auto event = create_ui_event(realm(), "click", kPointerEvent);
  event->with("pointerId", -1).is_trusted = is_trusted;
  dispatch(*event);
}

bool HtmlElement::has_activation_behavior(const web::Event& event) const {
  return is_activatable() && event.implements(kMouseEvent);
}

web::EventTarget* HtmlElement::event_handler_target(std::string_view type) {
  if ((is("body") || is("frameset")) && is_forwarded_to_window(type)) return document().window;
  return is_global_event_type(type) ? this : nullptr;
}

void HtmlElement::set_handler_attribute(std::string_view name, const std::string* code, int line, int column) {
  const std::string_view type = name.substr(std::string_view("on").size());
  EventTarget* target = event_handler_target(type);
  if (!target) return;
  if (!code) return target->set_event_handler(type, nullptr);
  target->set_uncompiled_event_handler(type, {*code, {Document::of(realm()).url.without_fragment(), line, column}});
}

void HtmlElement::attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) {
  Element::attribute_changed(name, old_value, value);
  if (name.starts_with("on")) set_handler_attribute(name, value);
  if (name == "style" && value && document().window) warn_of_unsupported_css(realm(), *value);
}

std::vector<js::Value> HtmlElement::event_handler_scopes() {
  const Element* form = form_owner(*this);
  return form ? std::vector{document().value(), form->value(), value()} : std::vector{document().value(), value()};
}

}  // namespace taskwheel::html
