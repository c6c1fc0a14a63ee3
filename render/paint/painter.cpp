#include "render/paint/painter.h"

#include <cmath>
#include <numbers>

#include "render/layout/overflow.h"
#include "render/paint/canvas.h"

namespace taskwheel::render {
namespace {

constexpr Color kCaretColor{0, 0, 0, 255};
constexpr Color kSelectionColor{26, 102, 214, 90};
constexpr Color kThumbColor{112, 112, 112, 170};

Color unpack_color(std::uint32_t pixel) {
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>(pixel >> shift); };
  return {channel(16), channel(8), channel(0), channel(24)};
}

/// Weighs each colour by its alpha, so that a fade to `transparent` does not pass through grey.
Color mix_colors(Color from, Color to, float progress) {
  const float alpha = std::lerp(from.alpha, to.alpha, progress);
  const float weight = alpha > 0 ? to.alpha * progress / alpha : 0;
  const auto mix = [&](float a, float b) { return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, weight))); };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue),
          static_cast<std::uint8_t>(std::lround(alpha))};
}

/// Where each stop is along a gradient line of this length.
// https://drafts.csswg.org/css-images-3/#color-stop-fixup
std::vector<float> gradient_stop_positions(const std::vector<LinearGradient::Stop>& stops, int length) {
  std::vector<float> positions(stops.size(), stops.front().position.resolve(length));
  std::size_t previous = 0;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Length& position = stops[i].position;
    if (position.is_auto && i + 1 < stops.size()) continue;
    const float end = std::max<float>(position.is_auto ? length : position.resolve(length), positions[previous]);
    for (std::size_t j = previous + 1; j <= i; ++j) {
      positions[j] = std::lerp(positions[previous], end, static_cast<float>(j - previous) / (i - previous));
    }
    previous = i;
  }
  return positions;
}

html::Size background_tile_size(const BackgroundSize& wanted, html::Size natural, const html::Rect& area) {
  const auto scaled = [](int side, float factor) { return Length{side * factor}.resolve(); };
  if (wanted.fit != BackgroundSize::Fit::None) {
    const float x = static_cast<float>(area.width) / natural.width;
    const float y = static_cast<float>(area.height) / natural.height;
    const float factor = wanted.fit == BackgroundSize::Fit::Cover ? std::max(x, y) : std::min(x, y);
    return {scaled(natural.width, factor), scaled(natural.height, factor)};
  }
  if (wanted.width.is_auto && wanted.height.is_auto) return natural;
  const float ratio = static_cast<float>(natural.width) / natural.height;
  const html::Size given{wanted.width.resolve(area.width), wanted.height.resolve(area.height)};
  return {wanted.width.is_auto ? scaled(given.height, ratio) : given.width,
          wanted.height.is_auto ? scaled(given.width, 1 / ratio) : given.height};
}

/// Which side's border a pixel belongs to. At a corner the two meet along the diagonal.
Side nearest_border_side(const html::Rect& rect, const Sides<int>& widths, int x, int y) {
  const Sides<int> inside{y - rect.y, right_of(rect) - 1 - x, bottom_of(rect) - 1 - y, x - rect.x};
  const auto depth = [&](Side side) { return widths[side] > 0 ? (inside[side] + 0.5F) / widths[side] : INFINITY; };
  return std::ranges::min(kSides, {}, depth);
}

bool is_in_border_gap(BorderStyle style, int width, int along) {
  if (style != BorderStyle::Dashed && style != BorderStyle::Dotted) return false;
  return along / (style == BorderStyle::Dashed ? 3 * width : width) % 2 == 1;
}

class Painter {
 public:
  Painter(ImageCache& images, html::Size viewport, html::Point scroll)
      : canvas_(viewport), images_(images), scroll_(scroll) {}

  html::Picture paint(const DisplayList& list, const std::vector<html::Highlight>& highlights,
                      const html::LimitCheck& check_limits) && {
    const html::Rect viewport = canvas_.clip_bounds();
    canvas_box_ = list.canvas_box();
    if (canvas_box_) {
      const html::Size extent = list.extent();
      const html::Rect document = unite(viewport, {0, 0, extent.width, extent.height});
      paint_background(canvas_box_->style(), {viewport}, translate(document, {-scroll_.x, -scroll_.y}));
    }
    for (const DisplayItem& item : list.items()) {
      check_limits();
      if (item.box->style().visible && item.opacity > 0) paint_item(item);
    }
    canvas_.reset(1);
    for (const auto& [kind, rect] : highlights)
      canvas_.fill({rect}, kind == html::Highlight::Kind::Caret ? kCaretColor : kSelectionColor);
    for (const html::Rect& thumb : scrollbar_thumbs(viewport, list.extent(), scroll_)) paint_thumb(thumb);
    return std::move(canvas_).take_picture();
  }

 private:
  void paint_item(const DisplayItem& item) {
    const html::Point offset = item.box->is_fixed ? html::Point{} : html::Point{-scroll_.x, -scroll_.y};
    canvas_.reset(item.opacity);
    for (const Clip* clip = item.clip; clip; clip = clip->outer) canvas_.clip_to(clip->shape.translated(offset));
    const RoundedRect shape = item.shape.translated(offset);
    const ComputedStyle& style = item.box->style();

    switch (item.kind) {
      case DisplayItem::Kind::Box:
        for (auto shadow = style.box_shadows.rbegin(); shadow != style.box_shadows.rend(); ++shadow) {
          paint_shadow(*shadow, shape);
        }
        if (item.box != canvas_box_) paint_background(style, shape, shrink(shape.rect, item.border));
        paint_border(shape, item.border, style.border, style.color);
        break;
      case DisplayItem::Kind::Image: paint_tiles(*item.box->image, shape, shape.rect, {false, false}); break;
      case DisplayItem::Kind::Text: paint_word(*item.word, shape.rect); break;
      case DisplayItem::Kind::ScrollbarThumb: paint_thumb(shape.rect); break;
      case DisplayItem::Kind::Outline: {
        const Border& outline = style.outline;
        paint_border(shape.shrunk(all_sides(-outline.width - style.outline_offset)), all_sides(outline.width),
                     {outline, outline, outline, outline}, style.color);
        break;
      }
    }
  }

  void paint_thumb(const html::Rect& thumb) {
    constexpr Length kRadius{3};
    if (!is_empty(thumb))
      canvas_.fill(RoundedRect::with_radii(thumb, {kRadius, kRadius, kRadius, kRadius}), kThumbColor);
  }

  void paint_shadow(const BoxShadow& shadow, const RoundedRect& box) {
    const RoundedRect shape = box.translated(shadow.offset).shrunk(all_sides(-shadow.spread));
    const float reach = shadow.blur + 0.5F;
    canvas_.shade(shrink(shape.rect, all_sides(-shadow.blur)), box.core(), [&](int x, int y) {
      // A smooth step across the edge is close to a Gaussian blur of it.
      const float t = std::clamp(0.5F - shape.distance(x, y) / (2 * reach), 0.F, 1.F);
      return Ink{shadow.color, t * t * (3 - 2 * t) * (1 - box.coverage(x, y))};
    });
  }

  /// The image is sized and positioned in `area`.
  void paint_background(const ComputedStyle& style, const RoundedRect& shape, const html::Rect& area) {
    if (is_empty(intersect(shape.rect, canvas_.clip_bounds()))) return;
    canvas_.fill(shape, style.background_color);
    if (const auto* gradient = std::get_if<LinearGradient>(&style.background_image)) {
      paint_gradient(*gradient, shape, area);
    }
    const auto* url = std::get_if<ImageUrl>(&style.background_image);
    if (Image* image = url ? images_.find(*url) : nullptr) {
      const auto [width, height] = background_tile_size(style.background_size, image->size(), area);
      const auto& [x, y] = style.background_position;
      const html::Rect tile{area.x + x.resolve(area.width - width), area.y + y.resolve(area.height - height), width,
                            height};
      paint_tiles(*image, shape, tile, style.background_repeat);
    }
  }

  /// Fills `shape`, or its part within `area`, with the colours that `color_at(x, y)` gives.
  void fill_with(const RoundedRect& shape, const html::Rect& area, const auto& color_at) {
    const html::Rect core = intersect(shape.core(), area);
    canvas_.shade(core, {}, [&](int x, int y) { return Ink{color_at(x, y)}; });
    canvas_.shade(area, core, [&](int x, int y) { return Ink{color_at(x, y), shape.coverage(x, y)}; });
  }

  void paint_gradient(const LinearGradient& gradient, const RoundedRect& shape, const html::Rect& area) {
    const float radians = gradient.degrees * std::numbers::pi_v<float> / 180;
    const float dx = std::sin(radians);
    const float dy = -std::cos(radians);
    const float length = std::abs(area.width * dx) + std::abs(area.height * dy);
    const auto positions = gradient_stop_positions(gradient.stops, std::lround(length));
    const float start = (area.x + area.width / 2.F) * dx + (area.y + area.height / 2.F) * dy - length / 2;

    const auto color_along = [&](float along) {
      const std::size_t next = std::ranges::upper_bound(positions, along) - positions.begin();
      if (next == 0) return gradient.stops.front().color;
      if (next == positions.size()) return gradient.stops.back().color;
      const float progress = (along - positions[next - 1]) / (positions[next] - positions[next - 1]);
      return mix_colors(gradient.stops[next - 1].color, gradient.stops[next].color, progress);
    };
    // One colour for each pixel of the line that can be seen.
    const html::Rect visible = intersect(shape.rect, canvas_.clip_bounds());
    const auto project = [&](int x, int y) { return (x + 0.5F) * dx + (y + 0.5F) * dy - start; };
    const float first =
        std::floor(project(dx < 0 ? right_of(visible) : visible.x, dy < 0 ? bottom_of(visible) : visible.y));
    std::vector<Color> ramp(visible.width + visible.height + 2);
    for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = color_along(first + i + 0.5F);
    const int last = static_cast<int>(ramp.size()) - 1;
    fill_with(shape, shape.rect,
              [&](int x, int y) { return ramp[std::clamp(static_cast<int>(project(x, y) - first), 0, last)]; });
  }

  void paint_tiles(Image& image, const RoundedRect& shape, const html::Rect& tile, BackgroundRepeat repeat) {
    const html::Rect& all = shape.rect;
    const html::Rect area = intersect(all, {repeat.x ? all.x : tile.x, repeat.y ? all.y : tile.y,
                                            repeat.x ? all.width : tile.width, repeat.y ? all.height : tile.height});
    if (is_empty(tile) || is_empty(intersect(area, canvas_.clip_bounds()))) return;
    const SDL_Surface& pixels = image.scaled_toward({tile.width, tile.height});
    const auto sample = [](std::int64_t offset, int tile_side, int image_side) {
      return static_cast<int>((offset % tile_side + tile_side) % tile_side * image_side / tile_side);
    };
    fill_with(shape, area, [&](int x, int y) {
      return unpack_color(
          pixel_at(pixels, sample(x - tile.x, tile.width, pixels.w), sample(y - tile.y, tile.height, pixels.h)));
    });
  }

  void paint_border(const RoundedRect& outer, const Sides<int>& widths, const Sides<Border>& borders,
                    Color text_color) {
    if (widths == all_sides(0)) return;
    const RoundedRect inner = outer.shrunk(widths);
    const html::Rect& rect = outer.rect;
    canvas_.shade(rect, inner.core(), [&](int x, int y) {
      const float coverage = outer.coverage(x, y) - inner.coverage(x, y);
      if (coverage <= 0) return Ink{{}, 0};
      const Side side = nearest_border_side(rect, widths, x, y);
      const int along = side == kTop || side == kBottom ? x - rect.x : y - rect.y;
      const bool in_gap = is_in_border_gap(borders[side].style, widths[side], along);
      return Ink{borders[side].color.value_or(text_color), in_gap ? 0 : coverage};
    });
  }

  void paint_word(const Word& word, const html::Rect& rect) {
    // Glyphs from a fallback font may reach beyond the word's box.
    if (is_empty(intersect(shrink(rect, all_sides(-rect.height)), canvas_.clip_bounds()))) return;
    const ComputedStyle& style = word.owner().style();
    Font& font = word.owner().font();
    const int baseline = rect.y + font.metrics().ascent;

    for (TextRun& run : font.shape(word.text())) {
      const html::Point at{rect.x + run.x, baseline - run.ascent};
      if (at.x + run.width < 0 || at.x >= right_of(canvas_.clip_bounds())) continue;
      const SDL_Surface* mask = font.rasterize(run);
      if (!mask) continue;
      canvas_.shade({at.x, at.y, mask->w, mask->h}, {}, [&](int x, int y) {
        return Ink{style.color, (pixel_at(*mask, x - at.x, y - at.y) >> 24) / 255.F};
      });
    }

    if (style.text_decoration == TextDecoration::None) return;
    const int thickness = std::max(1, static_cast<int>(style.font_size / 14));
    const int y = style.text_decoration == TextDecoration::Underline ? baseline + thickness
                                                                     : baseline - font.metrics().ascent / 3;
    canvas_.fill({{rect.x, y, rect.width, thickness}}, style.color);
  }

  Canvas canvas_;
  ImageCache& images_;
  html::Point scroll_;
  const Box* canvas_box_ = nullptr;
};

}  // namespace

html::Picture paint_display_list(const DisplayList& list, ImageCache& images, html::Size viewport, html::Point scroll,
                                 const std::vector<html::Highlight>& highlights, const html::LimitCheck& check_limits) {
  return Painter(images, viewport, scroll).paint(list, highlights, check_limits);
}

}  // namespace taskwheel::render
