// Blends anti-aliased shapes into a picture. SDL2 itself draws only hard-edged rectangles.
#pragma once

#include <vector>

#include "render/paint/rounded_rect.h"

namespace taskwheel::render {

/// What a shader gives for one pixel.
struct Ink {
  Color color;
  float coverage = 1;
};

class Canvas {
 public:
  /// Starts white.
  explicit Canvas(html::Size size);

  /// Removes every clip, and sets the opacity of what is drawn next.
  void reset(float opacity);
  void clip_to(const RoundedRect& shape);
  [[nodiscard]] const html::Rect& clip_bounds() const { return clip_bounds_; }

  void fill(const RoundedRect& shape, Color color);

  /// Calls `shader(x, y)` for the Ink of each visible pixel of `area` that is outside `hole`.
  void shade(const html::Rect& area, const html::Rect& hole, const auto& shader) {
    const html::Rect visible = intersect(area, clip_bounds_);
    const int right = right_of(visible);
    for (int y = visible.y; y < bottom_of(visible); ++y) {
      const bool crosses_hole = y >= hole.y && y < bottom_of(hole);
      const int hole_start = crosses_hole ? std::clamp(hole.x, visible.x, right) : right;
      const int hole_end = crosses_hole ? std::clamp(right_of(hole), hole_start, right) : right;
      for (int x = visible.x; x < hole_start; ++x) blend(x, y, shader(x, y));
      for (int x = hole_end; x < right; ++x) blend(x, y, shader(x, y));
    }
  }

  html::Picture take_picture() && { return std::move(picture_); }

 private:
  static constexpr std::uint32_t opaque_pixel(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
    return 0xFF000000 | red << 16 | green << 8 | blue;
  }

  [[gnu::always_inline]] void blend(int x, int y, Ink ink) {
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

  std::uint32_t* row(int y) { return &picture_.pixels[static_cast<std::size_t>(y) * picture_.size.width]; }

  html::Picture picture_;
  float opacity_ = 1;
  html::Rect clip_bounds_;
  html::Rect clip_core_;  ///< The rows that no clip's corner cuts into.
  std::vector<RoundedRect> clips_;
};

}  // namespace taskwheel::render
