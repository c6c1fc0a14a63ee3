#include "html/input/focus.h"

#include <algorithm>
#include <climits>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/elements/form_controls.h"
#include "html/elements/input_element.h"
#include "html/elements/reflection.h"
#include "html/input/ui_events.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

bool is_focusable_by_default(const Element& element) {
  return element.is_html() &&
         (ascii::is_one_of(element.local_name(), {"button", "input", "select", "summary", "textarea"}) ||
          (element.is("a") && element.has_attribute("href")));
}

int tab_index(const Element& element) {
  return parse_integer(element.attribute_or_empty("tabindex")).value_or(is_focusable_by_default(element) ? 0 : -1);
}
void set_tab_index(Element& element, int index) { element.set_attribute("tabindex", std::to_string(index)); }

bool is_focusable(const Element& element) {
  return (is_focusable_by_default(element) || parse_integer(element.attribute_or_empty("tabindex"))) &&
         !is_disabled(element) && element.realm().state<View>().is_visible(element);
}

/// A group of radio buttons is one stop: at its checked button, if it has one.
bool is_tab_stop_of_group(Element& element, const Element* focused) {
  auto* input = js::as<InputElement>(&element);
  if (!input || input->checked()) return true;
  const auto group = input->radio_group();
  return std::none_of(group.begin(), group.end(),
                      [focused](const InputElement* each) { return each->checked() || each == focused; });
}

void focus_from_script(Element& element, const js::Dictionary& options) {
  const bool scrolls = !options.get<bool>("preventScroll");
  if (element.realm().state<Focus>().focus(element) && scrolls) element.realm().state<View>().reveal_lazily(element);
}

void blur_from_script(Element& element) {
  if (auto& focus = element.realm().state<Focus>(); focus.element() == &element) focus.move_to(nullptr);
}

}  // namespace

void define_focus_members(js::InterfaceBuilder& element) {
  element.method<&focus_from_script>("focus").method<&blur_from_script>("blur").attribute<&tab_index, &set_tab_index>(
      "tabIndex");
}

bool Focus::focus(Element& element) {
  if (!is_focusable(element)) return false;
  move_to(&element);
  return true;
}

void Focus::fix_up() {
  if (element_ && !is_focusable(*element_)) set(nullptr);
}

void Focus::focus_first_within(const Element& container) {
  Element* preferred = find_element(
      container, [](const Element& each) { return each.has_attribute("autofocus") && is_focusable(each); });
  if (Element* first = preferred ? preferred : find_element(container, &is_focusable)) move_to(first);
}

void Focus::focus_from_click(Element* target) {
  while (target && !is_focusable(*target)) target = target->parent_element();
  move_to(target);
}

// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
void Focus::move_sequentially(bool forwards) {
  std::vector<Element*> order;
  for_each_element(Document::of(realm_), [&](Element& each) {
    if (element_ == &each || (tab_index(each) >= 0 && is_focusable(each) && is_tab_stop_of_group(each, element())))
      order.push_back(&each);
  });
  // Positive indices come first, and the rest in tree order.
  const auto rank = [](const Element* each) { return tab_index(*each) > 0 ? tab_index(*each) : INT_MAX; };
  std::stable_sort(order.begin(), order.end(), [&](const Element* a, const Element* b) { return rank(a) < rank(b); });
  if (!forwards) std::reverse(order.begin(), order.end());
  const auto current = std::find(order.begin(), order.end(), element());
  const auto next = current == order.end() ? order.begin() : current + 1;
  const js::Ref target = next == order.end() ? nullptr : *next;
  if (auto* control = js::as<TextControl>(target.get()); control && target->is("input"))
    control->set_selection(0, UINT32_MAX);
  move_to(target.get());
  if (target) realm_.state<View>().reveal(*target);
}

void Focus::move_to(Element* element) {
  const js::Ref next(element);
  const js::Ref previous = element_;
  if (previous == element) return;
  if (previous) {
    set(nullptr);
    if (auto* control = js::as<TextControl>(previous.get())) control->commit_edits();
    fire_focus_event(*previous, "blur", false, element);
    fire_focus_event(*previous, "focusout", true, element);
  }
  // A listener may have put the focus elsewhere.
  if (!next || element_ || !next->is_connected()) return;
  set(element);
  fire_focus_event(*next, "focus", false, previous.get());
  if (element_ == element) fire_focus_event(*next, "focusin", true, previous.get());
}

void Focus::will_remove(const Node& node) {
  if (element_ && node.contains(element())) element_ = nullptr;
}

void Focus::set(Element* element) {
  element_ = element;
  Document::of(realm_).did_change(Document::Change::Appearance);
}

void Focus::fire_focus_event(Element& target, const char* type, bool bubbles, Element* related) {
  target.dispatch(
      create_ui_event(realm_, type, kFocusEvent, web::Event::kComposed | (bubbles ? web::Event::kBubbles : 0))
          ->with("relatedTarget", related));
}

}  // namespace taskwheel::html
