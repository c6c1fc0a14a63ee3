#include "render/paint/canvas.h"

namespace taskwheel::render {

Canvas::Canvas(html::Size size)
    : picture_{size, std::vector(static_cast<std::size_t>(size.width) * size.height, opaque_pixel(255, 255, 255))} {
  reset(1);
}

void Canvas::reset(float opacity) {
  opacity_ = opacity;
  clip_bounds_ = clip_core_ = {0, 0, picture_.size.width, picture_.size.height};
  clips_.clear();
}

void Canvas::clip_to(const RoundedRect& shape) {
  clip_bounds_ = intersect(clip_bounds_, shape.rect);
  clip_core_ = intersect(clip_core_, shape.core());
  clips_.push_back(shape);
}

void Canvas::fill(const RoundedRect& shape, Color color) {
  if (color.alpha == 0) return;
  const html::Rect core = intersect(shape.core(), clip_core_);
  shade(shape.rect, core, [&](int x, int y) { return Ink{color, shape.coverage(x, y)}; });
  if (color.alpha < 255 || opacity_ < 1) {
    shade(core, {}, [&](int, int) { return Ink{color}; });
  } else if (!is_empty(core)) {
    const std::uint32_t pixel = opaque_pixel(color.red, color.green, color.blue);
    for (int y = core.y; y < bottom_of(core); ++y) std::fill_n(row(y) + core.x, core.width, pixel);
  }
}

}  // namespace taskwheel::render
