// Arithmetic on points and rectangles.
#pragma once

#include <algorithm>

#include "html/rendering/renderer.h"

namespace taskwheel::html {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator-(Point a) { return {-a.x, -a.y}; }

inline Point origin_of(const Rect& rect) { return {rect.x, rect.y}; }
inline Point centre_of(const Rect& rect) { return {rect.x + rect.width / 2, rect.y + rect.height / 2}; }
inline Size size_of(const Rect& rect) { return {rect.width, rect.height}; }
inline int right_of(const Rect& rect) { return rect.x + rect.width; }
inline int bottom_of(const Rect& rect) { return rect.y + rect.height; }
inline bool is_empty(const Rect& rect) { return rect.width <= 0 || rect.height <= 0; }

inline Rect rect_between(int left, int top, int right, int bottom) {
  return {left, top, std::max(right - left, 0), std::max(bottom - top, 0)};
}

inline Rect translate(const Rect& rect, Point by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }

inline Rect intersect(const Rect& a, const Rect& b) {
  return rect_between(std::max(a.x, b.x), std::max(a.y, b.y), std::min(right_of(a), right_of(b)),
                      std::min(bottom_of(a), bottom_of(b)));
}

inline Rect unite(const Rect& a, const Rect& b) {
  return rect_between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(right_of(a), right_of(b)),
                      std::max(bottom_of(a), bottom_of(b)));
}

inline Rect bounds_of(const std::vector<Rect>& rects) {
  Rect bounds = rects.empty() ? Rect() : rects.front();
  for (const Rect& rect : rects) bounds = unite(bounds, rect);
  return bounds;
}

/// The nearest scroll position at which `port` stays within `content`.
inline Point clamp_scroll(Point position, Size content, Size port) {
  return {std::clamp(position.x, 0, std::max(0, content.width - port.width)),
          std::clamp(position.y, 0, std::max(0, content.height - port.height))};
}

}  // namespace taskwheel::html
