#include "html/elements/input_element.h"

#include <algorithm>
#include <cmath>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "html/dom/document.h"
#include "html/elements/form_element.h"
#include "html/elements/reflection.h"

namespace taskwheel::html {
namespace {

constexpr std::string_view kTextTypes = "text search tel url email password number date month week time datetime-local";
constexpr std::string_view kOtherTypes = "hidden range color checkbox radio file submit image reset button";

void set_input_type(InputElement& input, std::string type) { input.set_attribute("type", std::move(type)); }
double value_as_number(const InputElement& input) { return parse_number(input.text()); }
void set_value_as_number(InputElement& input, double value) { input.set_text({js::to_string(input.realm(), value)}); }

void define_input_element(js::InterfaceBuilder& input) {
  TextControl::define_members(input);
  input.attribute<&InputElement::input_type, &set_input_type>("type")
      .attribute<&InputElement::checked, &InputElement::set_checked>("checked")
      .attribute<&InputElement::indeterminate>("indeterminate")
      .attribute<&value_as_number, &set_value_as_number>("valueAsNumber");
  reflect_strings(input, {"defaultValue", "accept", "alt", "min", "max", "step", "pattern"});
  reflect_booleans(input, {"defaultChecked", "multiple", "formNoValidate"});
}

const char* text_area_type(const TextAreaElement& /*area*/) { return "textarea"; }

void define_text_area_element(js::InterfaceBuilder& area) {
  TextControl::define_members(area);
  area.readonly<&text_area_type>("type").attribute<&Node::child_text_content, &Node::set_text_content>("defaultValue");
  reflect_integers(area, {"rows", "cols"});
}

}  // namespace

const js::Interface InputElement::kInterface{"HTMLInputElement", &TextControl::kInterface, &define_input_element};
const js::Interface TextAreaElement::kInterface{"HTMLTextAreaElement", &TextControl::kInterface,
                                                &define_text_area_element};

std::string InputElement::input_type() const {
  std::string type = ascii::lower(attribute_or_empty("type"));
  return ascii::has_token(kTextTypes, type) || ascii::has_token(kOtherTypes, type) ? type : "text";
}

bool InputElement::is_checkable() const { return ascii::is_one_of(input_type(), {"checkbox", "radio"}); }
bool InputElement::is_button() const { return ascii::is_one_of(input_type(), {"submit", "image", "reset", "button"}); }
bool InputElement::takes_text() const { return ascii::has_token(kTextTypes, input_type()); }
bool InputElement::value_is_attribute() const { return is_checkable() || is_button() || input_type() == "hidden"; }

std::string InputElement::text() const {
  if (!value_is_attribute()) return TextControl::text();
  return is_checkable() && !has_attribute("value") ? "on" : default_text();
}

void InputElement::set_text(const js::NullAsEmpty& text) {
  value_is_attribute() ? set_attribute("value", text) : TextControl::set_text(text);
}

// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
std::string InputElement::sanitize(std::string text) const {
  const std::string type = input_type();
  if (type == "number") return std::isnan(parse_number(text)) ? "" : text;
  if (type == "range") {
    const auto number_or = [](std::string_view written, double fallback) {
      return std::isnan(parse_number(written)) ? fallback : parse_number(written);
    };
    const double least = number_or(attribute_or_empty("min"), 0);
    const double most = std::max(least, number_or(attribute_or_empty("max"), 100));
    return js::to_string(realm(), std::clamp(number_or(text, std::round((least + most) / 2)), least, most));
  }
  std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  return type == "email" || type == "url" ? std::string(ascii::trim(text)) : text;
}

std::string TextAreaElement::sanitize(std::string text) const {
  for (std::size_t at = 0; (at = text.find('\r', at)) != std::string::npos;)
    text.replace(at, text[at + 1] == '\n' ? 2 : 1, "\n");
  return text;
}

std::vector<InputElement*> InputElement::radio_group() {
  const std::string name(attribute_or_empty("name"));
  if (name.empty() || input_type() != "radio" || !parent()) return {this};
  // Parsing or validating a group asks this for each of its members.
  js::check_interrupt(realm());
  std::vector<InputElement*> group;
  const FormElement* form = form_owner(*this);
  const auto consider = [&](Element& each) {
    auto* input = each.attribute_or_empty("name") == name ? js::as<InputElement>(&each) : nullptr;
    if (input && input->input_type() == "radio" && form_owner(*input) == form) group.push_back(input);
  };
  const auto* named = is_connected() ? document().index_for("name").find(name) : nullptr;
  if (!named) {
    for_each_element(root(), consider);
    return group;
  }
  for (Element* each : *named) consider(*each);
  std::sort(group.begin(), group.end(),
            [](const Node* a, const Node* b) { return a->compare_document_position(*b) & kFollowing; });
  return group;
}

void InputElement::set_checked(bool checked) {
  has_dirty_checkedness_ = true;
  update_checkedness(checked);
}

void InputElement::update_checkedness(bool checked) {
  if (checked) {
    for (InputElement* other : radio_group()) other->checked_ = false;
  }
  checked_ = checked;
  document().did_change(Document::Change::Appearance);
}

void InputElement::reset() {
  TextControl::reset();
  has_dirty_checkedness_ = false;
  update_checkedness(has_attribute("checked"));
}

void InputElement::attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) {
  TextControl::attribute_changed(name, old_value, value);
  if (name == "checked" && !has_dirty_checkedness_) update_checkedness(value);
  if (name == "name" || name == "type") update_checkedness(checked_);
}

void InputElement::became_connected() {
  TextControl::became_connected();
  update_checkedness(checked_);
}

void InputElement::cloning_steps(Element& copy) const {
  TextControl::cloning_steps(copy);
  static_cast<InputElement&>(copy).checked_ = checked_;
  static_cast<InputElement&>(copy).has_dirty_checkedness_ = has_dirty_checkedness_;
}

// Listeners see the new state, which is undone if they cancel the click.
void InputElement::legacy_pre_activation_behavior() {
  if (!is_checkable()) return;
  was_checked_ = checked_;
  was_indeterminate_ = indeterminate;
  previous_radio_ = nullptr;
  if (input_type() == "checkbox") {
    indeterminate = false;
    return set_checked(!checked_);
  }
  for (InputElement* radio : radio_group()) {
    if (radio->checked_) previous_radio_ = radio;
  }
  set_checked(true);
}

void InputElement::legacy_canceled_activation_behavior() {
  if (!is_checkable()) return;
  indeterminate = was_indeterminate_;
  update_checkedness(was_checked_);
  if (const auto previous = std::exchange(previous_radio_, nullptr)) previous->update_checkedness(true);
}

void InputElement::activation_behavior(web::Event& /*event*/) {
  previous_radio_ = nullptr;
  if (!is_checkable()) return activate_button(*this, input_type() == "image" ? "submit" : input_type());
  if (is_connected() && checked_ != was_checked_) fire_input_and_change(*this);
}

void InputElement::trace(js::Tracer& tracer) const {
  TextControl::trace(tracer);
  tracer(previous_radio_);
}

}  // namespace taskwheel::html
