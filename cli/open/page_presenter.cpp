#include "cli/open/page_presenter.h"

#include "engine/js/text.h"
#include "html/dom/document.h"
#include "html/input/focus.h"
#include "html/input/keyboard.h"
#include "html/input/mouse.h"
#include "html/input/select_list.h"
#include "html/rendering/frames.h"
#include "html/rendering/view.h"

namespace taskwheel::cli {

using render::WindowEvent;

void PagePresenter::deliver(const WindowEvent& event) {
  auto& mouse = page_.realm().state<html::Mouse>();
  if (page_.realm().state<html::SelectList>().owner() && deliver_to_list(event)) return;
  switch (event.type) {
    case WindowEvent::Type::MouseMove:
      if (mouse.pressed()) caret_may_have_moved();
      return mouse.move_to(event.point);
    case WindowEvent::Type::MouseDown: return press_button(event);
    case WindowEvent::Type::MouseUp:
      if (!std::exchange(list_took_press_, false)) mouse.release(event.button);
      return;
    case WindowEvent::Type::KeyDown:
    case WindowEvent::Type::KeyUp:
    case WindowEvent::Type::Text: return deliver_to_keyboard(event);
    case WindowEvent::Type::MouseLeave: return mouse.leave();
    case WindowEvent::Type::Wheel: return mouse.scroll(event.delta);
    case WindowEvent::Type::Resize: return page_.realm().state<html::View>().resize(event.size);
    case WindowEvent::Type::Close: return;
  }
}

/// Returns whether the open list of a `select` took the event.
bool PagePresenter::deliver_to_list(const WindowEvent& event) {
  auto& list = page_.realm().state<html::SelectList>();
  if (event.type == WindowEvent::Type::MouseDown) {
    list_took_press_ = true;
    list.press(page_.realm().state<html::Mouse>().position());
    return true;
  }
  const bool closes = event.type == WindowEvent::Type::KeyDown &&
                      (event.text == "Enter" || event.text == "Escape" || event.text == "Tab");
  if (closes) list.close();
  return closes;
}

void PagePresenter::press_button(const WindowEvent& event) {
  auto& mouse = page_.realm().state<html::Mouse>();
  mouse.press(event.button, event.click_count);
  if (event.button == 0 && mouse.pressed() == page_.realm().state<html::Focus>().element())
    page_.realm().state<html::SelectList>().open(mouse.pressed());
}

void PagePresenter::deliver_to_keyboard(const WindowEvent& event) {
  auto& keyboard = page_.realm().state<html::Keyboard>();
  caret_may_have_moved();
  if (event.type == WindowEvent::Type::Text) return keyboard.insert_text(event.text);
  auto key = html::Key::named(event.text);
  if (!key) return;
  // The user's layout has already applied Shift.
  key->shifted = key->key;
  event.type == WindowEvent::Type::KeyDown ? keyboard.press(*key) : keyboard.release(*key);
}

void PagePresenter::caret_may_have_moved() {
  reveals_caret_ = true;
  page_.realm().state<html::Frames>().did_change_appearance();
}

std::vector<html::Highlight> PagePresenter::highlight_focused_field() {
  auto* field = js::as<html::TextControl>(page_.realm().state<html::Focus>().element());
  if (!field || !field->takes_text()) return {};
  if (std::exchange(reveals_caret_, false)) html::reveal_caret(*field);
  return html::selection_highlights(*field);
}

PageFrame PagePresenter::paint() {
  auto& view = page_.realm().state<html::View>();
  const auto highlights = highlight_focused_field();
  const html::Element* hovered = page_.realm().state<html::Mouse>().hovered();
  return {view.paint(highlights), js::to_well_formed(page_.document().title()),
          hovered ? view.cursor_of(*hovered) : html::Cursor::Default,
          highlights.empty() ? std::nullopt : std::optional(highlights.back().rect)};
}

PageFrame PagePresenter::paint_unnoticed() {
  auto& view = page_.realm().state<html::View>();
  if (!onlooker_) onlooker_ = view.make_renderer([] {});
  html::View::Still still = view.take_still();
  onlooker_->set_document(std::move(still.snapshot));
  return {onlooker_->paint(still.scroll, {}), js::to_well_formed(page_.document().title())};
}

}  // namespace taskwheel::cli
