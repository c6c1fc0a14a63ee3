#include "render/layout/measurements.h"

#include "render/layout/overflow.h"
#include "render/layout/placement.h"
#include "render/style/properties.h"

namespace taskwheel::render {
namespace {

html::Point displacement_of(const Box& box) {
  html::Point moved = box.container ? displacement_of(*box.container) - box.container->scroll : html::Point();
  if (const auto& by = box.style().translation; by && !box.is_inline())
    moved = moved + html::Point{by->x.resolve(box.fragments[0].width), by->y.resolve(box.fragments[0].height)};
  return moved;
}

std::optional<Side> side_after(std::string_view prefix, std::string_view property) {
  for (const Side side : kSides) {
    if (property.starts_with(prefix) && property.substr(prefix.size()) == kSideNames[side]) return side;
  }
  return std::nullopt;
}

bool is_horizontal(Side side) { return side == kLeft || side == kRight; }

/// Before scrolling and translation.
html::Rect containing_block_of(const Box& box, html::Size viewport) {
  const Box* block = box.container;
  while (block && block->is_inline() && !box.style().is_out_of_flow()) block = block->container;
  if (!block) return {0, 0, viewport.width, viewport.height};
  return translate(box.style().is_out_of_flow() ? block->padding_box() : block->content_box(),
                   -displacement_of(*block));
}

}  // namespace

html::BoxGeometry describe_geometry(const BoxTree& tree, const Box& box) {
  const Box* container = box.container;
  while (container && tree.principal[container->node()] != container) container = container->container;
  return {.fragments = box.fragments,
          .padding_box = box.padding_box(),
          .content_box = box.content_box(),
          .displacement = displacement_of(box),
          .container = container ? std::optional(container->node()) : std::nullopt,
          .scroll_size = box.scroll_size,
          .scroll = box.scroll,
          .is_inline = box.is_inline(),
          .is_fixed = box.is_fixed,
          .contains_absolute_boxes = contains_absolute_boxes(box.style()),
          .clips = box.clips,
          .is_scroll_container = box.clips && box.style().scrolls(),
          .user_scrolls_x = user_can_scroll(box, box.style().overflow_x),
          .user_scrolls_y = user_can_scroll(box, box.style().overflow_y)};
}

bool depends_on_layout(std::string_view property, std::string_view computed_value) {
  if (property == "width" || property == "height") return true;
  return !computed_value.ends_with("px") &&
         (side_after("", property) || side_after("margin-", property) || side_after("padding-", property));
}

std::optional<int> used_value(const Box& box, std::string_view property, html::Size viewport) {
  const ComputedStyle& style = box.style();
  if (property == "width" || property == "height") {
    if (box.is_inline()) return std::nullopt;
    const html::Rect sized = style.border_box_sizing ? box.fragments.front() : box.content_box();
    return property == "width" ? sized.width : sized.height;
  }
  if (const auto side = side_after("padding-", property)) return box.padding()[*side];

  const html::Rect block = containing_block_of(box, viewport);
  const html::Rect own = translate(box.fragments.front(), -displacement_of(box));
  const Sides<int> gaps{own.y - block.y, right_of(block) - right_of(own), bottom_of(block) - bottom_of(own),
                        own.x - block.x};
  if (const auto side = side_after("margin-", property)) {
    const bool takes_free_space =
        style.margin[*side].is_auto && is_horizontal(*side) && box.is_in_flow() && !box.is_inline_box();
    return takes_free_space ? gaps[*side] : style.margin[*side].resolve(block.width);
  }
  const auto side = side_after("", property);
  if (side && style.is_out_of_flow()) return gaps[*side] - style.margin[*side].resolve(block.width);
  if (!side || style.position != Position::Relative) return std::nullopt;
  const int base = is_horizontal(*side) ? block.width : block.height;
  return style.inset[*side].is_auto ? -style.inset[(*side + 2) % 4].resolve(base) : style.inset[*side].resolve(base);
}

std::vector<html::Rect> find_caret_positions(const Box& field) {
  std::vector<html::Rect> carets;
  for (const auto& child : field.child_list()) {
    const Word* word = as_word(child);
    if (!word) continue;
    const html::Rect start{word->rect.x, word->rect.y, 1, word->rect.height};
    if (carets.empty() || word->is_break()) carets.push_back(start);
    const std::string& text = word->text();
    if (!text.empty()) carets.back() = start;

    // Measuring each character alone takes linear time. Scaling to the word's width makes up for kerning.
    std::vector<std::int64_t> ends;
    for (std::size_t first = 0, next = 1; first < text.size(); first = next++) {
      while (next < text.size() && (text[next] & 0xC0) == 0x80) ++next;
      ends.push_back((ends.empty() ? 0 : ends.back()) + field.font().measure(text.substr(first, next - first)));
    }
    for (const std::int64_t end : ends)
      carets.push_back(
          translate(start, {static_cast<int>(end * word->rect.width / std::max<std::int64_t>(ends.back(), 1)), 0}));
  }
  return carets;
}

}  // namespace taskwheel::render
