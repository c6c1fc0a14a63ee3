// Everything that a layout shows, back to front. Painting reads it forwards and hit testing
// backwards, so a click always reaches what is seen.
#pragma once

#include <deque>

#include "render/layout/box.h"
#include "render/paint/rounded_rect.h"

namespace taskwheel::render {

struct Clip {
  RoundedRect shape;
  const Clip* outer = nullptr;
};

struct DisplayItem {
  enum class Kind { Box, Image, Text, Outline, ScrollbarThumb };

  Kind kind = Kind::Box;
  const Box* box = nullptr;  ///< Whose style it has.
  const Word* word = nullptr;
  RoundedRect shape;
  Sides<int> border{};
  const Clip* clip = nullptr;
  float opacity = 1;
};

class DisplayList {
 public:
  DisplayList() = default;
  /// `body` is the box that may lend the viewport its background.
  DisplayList(const Box& root, const Box* body, html::Size extent);

  [[nodiscard]] const std::vector<DisplayItem>& items() const { return items_; }
  /// The box whose background covers the whole canvas, if there are boxes at all.
  [[nodiscard]] const Box* canvas_box() const { return canvas_box_; }
  /// The bottom right corner of all that scrolls.
  [[nodiscard]] html::Size extent() const { return extent_; }
  [[nodiscard]] const Box* hit_test(html::Point point, html::Point scroll) const;

 private:
  std::vector<DisplayItem> items_;
  std::deque<Clip> clips_;
  const Box* canvas_box_ = nullptr;
  html::Size extent_;
};

}  // namespace taskwheel::render
