#include "html/input/keyboard.h"

#include "engine/js/realm.h"
#include "html/dom/document.h"
#include "html/elements/dialog_element.h"
#include "html/elements/form_element.h"
#include "html/elements/input_element.h"
#include "html/input/editing.h"
#include "html/input/focus.h"
#include "html/input/ui_events.h"
#include "html/rendering/scrolling.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

bool is_button_like(const Element& element) {
  const auto* input = js::as<InputElement>(&element);
  return input ? input->is_button() : element.is("button") || element.is("summary");
}

bool is_clicked_by_space(const Element& element) {
  const auto* input = js::as<InputElement>(&element);
  return is_button_like(element) || (input && input->is_checkable());
}

void scroll_with_key(Element& focused, const std::string& key) {
  constexpr int kLine = 40;
  const int page = focused.realm().state<View>().viewport().height - kLine;
  const int down = key == "ArrowDown"  ? kLine
                   : key == "ArrowUp"  ? -kLine
                   : key == "PageDown" ? page
                   : key == "PageUp"   ? -page
                                       : 0;
  if (down != 0) scroll_as_user(focused.realm(), &focused, {0, down});
}

}  // namespace

void Keyboard::press(Key key) {
  const bool repeats = !down_.insert(key.code).second;
  if (is_down("ShiftLeft")) key.key = key.shifted;
  if (!fire_key_event("keydown", key, 0, repeats)) return;
  // Looked up again after each event, since a listener may move the focus.
  if (const auto element = target()) act_on_key_down(*element, key);

  const bool is_enter = key.key == "Enter";
  if ((key.key.size() > 1 && !is_enter) || is_down("ControlLeft") || is_down("AltLeft") || is_down("MetaLeft")) return;
  if (!fire_key_event("keypress", key, is_enter ? '\r' : key.key[0], repeats)) return;
  if (!is_enter) return insert_text(key.key);
  if (const auto element = target()) act_on_enter(*element);
}

void Keyboard::release(Key key) {
  down_.erase(key.code);
  if (is_down("ShiftLeft")) key.key = key.shifted;
  const auto pressed = key.key == " " ? std::exchange(pressed_by_space_, nullptr) : nullptr;
  if (fire_key_event("keyup", key) && pressed && pressed == target().get())
    static_cast<HtmlElement&>(*pressed).click(true);
}

void Keyboard::insert_text(const std::string& text) {
  if (const js::Ref control = js::as<TextControl>(target().get())) insert_into(*control, text);
}

void Keyboard::set_modifiers(web::Event& event) const {
  for (const auto& [field, code] : {std::pair("shiftKey", "ShiftLeft"),
                                    {"ctrlKey", "ControlLeft"},
                                    {"altKey", "AltLeft"},
                                    {"metaKey", "MetaLeft"}}) {
    if (is_down(code)) event.with(field, true);
  }
}

js::Ref<Element> Keyboard::target() const {
  Element* focused = realm_.state<Focus>().element();
  const Document& document = Document::of(realm_);
  return focused && !is_disabled(*focused) ? focused : document.body() ? document.body() : document.document_element();
}

bool Keyboard::fire_key_event(const char* type, const Key& key, int char_code, bool repeats) {
  const js::Ref element = target();
  const js::Ref event = create_ui_event(realm_, type, kKeyboardEvent);
  const int legacy_code = char_code != 0 ? char_code : key.key_code;
  event->with("key", key.key)
      .with("code", key.code)
      .with("location", key.is_modifier() ? 1 : 0)
      .with("repeat", repeats);
  event->with("charCode", char_code).with("keyCode", legacy_code).with("which", legacy_code);
  set_modifiers(*event);
  return element && element->dispatch(*event);
}

void Keyboard::act_on_key_down(Element& element, const Key& key) {
  auto* control = js::as<TextControl>(&element);
  if (key.key == "Tab") {
    realm_.state<Focus>().move_sequentially(!is_down("ShiftLeft"));
  } else if (key.key == "Escape") {
    DialogElement::cancel_topmost_modal(element.document());
  } else if (key.key == " " && is_clicked_by_space(element)) {
    pressed_by_space_ = element;
  } else if (control && key.code == "KeyA" && is_down("ControlLeft")) {
    control->set_selection(0, UINT32_MAX);
  } else if (!edit_with_key(element, key.key)) {
    scroll_with_key(element, key.key);
  }
}

void Keyboard::act_on_enter(Element& element) {
  if (is_button_like(element) || element.is("a")) return static_cast<HtmlElement&>(element).click(true);
  auto* control = js::as<TextControl>(&element);
  if (!control) return;
  insert_into(*control, "\n");
  if (!control->is("input")) return;
  control->commit_edits();
  if (const js::Ref form = form_owner(*control)) form->submit_implicitly();
}

}  // namespace taskwheel::html
