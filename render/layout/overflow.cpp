#include "render/layout/overflow.h"

#include "render/layout/placement.h"

namespace taskwheel::render {
namespace {

void grow_to_reach(html::Size& size, html::Point origin, const html::Rect& rect) {
  size = {std::max(size.width, right_of(rect) - origin.x), std::max(size.height, bottom_of(rect) - origin.y)};
}

class OverflowMeasurer {
 public:
  explicit OverflowMeasurer(const Box* lender) : lender_(lender) {}

  /// A container is an ancestor, so it has heard from all that it contains before it reports to its own.
  void measure(Box& box, Box* parent, Box* absolute_container) {
    const ComputedStyle& style = box.style();
    box.container = style.position == Position::Fixed ? nullptr : style.is_out_of_flow() ? absolute_container : parent;
    box.clips = style.clips_overflow() && parent && &box != lender_ && !box.is_inline();
    const html::Rect port = box.padding_box();
    box.scroll = {};
    box.scroll_size = size_of(port);
    for (const auto& child : box.child_list()) {
      if (const Word* word = as_word(child)) {
        if (!is_empty(word->rect)) add_in_flow(box, word->rect, {});
      } else {
        measure(*as_box(child), &box, contains_absolute_boxes(style) ? &box : absolute_container);
      }
    }

    const html::Rect border_box = bounds_of(box.fragments);
    if (box.container && !style.is_out_of_flow() && !box.is_inline())
      add_in_flow(*box.container, border_box, box.margin());
    const html::Rect overflow{port.x, port.y, box.scroll_size.width, box.scroll_size.height};
    const html::Rect reach = box.clips ? border_box : unite(border_box, overflow);
    if (is_empty(reach)) return;
    if (box.container) {
      grow_to_reach(box.container->scroll_size, origin_of(box.container->padding_box()), reach);
    } else if (!box.is_fixed) {
      grow_to_reach(document_size, {}, reach);
    }
  }

  html::Size document_size;

 private:
  /// A scroll container keeps margins and its own padding after its contents.
  static void add_in_flow(Box& container, html::Rect rect, const Sides<int>& margin) {
    if (container.clips) {
      rect.width += margin[kRight] + container.padding()[kRight];
      rect.height += margin[kBottom] + container.padding()[kBottom];
    }
    grow_to_reach(container.scroll_size, origin_of(container.padding_box()), rect);
  }

  const Box* lender_;
};

bool is_contained_by(const Box& box, const Box& ancestor) {
  const Box* each = box.container;
  while (each && each != &ancestor) each = each->container;
  return each;
}

void move_contents(const Box& parent, const Box& scroller, html::Point by) {
  for (const auto& child : parent.child_list()) {
    if (Word* word = as_word(child)) {
      word->rect = translate(word->rect, by);
    } else if (Box& box = *as_box(child); !box.style().is_out_of_flow() || is_contained_by(box, scroller)) {
      for (html::Rect& fragment : box.fragments) fragment = translate(fragment, by);
      move_contents(box, scroller, by);
    }
  }
}

}  // namespace

html::Size measure_overflow(Box& root, const Box* body) {
  OverflowMeasurer measurer(root.style().clips_overflow() ? nullptr : body);
  measurer.measure(root, nullptr, nullptr);
  return measurer.document_size;
}

void scroll_box(Box& box, html::Point position) {
  if (!box.clips || !box.style().scrolls()) return;
  position = clamp_scroll(position, box.scroll_size, size_of(box.padding_box()));
  if (position != box.scroll) move_contents(box, box, box.scroll - position);
  box.scroll = position;
}

std::vector<html::Rect> scrollbar_thumbs(const html::Rect& port, html::Size content, html::Point scroll) {
  constexpr int kThickness = 5;
  constexpr int kInset = 2;
  static constexpr int kShortest = 16;
  const auto along = [](int visible, int total, std::int64_t position) {
    const int track = visible - 2 * kInset;
    const int length = std::min(track, std::max(kShortest, static_cast<int>(std::int64_t{track} * visible / total)));
    return std::pair(kInset + static_cast<int>((track - length) * position / (total - visible)), length);
  };
  std::vector<html::Rect> thumbs;
  if (content.height > port.height) {
    const auto [start, length] = along(port.height, content.height, scroll.y);
    thumbs.push_back({right_of(port) - kInset - kThickness, port.y + start, kThickness, length});
  }
  if (content.width > port.width) {
    const auto [start, length] = along(port.width, content.width, scroll.x);
    thumbs.push_back({port.x + start, bottom_of(port) - kInset - kThickness, length, kThickness});
  }
  return thumbs;
}

}  // namespace taskwheel::render
