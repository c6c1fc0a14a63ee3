#include "render/layout/placement.h"

#include <deque>

#include "render/geometry.h"

namespace taskwheel::render {
namespace {

/// The stretch of one line that a word or a box takes up, margins included.
struct LineSpan {
  const litehtml::box* line;
  int left;
  int right;
  int baseline;
};

/// What a box's ancestors tell it.
struct Surroundings {
  html::Rect block;                       ///< The content box of the block that it flows in.
  const Box* containing_block = nullptr;  ///< For absolute boxes. Null for the initial containing block.
  bool is_fixed = false;
};

/// One axis of an absolutely positioned box.
struct AbsoluteAxis {
  Length start;
  Length end;
  bool start_margin_is_auto;
  bool end_margin_is_auto;
  int container_size;

  [[nodiscard]] bool is_pinned() const { return !start.is_auto && !end.is_auto; }
  [[nodiscard]] int space() const {
    return container_size - start.resolve(container_size) - end.resolve(container_size);
  }

  /// Where the margin box begins within the container.
  [[nodiscard]] int offset(int margin_box_size, int static_offset) const {
    if (start.is_auto && end.is_auto) return static_offset;
    const int free_space = space() - margin_box_size;
    if (start.is_auto) return free_space;
    if (end.is_auto || !start_margin_is_auto) return start.resolve(container_size);
    return start.resolve(container_size) + (end_margin_is_auto ? std::max(free_space, 0) / 2 : free_space);
  }
};

class Placer {
 public:
  explicit Placer(html::Size viewport) : viewport_{0, 0, viewport.width, viewport.height} {}

  void place_root(Box& root) {
    root.lay_out({}, {viewport_.width, viewport_.width, viewport_.height});
    place_block(root, root.local_border_box(), {viewport_});
    // A containing block is always in place before its turn comes, since it is an ancestor.
    for (; !absolute_boxes_.empty(); absolute_boxes_.pop_front()) {
      place_absolute(*absolute_boxes_.front().first, absolute_boxes_.front().second);
    }
  }

 private:
  static html::Point relative_offset(const ComputedStyle& style, const html::Rect& block) {
    if (style.position != Position::Relative) return {};
    const auto along = [&](Side start, Side end, int base) {
      return style.inset[start].is_auto ? -style.inset[end].resolve(base) : style.inset[start].resolve(base);
    };
    return {along(kLeft, kRight, block.width), along(kTop, kBottom, block.height)};
  }

  /// Appends to `spans` what the children take up on their lines.
  void place_children(Box& parent, Surroundings surroundings, std::vector<LineSpan>& spans) {
    parent.is_fixed = surroundings.is_fixed;
    if (contains_absolute_boxes(parent.style())) surroundings.containing_block = &parent;
    const html::Point origin{surroundings.block.x, surroundings.block.y};
    for (const auto& child : parent.child_list()) {
      if (Word* word = as_word(child)) {
        word->rect = {};
        if (word->skip()) continue;
        word->rect = translate(word->glyph_box(), origin);
        spans.push_back(
            {word->line(), word->rect.x, right_of(word->rect), word->rect.y + word->owner().font().metrics().ascent});
        continue;
      }
      Box& box = *as_box(child);
      if (box.style().is_out_of_flow()) {
        absolute_boxes_.emplace_back(&box, surroundings);
      } else if (box.is_inline()) {
        place_inline(box, surroundings, spans);
      } else if (box.is_row_or_row_group()) {
        // litehtml places cells relative to the table.
        place_children(box, surroundings, spans);
        box.fragments = {bounds_of(block_children_or(box, {origin.x, origin.y, 0, 0}))};
      } else {
        const auto border_box = translate(box.local_border_box(), origin);
        place_block(box, translate(border_box, relative_offset(box.style(), surroundings.block)), surroundings);
        if (!box.is_inline_box()) continue;
        spans.push_back(
            {box.line(), origin.x + box.left(), origin.x + box.right(), origin.y + box.bottom() - box.get_base_line()});
      }
    }
  }

  /// The border boxes of the block-level children in the flow, or failing that `fallback`.
  static std::vector<html::Rect> block_children_or(const Box& parent, const html::Rect& fallback) {
    std::vector<html::Rect> rects;
    for (const auto& child : parent.child_list()) {
      const Box* box = as_box(child);
      if (box && box->is_in_flow()) rects.insert(rects.end(), box->fragments.begin(), box->fragments.end());
    }
    if (rects.empty()) rects.push_back(fallback);
    return rects;
  }

  void place_block(Box& box, html::Rect border_box, Surroundings surroundings) {
    if (const auto& by = box.style().translation) {
      border_box = translate(border_box, {by->x.resolve(border_box.width), by->y.resolve(border_box.height)});
    }
    box.fragments = {border_box};
    box.settle();
    surroundings.block = shrink(shrink(border_box, box.border()), box.padding());
    std::vector<LineSpan> spans;
    place_children(box, surroundings, spans);
  }

  void place_inline(Box& box, Surroundings surroundings, std::vector<LineSpan>& parent_spans) {
    surroundings.block = translate(surroundings.block, relative_offset(box.style(), surroundings.block));
    std::vector<LineSpan> pieces;
    place_children(box, surroundings, pieces);

    std::vector<LineSpan> lines;
    for (const LineSpan& piece : pieces) {
      if (lines.empty() || lines.back().line != piece.line) lines.push_back(piece);
      lines.back().right = std::max(lines.back().right, piece.right);
    }
    if (lines.empty()) {
      html::Rect position{surroundings.block.x, surroundings.block.y, 0, 0};
      if (!parent_spans.empty()) position = {parent_spans.back().right, parent_spans.back().baseline, 0, 0};
      box.fragments = block_children_or(box, position);
      return;
    }

    const auto edge = [&](Side side) { return box.padding()[side] + box.border()[side]; };
    lines.front().left -= edge(kLeft);
    lines.back().right += edge(kRight);
    const auto [ascent, descent] = box.font().metrics();
    box.fragments.clear();
    for (const LineSpan& line : lines) {
      box.fragments.push_back(rect_between(line.left, line.baseline - ascent - edge(kTop), line.right,
                                           line.baseline + descent + edge(kBottom)));
    }
    lines.front().left -= box.margin()[kLeft];
    lines.back().right += box.margin()[kRight];
    parent_spans.insert(parent_spans.end(), lines.begin(), lines.end());
  }

  // https://www.w3.org/TR/CSS22/visudet.html#abs-non-replaced-width
  void place_absolute(Box& box, Surroundings surroundings) {
    const ComputedStyle& style = box.style();
    const Box* ancestor = style.position == Position::Fixed ? nullptr : surroundings.containing_block;
    const html::Rect container = ancestor ? shrink(bounds_of(ancestor->fragments), ancestor->border()) : viewport_;
    surroundings.is_fixed = style.position == Position::Fixed || (ancestor && ancestor->is_fixed);

    const auto axis = [&](Side start, Side end, int size) {
      return AbsoluteAxis{style.inset[start], style.inset[end], style.margin[start].is_auto, style.margin[end].is_auto,
                          size};
    };
    const AbsoluteAxis x = axis(kLeft, kRight, container.width);
    const AbsoluteAxis y = axis(kTop, kBottom, container.height);
    box.lay_out({}, {.available_width = std::max(x.space(), 1),
                     .containing_width = container.width,
                     .containing_height = container.height,
                     .stretches = x.is_pinned(),
                     .stretch_height = y.is_pinned() ? std::optional(y.space()) : std::nullopt});

    const auto& margin = box.margin();
    html::Rect rect = box.local_border_box();
    const html::Point in_flow{surroundings.block.x + box.static_position().x - container.x,
                              surroundings.block.y + box.static_position().y - container.y};
    rect.x = container.x + margin[kLeft] + x.offset(margin[kLeft] + rect.width + margin[kRight], in_flow.x);
    rect.y = container.y + margin[kTop] + y.offset(margin[kTop] + rect.height + margin[kBottom], in_flow.y);
    place_block(box, rect, surroundings);
  }

  html::Rect viewport_;
  std::deque<std::pair<Box*, Surroundings>> absolute_boxes_;
};

}  // namespace

void place_boxes(Box& root, html::Size viewport) { Placer(viewport).place_root(root); }

}  // namespace taskwheel::render
