#include "html/input/editing.h"

#include <algorithm>

#include "engine/js/realm.h"
#include "engine/js/text.h"
#include "html/elements/input_element.h"
#include "html/elements/reflection.h"
#include "html/elements/select_element.h"
#include "html/input/focus.h"
#include "html/input/ui_events.h"

namespace taskwheel::html {
namespace {

/// `change` returns false if there was nothing to do.
void edit(TextControl& control, const char* input_type, const std::string* data, FunctionRef<bool()> change) {
  const auto fire = [&](const char* type, unsigned flags) {
    return control.dispatch(
        create_ui_event(control.realm(), type, kInputEvent, flags)->with("inputType", input_type).with("data", data));
  };
  if (control.is_editable() && fire("beforeinput", kUiEventFlags) && control.is_editable() && change()) {
    fire("input", web::Event::kBubbles | web::Event::kComposed);
  }
}

/// One character along from `offset`, which may be two code units.
std::uint32_t step_caret(const TextControl& control, std::uint32_t offset, bool forwards) {
  const std::u16string units = js::to_utf16(control.text());
  do {
    if (offset == (forwards ? units.size() : 0)) break;
    forwards ? ++offset : --offset;
  } while ((units[offset] & 0xFC00U) == 0xDC00U);
  return offset;
}

bool delete_text(TextControl& control, bool forwards) {
  auto [start, end] = control.selection();
  if (start == end) (forwards ? end : start) = step_caret(control, start, forwards);
  if (start == end) return false;
  control.set_selection(start, end);
  control.replace_selection("");
  return true;
}

bool edit_text(TextControl& control, const std::string& key) {
  if (key == "Backspace" || key == "Delete") {
    edit(control, key == "Delete" ? "deleteContentForward" : "deleteContentBackward", nullptr,
         [&] { return delete_text(control, key == "Delete"); });
    return true;
  }
  const auto [start, end] = control.selection();
  std::optional<std::uint32_t> caret;
  if (key == "ArrowLeft") caret = start == end ? step_caret(control, start, false) : start;
  if (key == "ArrowRight") caret = start == end ? step_caret(control, end, true) : end;
  if (key == "Home" || key == "ArrowUp") caret = 0;
  if (key == "End" || key == "ArrowDown") caret = UINT32_MAX;
  if (caret) control.set_selection(*caret, *caret);
  return caret.has_value();
}

void step_through_options(SelectElement& select, int direction) {
  const auto options = select.options();
  for (int index = select.selected_index() + direction; index >= 0 && index < std::ssize(options); index += direction) {
    if (is_disabled(*options[index])) continue;
    select.set_selected_index(index);
    return fire_input_and_change(select);
  }
}

void step_through_radios(InputElement& radio, int direction) {
  auto group = radio.radio_group();
  std::erase_if(group, [&](const InputElement* each) { return each != &radio && is_disabled(*each); });
  const auto index = std::find(group.begin(), group.end(), &radio) - group.begin();
  const js::Ref next = group[(index + direction + group.size()) % group.size()];
  if (next == &radio) return;
  radio.realm().state<Focus>().focus(*next);
  next->click(true);
}

}  // namespace

void insert_into(TextControl& control, const std::string& text) {
  const bool is_line_break = text == "\n";
  edit(control, is_line_break ? "insertLineBreak" : "insertText", is_line_break ? nullptr : &text, [&] {
    const auto [start, end] = control.selection();
    const int longest = parse_integer(control.attribute_or_empty("maxlength")).value_or(-1);
    if (longest >= 0 && js::to_utf16(control.text() + text).size() - (end - start) > static_cast<std::size_t>(longest))
      return false;
    if (is_line_break && control.is("input")) return false;
    control.replace_selection(text);
    return true;
  });
}

bool edit_with_key(Element& element, const std::string& key) {
  if (auto* control = js::as<TextControl>(&element); control && control->takes_text()) return edit_text(*control, key);
  if (!key.starts_with("Arrow")) return false;
  const int direction = key == "ArrowDown" || key == "ArrowRight" ? 1 : -1;
  auto* select = js::as<SelectElement>(&element);
  auto* radio = js::as<InputElement>(&element);
  if (radio && radio->input_type() != "radio") radio = nullptr;
  if (select) step_through_options(*select, direction);
  if (radio) step_through_radios(*radio, direction);
  return select || radio;
}

}  // namespace taskwheel::html
