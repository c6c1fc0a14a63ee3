// The one shape that CSS boxes need.
#pragma once

#include "render/geometry.h"

namespace taskwheel::render {

struct RoundedRect {
  struct Radius {
    float x = 0;
    float y = 0;
  };

  html::Rect rect;
  std::array<Radius, 4> radii;  ///< Clockwise from the top left.

  /// Resolves `border-radius`, scaling it down if corners would overlap.
  static RoundedRect with_radii(const html::Rect& rect, const std::array<Length, 4>& radii);

  /// Negative amounts grow the shape.
  [[nodiscard]] RoundedRect shrunk(const Sides<int>& by) const;
  [[nodiscard]] RoundedRect translated(html::Point by) const { return {translate(rect, by), radii}; }
  /// The rows that no corner cuts into.
  [[nodiscard]] html::Rect core() const;
  /// From the centre of a pixel to the outline; negative inside.
  [[nodiscard]] float distance(int x, int y) const;
  /// How much of a pixel is inside, from 0 to 1.
  [[nodiscard]] float coverage(int x, int y) const;
};

}  // namespace taskwheel::render
