// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
#include "engine/io/ascii.h"
#include "engine/js/realm.h"
#include "html/dom/document.h"
#include "html/elements/form_controls.h"
#include "html/elements/validation.h"
#include "html/input/focus.h"
#include "html/input/mouse.h"
#include "html/selectors/syntax.h"

namespace taskwheel::html::selectors {
namespace {

bool is_empty(Element& element) {
  for (const Node* child = element.first_child(); child; child = child->next_sibling()) {
    if (child->is_element() || (child->is_text() && !child->node_value()->empty())) return false;
  }
  return true;
}

bool is_link(Element& element) { return (element.is("a") || element.is("area")) && element.has_attribute("href"); }
bool is_focused(Element& element) { return element.realm().state<Focus>().element() == &element; }
bool is_field(const Element& element) { return element.is("input") || element.is("select") || element.is("textarea"); }

bool is_defined(Element& element) {
  return element.custom_state == Element::CustomState::Uncustomized ||
         element.custom_state == Element::CustomState::Custom;
}
bool is_valid(Element& element) {
  return (will_validate(element) || element.is("form") || element.is("fieldset")) && !is_invalid(element);
}

bool is_target(Element& element) {
  const Document& document = element.document();
  return document.url.fragment && document.element_by_id(io::percent_decode(*document.url.fragment)) == &element;
}

bool is_editable(Element& element) {
  const auto* control = js::as<TextControl>(&element);
  return control && control->is_editable();
}

bool shows_placeholder(Element& element) {
  const auto* control = js::as<TextControl>(&element);
  return control && element.has_attribute("placeholder") && control->text().empty();
}

constexpr std::pair<std::string_view, StateTest> kStates[] = {
    {"active", [](Element& element) { return element.contains(element.realm().state<Mouse>().pressed()); }},
    {"any-link", &is_link},
    {"checked", [](Element& element) { return is_checked(element); }},
    {"defined", &is_defined},
    {"disabled", [](Element& element) { return is_disabled(element); }},
    {"empty", &is_empty},
    {"enabled", [](Element& element) { return can_be_disabled(element) && !is_disabled(element); }},
    {"focus", &is_focused},
    {"focus-visible", &is_focused},
    {"focus-within", [](Element& element) { return element.contains(element.realm().state<Focus>().element()); }},
    {"hover", [](Element& element) { return element.contains(element.realm().state<Mouse>().hovered()); }},
    {"invalid", &is_invalid},
    {"link", &is_link},
    {"open",
     [](Element& element) { return (element.is("details") || element.is("dialog")) && element.has_attribute("open"); }},
    {"optional", [](Element& element) { return is_field(element) && !element.has_attribute("required"); }},
    {"placeholder-shown", &shows_placeholder},
    {"read-only", [](Element& element) { return !is_editable(element); }},
    {"read-write", &is_editable},
    {"required", [](Element& element) { return is_field(element) && element.has_attribute("required"); }},
    {"root", [](Element& element) { return element.parent() == &element.document(); }},
    {"target", &is_target},
    {"valid", &is_valid},
    {"visited", [](Element&) { return false; }},
};

}  // namespace

StateTest find_state_test(std::string_view name) {
  for (const auto& [each, test] : kStates) {
    if (each == name) return test;
  }
  return nullptr;
}

}  // namespace taskwheel::html::selectors
