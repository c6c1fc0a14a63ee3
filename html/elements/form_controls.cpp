#include "html/elements/form_controls.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/js/text.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"
#include "html/elements/form_element.h"
#include "html/elements/input_element.h"
#include "html/elements/reflection.h"
#include "html/elements/select_element.h"
#include "html/elements/validation.h"

namespace taskwheel::html {
namespace {

bool is_html_one_of(const Element& element, std::initializer_list<std::string_view> tags) {
  return element.is_html() && ascii::is_one_of(element.local_name(), tags);
}

bool is_first_legend(const Element& element) {
  for (const Element* sibling = &element; (sibling = sibling->previous_element_sibling());) {
    if (sibling->is("legend")) return false;
  }
  return element.is("legend");
}

js::Ref<js::Cell> labels_of(Element& control) {
  Nodes labels;
  for_each_element(control.root(), [&](Element& each) {
    if (auto* label = js::as<LabelElement>(&each); label && label->control() == &control) labels.emplace_back(label);
  });
  return make_static_node_list(control.realm(), std::move(labels));
}

std::uint32_t selection_start(const TextControl& control) { return control.selection().start; }
std::uint32_t selection_end(const TextControl& control) { return control.selection().end; }
void set_selection_start(TextControl& control, std::uint32_t start) {
  control.set_selection(start, std::max(start, selection_end(control)));
}
void set_selection_end(TextControl& control, std::uint32_t end) {
  control.set_selection(selection_start(control), end);
}
void select_all_text(TextControl& control) { control.set_selection(0, UINT32_MAX); }

}  // namespace

const js::Interface TextControl::kInterface{"TextControl", &HtmlElement::kInterface, nullptr,
                                            js::Interface::Style::Abstract};

bool is_listed(const Element& element) {
  return is_html_one_of(element, {"button", "fieldset", "input", "object", "output", "select", "textarea"});
}

FormElement* form_owner(Element& element) {
  if (!is_listed(element)) return nullptr;
  const std::string* id = element.is_connected() ? element.attribute("form") : nullptr;
  return js::as<FormElement>(id ? element.document().element_by_id(*id) : element.closest("form"));
}

bool can_be_disabled(const Element& element) {
  return is_html_one_of(element, {"button", "fieldset", "input", "optgroup", "option", "select", "textarea"});
}

bool is_disabled(const Element& element) {
  if (!can_be_disabled(element)) return false;
  if (element.has_attribute("disabled")) return true;
  const std::string_view group = element.is("option") ? "optgroup" : "fieldset";
  for (const Element *child = &element, *parent = nullptr; (parent = child->parent_element()); child = parent) {
    if (parent->is(group) && parent->has_attribute("disabled") && !is_first_legend(*child)) return true;
  }
  return false;
}

bool is_disabled_form_control(const Element& element) {
  return is_html_one_of(element, {"button", "input", "select", "textarea"}) && is_disabled(element);
}

bool is_checked(const Element& element) {
  if (const auto* input = js::as<InputElement>(&element)) return input->is_checkable() && input->checked();
  const auto* option = js::as<OptionElement>(&element);
  return option && option->selected();
}

void fire_input_and_change(Element& control) {
  control.fire("input", web::Event::kBubbles | web::Event::kComposed);
  control.fire("change", web::Event::kBubbles);
}

void define_form_control(js::InterfaceBuilder& control) {
  control.readonly<&form_owner>("form").readonly<&labels_of>("labels");
  reflect_strings(control, {"name"});
  reflect_booleans(control, {"disabled"});
  define_validation(control);
}

void TextControl::define_members(js::InterfaceBuilder& control) {
  define_form_control(control);
  control.attribute<&TextControl::text, &TextControl::set_text>("value")
      .attribute<&selection_start, &set_selection_start>("selectionStart")
      .attribute<&selection_end, &set_selection_end>("selectionEnd")
      .method<&TextControl::set_selection>("setSelectionRange")
      .method<&select_all_text>("select");
  reflect_strings(control, {"placeholder", "autocomplete"});
  reflect_booleans(control, {"readOnly", "required"});
  reflect_integers(control, {"maxLength", "minLength"});
}

void TextControl::set_text(const js::NullAsEmpty& text) {
  std::string clean = sanitize(text);
  if (clean != this->text()) {
    selection_ = {UINT32_MAX, UINT32_MAX};
    was_edited_by_user_ = false;
  }
  dirty_text_ = std::move(clean);
  document().did_change(Document::Change::Appearance);
}

void TextControl::reset() {
  dirty_text_.reset();
  was_edited_by_user_ = false;
  text_before_edits_.reset();
  document().did_change(Document::Change::Appearance);
}

TextControl::Selection TextControl::selection() const {
  const auto length = static_cast<std::uint32_t>(js::to_utf16(text()).size());
  return {std::min(selection_.start, length), std::min(selection_.end, length)};
}

void TextControl::replace_selection(std::string_view text) {
  const auto [start, end] = selection();
  const std::u16string inserted = js::to_utf16(text);
  was_edited_by_user_ = true;
  if (!text_before_edits_) text_before_edits_ = this->text();
  dirty_text_ = js::to_utf8(js::to_utf16(this->text()).replace(start, end - start, inserted));
  set_selection(start + inserted.size(), start + inserted.size());
  document().did_change(Document::Change::Appearance);
}

void TextControl::commit_edits() {
  if (const auto before = std::exchange(text_before_edits_, {}); before && before != text())
    fire("change", web::Event::kBubbles);
}

}  // namespace taskwheel::html
