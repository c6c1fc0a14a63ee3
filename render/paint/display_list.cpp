#include "render/paint/display_list.h"

#include <list>

#include "render/layout/overflow.h"
#include "render/layout/placement.h"

namespace taskwheel::render {
namespace {

using Items = std::vector<DisplayItem>;

/// A box that is painted as a unit, with its descendants sorted into the phases of painting.
// https://www.w3.org/TR/CSS22/zindex.html#painting-order
struct PaintLayer {
  int z_index = 0;
  Items own;
  Items blocks;
  Items floats;
  Items inlines;
  Items outlines;
  std::list<PaintLayer> children;

  void flatten_into(Items& items) {
    const auto append = [&](const Items& phase) { items.insert(items.end(), phase.begin(), phase.end()); };
    children.sort([](const PaintLayer& a, const PaintLayer& b) { return a.z_index < b.z_index; });
    auto child = children.begin();
    append(own);
    for (; child != children.end() && child->z_index < 0; ++child) child->flatten_into(items);
    for (const Items* phase : {&blocks, &floats, &inlines, &outlines}) append(*phase);
    for (; child != children.end(); ++child) child->flatten_into(items);
  }
};

/// What a box's ancestors tell it.
struct PaintState {
  PaintLayer* layer;
  PaintLayer* stacking_context;
  const Clip* clip = nullptr;
  const Clip* absolute_clip = nullptr;  ///< An absolute box escapes the clips below its containing block.
  float opacity = 1;
};

/// An inline box that is split over lines has no edge where it is cut.
DisplayItem make_fragment_item(const Box& box, std::size_t index, const PaintState& state) {
  auto radii = box.style().border_radius;
  Sides<int> border = box.border();
  if (index > 0) {
    radii[0] = radii[3] = {};
    border[kLeft] = 0;
  }
  if (index + 1 < box.fragments.size()) {
    radii[1] = radii[2] = {};
    border[kRight] = 0;
  }
  return {
      DisplayItem::Kind::Box, &box, nullptr, RoundedRect::with_radii(box.fragments[index], radii), border, state.clip,
      state.opacity};
}

class DisplayListBuilder {
 public:
  explicit DisplayListBuilder(std::deque<Clip>& clips) : clips_(clips) {}

  Items build(const Box& root) {
    PaintLayer layer;
    add_contents(root, layer.own, {&layer, &layer});
    Items items;
    layer.flatten_into(items);
    return items;
  }

 private:
  void add_box(const Box& box, PaintState state) {
    const ComputedStyle& style = box.style();
    if (style.is_out_of_flow()) state.clip = style.position == Position::Fixed ? nullptr : state.absolute_clip;

    if (contains_absolute_boxes(style) || style.opacity < 1) {
      const auto z_index = style.position == Position::Static ? std::nullopt : style.z_index;
      state.layer = &state.stacking_context->children.emplace_back(PaintLayer{z_index.value_or(0)});
      if (z_index || style.position == Position::Fixed || style.translation || style.opacity < 1) {
        state.stacking_context = state.layer;
      }
      add_contents(box, state.layer->own, state);
    } else if (style.floats != Alignment::None || (box.is_inline_box() && !box.is_inline())) {
      Items& phase = style.floats != Alignment::None ? state.layer->floats : state.layer->inlines;
      PaintLayer unit;
      state.layer = &unit;
      add_contents(box, unit.own, state);
      unit.flatten_into(phase);
    } else {
      add_contents(box, box.is_inline() ? state.layer->inlines : state.layer->blocks, state);
    }
  }

  /// The box's own background and border go in `phase`.
  void add_contents(const Box& box, Items& phase, PaintState state) {
    const ComputedStyle& style = box.style();
    state.opacity *= style.opacity;
    for (std::size_t i = 0; i < box.fragments.size(); ++i) {
      DisplayItem item = make_fragment_item(box, i, state);
      phase.push_back(item);
      if (style.outline.used_width() > 0) state.layer->outlines.emplace_back(item).kind = DisplayItem::Kind::Outline;
      item.shape = item.shape.shrunk(item.border);
      if (box.image) {
        item.kind = DisplayItem::Kind::Image;
        item.shape = item.shape.shrunk(box.padding());
        state.layer->inlines.push_back(item);
      }
      if (box.clips)
        state.clip =
            &clips_.emplace_back(Clip{make_fragment_item(box, i, state).shape.shrunk(item.border), state.clip});
    }
    if (box.clips) add_scrollbars(box, state);
    if (contains_absolute_boxes(style)) state.absolute_clip = state.clip;

    for (const auto& child : box.child_list()) {
      if (const Word* word = as_word(child); !word) {
        add_box(*as_box(child), state);
      } else if (!is_empty(word->rect)) {
        state.layer->inlines.push_back(
            {DisplayItem::Kind::Text, &word->owner(), word, {word->rect}, {}, state.clip, state.opacity});
      }
    }
  }

  static void add_scrollbars(const Box& box, const PaintState& state) {
    const html::Size reach{user_can_scroll(box, box.style().overflow_x) ? box.scroll_size.width : 0,
                           user_can_scroll(box, box.style().overflow_y) ? box.scroll_size.height : 0};
    for (const html::Rect& thumb : scrollbar_thumbs(box.padding_box(), reach, box.scroll))
      state.layer->outlines.push_back(
          {DisplayItem::Kind::ScrollbarThumb, &box, nullptr, {thumb}, {}, state.clip, state.opacity});
  }

  std::deque<Clip>& clips_;
};

bool has_background(const ComputedStyle& style) {
  return style.background_color.alpha > 0 || !std::holds_alternative<std::monostate>(style.background_image);
}

bool is_under(const DisplayItem& item, html::Point point) {
  if (item.shape.distance(point.x, point.y) > 0) return false;
  for (const Clip* clip = item.clip; clip; clip = clip->outer) {
    if (clip->shape.distance(point.x, point.y) > 0) return false;
  }
  return true;
}

}  // namespace

DisplayList::DisplayList(const Box& root, const Box* body, html::Size extent)
    : canvas_box_(body && !has_background(root.style()) ? body : &root), extent_(extent) {
  items_ = DisplayListBuilder(clips_).build(root);
}

const Box* DisplayList::hit_test(html::Point point, html::Point scroll) const {
  const html::Point in_document{point.x + scroll.x, point.y + scroll.y};
  for (auto item = items_.rbegin(); item != items_.rend(); ++item) {
    const Box& box = *item->box;
    if (item->kind == DisplayItem::Kind::Outline || !box.style().visible || !box.style().pointer_events) continue;
    if (is_under(*item, box.is_fixed ? point : in_document)) return &box;
  }
  return nullptr;
}

}  // namespace taskwheel::render
