#include "html/input/control_drag.h"

#include <cmath>

#include "engine/io/ascii.h"
#include "engine/js/realm.h"
#include "engine/js/text.h"
#include "html/elements/input_element.h"
#include "html/input/select_list.h"
#include "html/rendering/scrolling.h"
#include "html/rendering/view.h"

namespace taskwheel::html {
namespace {

/// The caret at each offset into the value, which counts UTF-16 code units.
std::vector<Rect> carets_by_offset(const TextControl& field) {
  const std::vector<Rect> by_code_point = field.realm().state<View>().caret_positions(field);
  if (by_code_point.empty()) return {};
  std::vector<Rect> carets{by_code_point.front()};
  std::size_t index = 0;
  for (const char16_t unit : js::to_utf16(field.text())) {
    if (!js::is_lead_surrogate(unit)) ++index;
    carets.push_back(by_code_point[std::min(index, by_code_point.size() - 1)]);
  }
  return carets;
}

/// The nearest on the nearest line.
std::uint32_t text_offset_at(const TextControl& field, Point point) {
  const std::vector<Rect> carets = carets_by_offset(field);
  const auto distance = [&](const Rect& caret) {
    return std::pair(std::abs(centre_of(caret).y - point.y), std::abs(caret.x - point.x));
  };
  return std::ranges::min_element(carets, {}, distance) - carets.begin();
}

void select_word_at(TextControl& field, std::uint32_t offset) {
  const std::u16string text = js::to_utf16(field.text());
  const auto is_in_word = [](char16_t unit) {
    return unit >= 0x80 || ascii::is_alpha(static_cast<char>(unit)) || ascii::is_digit(static_cast<char>(unit));
  };
  std::uint32_t start = offset;
  while (start > 0 && is_in_word(text[start - 1])) --start;
  field.set_selection(start, std::find_if_not(text.begin() + offset, text.end(), is_in_word) - text.begin());
}

bool is_slider(const TextControl& control) {
  const auto* input = js::as<InputElement>(&control);
  return input && input->input_type() == "range";
}

void move_slider(TextControl& slider, int x) {
  js::Realm& realm = slider.realm();
  const auto number = [&](const char* name, double fallback) {
    const std::string_view text = slider.attribute_or_empty(name);
    const double value = text.empty() ? NAN : js::to_number(realm, js::make_string(realm, text));
    return std::isfinite(value) ? value : fallback;
  };
  // The thumb is as wide as the track is tall, and stays within it.
  const Rect track = realm.state<View>().bounding_rect(slider);
  const double position =
      std::clamp((x - track.x - track.height / 2.0) / std::max(track.width - track.height, 1), 0.0, 1.0);
  const double least = number("min", 0);
  double value = position * (number("max", 100) - least);
  if (const double step = number("step", 1); step > 0 && slider.attribute_or_empty("step") != "any")
    value = std::round(value / step) * step;
  // Rounding keeps three steps of 0.1 from showing as 0.30000000000000004.
  const std::string before = slider.text();
  slider.set_text({js::to_string(realm, std::round((least + value) * 1e9) / 1e9)});
  if (slider.text() != before) slider.fire("input", web::Event::kBubbles | web::Event::kComposed);
}

}  // namespace

void ControlDrag::begin(Element& target, Point point, int count) {
  if (auto* option = js::as<OptionElement>(&target)) return choose_option(*option);
  auto* control = js::as<TextControl>(&target);
  if (!control || is_disabled(*control)) return;
  if (control->takes_text()) {
    anchor_ = text_offset_at(*control, point);
    if (count > 1) return count == 2 ? select_word_at(*control, anchor_) : control->set_selection(0, UINT32_MAX);
  } else if (!is_slider(*control)) {
    return;
  }
  control_ = control;
  initial_value_ = control->text();
  move_to(point);
}

void ControlDrag::move_to(Point point) {
  if (!control_) return;
  if (is_slider(*control_)) return move_slider(*control_, point.x);
  const std::uint32_t offset = text_offset_at(*control_, point);
  control_->set_selection(std::min(anchor_, offset), std::max(anchor_, offset));
}

void ControlDrag::end() {
  const auto control = std::exchange(control_, nullptr);
  if (control && is_slider(*control) && control->text() != initial_value_)
    control->fire("change", web::Event::kBubbles);
}

std::vector<Highlight> selection_highlights(TextControl& field) {
  const std::vector<Rect> carets = carets_by_offset(field);
  if (carets.empty()) return {};
  const auto [start, end] = field.selection();
  std::vector<Highlight> highlights{
      {start == end ? Highlight::Kind::Caret : Highlight::Kind::Selection, carets[start]}};
  for (std::uint32_t offset = start + 1; offset <= end; ++offset) {
    if (carets[offset].y != highlights.back().rect.y)
      highlights.push_back({Highlight::Kind::Selection, carets[offset]});
    highlights.back().rect = unite(highlights.back().rect, carets[offset]);
  }
  View& view = field.realm().state<View>();
  for (const Element* each = &field; each;) {
    const auto box = view.geometry(*each);
    if (!box) break;
    for (Highlight& highlight : highlights) {
      if (box->clips) highlight.rect = intersect(highlight.rect, box->padding_box);
    }
    each = view.container_of(*box);
  }
  return highlights;
}

void reveal_caret(TextControl& field) {
  View& view = field.realm().state<View>();
  const std::vector<Rect> carets = carets_by_offset(field);
  const auto box = view.geometry(field);
  if (!box || carets.empty()) return;
  const Rect& caret = carets[field.selection().end];
  view.scroll_to(
      field, box->scroll + scroll_delta(caret, box->content_box, ScrollAlignment::Nearest, ScrollAlignment::Nearest));
}

}  // namespace taskwheel::html
