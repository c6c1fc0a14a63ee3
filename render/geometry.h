// Arithmetic on rectangles and their sides.
#pragma once

#include "html/rendering/rects.h"
#include "render/style/values.h"

namespace taskwheel::render {

using html::rect_between;

inline Sides<int> all_sides(int value) { return {value, value, value, value}; }

/// Negative amounts grow the rectangle.
inline html::Rect shrink(const html::Rect& rect, const Sides<int>& by) {
  return rect_between(rect.x + by[kLeft], rect.y + by[kTop], right_of(rect) - by[kRight],
                      bottom_of(rect) - by[kBottom]);
}

}  // namespace taskwheel::render
