#include "render/paint/canvas.h"

namespace taskwheel::render {
namespace {

constexpr std::uint32_t opaque_pixel(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
  return 0xFF000000 | red << 16 | green << 8 | blue;
}

}  // namespace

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

void Canvas::blend(int x, int y, Ink ink) {
  if (ink.coverage <= 0) return;
  if (y < clip_core_.y || y >= bottom_of(clip_core_)) {
    for (const RoundedRect& clip : clips_) ink.coverage *= clip.coverage(x, y);
  }
  const auto alpha = static_cast<std::uint32_t>(ink.color.alpha * ink.coverage * opacity_);
  std::uint32_t& pixel = row(y)[x];
  const auto mix = [&](std::uint32_t over, int shift) {
    return (over * alpha + (pixel >> shift & 0xFF) * (255 - alpha) + 127) / 255;
  };
  pixel = opaque_pixel(mix(ink.color.red, 16), mix(ink.color.green, 8), mix(ink.color.blue, 0));
}

}  // namespace taskwheel::render
