#include "render/paint/rounded_rect.h"

#include <cmath>

namespace taskwheel::render {
namespace {

enum Corner { kTopLeft, kTopRight, kBottomRight, kBottomLeft };

Side horizontal_side(int corner) { return corner == kTopLeft || corner == kBottomLeft ? kLeft : kRight; }
Side vertical_side(int corner) { return corner == kTopLeft || corner == kTopRight ? kTop : kBottom; }

}  // namespace

// https://drafts.csswg.org/css-backgrounds-3/#corner-overlap
RoundedRect RoundedRect::with_radii(const html::Rect& rect, const std::array<Length, 4>& radii) {
  RoundedRect shape{rect};
  auto& r = shape.radii;
  for (int corner = 0; corner < 4; ++corner) {
    r[corner] = {static_cast<float>(radii[corner].resolve(rect.width)),
                 static_cast<float>(radii[corner].resolve(rect.height))};
  }
  const float widest = std::max({r[kTopLeft].x + r[kTopRight].x, r[kBottomLeft].x + r[kBottomRight].x, 1.F});
  const float tallest = std::max({r[kTopLeft].y + r[kBottomLeft].y, r[kTopRight].y + r[kBottomRight].y, 1.F});
  const float scale = std::min({1.F, rect.width / widest, rect.height / tallest});
  for (Radius& radius : r) radius = {radius.x * scale, radius.y * scale};
  return shape;
}

RoundedRect RoundedRect::shrunk(const Sides<int>& by) const {
  RoundedRect shape{shrink(rect, by)};
  for (int corner = 0; corner < 4; ++corner) {
    const auto [x, y] = radii[corner];
    // A square corner stays square as the shape grows.
    if (x <= 0 || y <= 0) continue;
    shape.radii[corner] = {std::max(x - by[horizontal_side(corner)], 0.F),
                           std::max(y - by[vertical_side(corner)], 0.F)};
  }
  return shape;
}

html::Rect RoundedRect::core() const {
  const int top = std::ceil(std::max(radii[kTopLeft].y, radii[kTopRight].y));
  const int bottom = std::ceil(std::max(radii[kBottomLeft].y, radii[kBottomRight].y));
  return shrink(rect, {top, 0, bottom, 0});
}

float RoundedRect::distance(int x, int y) const {
  const Sides<float> inside{y + 0.5F - rect.y, right_of(rect) - x - 0.5F, bottom_of(rect) - y - 0.5F,
                            x + 0.5F - rect.x};
  for (int corner = 0; corner < 4; ++corner) {
    const auto [rx, ry] = radii[corner];
    const float dx = rx - inside[horizontal_side(corner)];
    const float dy = ry - inside[vertical_side(corner)];
    if (dx <= 0 || dy <= 0) continue;
    if (rx <= 0 || ry <= 0) return std::hypot(dx - rx, dy - ry);
    // The ellipse's equation divided by its slope: exact for a circle, and close for the rest.
    const float u = dx / rx;
    const float v = dy / ry;
    const float level = std::sqrt(u * u + v * v);
    return (level - 1) * level / std::sqrt(u * u / (rx * rx) + v * v / (ry * ry));
  }
  return -std::min(std::min(inside[kTop], inside[kBottom]), std::min(inside[kLeft], inside[kRight]));
}

float RoundedRect::coverage(int x, int y) const { return std::clamp(0.5F - distance(x, y), 0.F, 1.F); }

}  // namespace taskwheel::render
