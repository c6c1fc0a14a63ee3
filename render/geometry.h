// Arithmetic on rectangles.
#pragma once

#include <algorithm>

#include "html/rendering/renderer.h"
#include "render/style/values.h"

namespace taskwheel::render {

inline int right_of(const html::Rect& rect) { return rect.x + rect.width; }
inline int bottom_of(const html::Rect& rect) { return rect.y + rect.height; }
inline bool is_empty(const html::Rect& rect) { return rect.width <= 0 || rect.height <= 0; }

inline html::Rect rect_between(int left, int top, int right, int bottom) {
  return {left, top, std::max(right - left, 0), std::max(bottom - top, 0)};
}

inline html::Rect translate(const html::Rect& rect, html::Point by) {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

inline html::Rect intersect(const html::Rect& a, const html::Rect& b) {
  return rect_between(std::max(a.x, b.x), std::max(a.y, b.y), std::min(right_of(a), right_of(b)),
                      std::min(bottom_of(a), bottom_of(b)));
}

inline html::Rect unite(const html::Rect& a, const html::Rect& b) {
  return rect_between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(right_of(a), right_of(b)),
                      std::max(bottom_of(a), bottom_of(b)));
}

inline Sides<int> all_sides(int value) { return {value, value, value, value}; }

/// Negative amounts grow the rectangle.
inline html::Rect shrink(const html::Rect& rect, const Sides<int>& by) {
  return rect_between(rect.x + by[kLeft], rect.y + by[kTop], right_of(rect) - by[kRight],
                      bottom_of(rect) - by[kBottom]);
}

}  // namespace taskwheel::render
