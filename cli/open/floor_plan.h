#pragma once

#include "cli/open/controls.h"
#include "html/rendering/rects.h"

namespace taskwheel::cli {

/// Where each part of the window goes. A part that is not shown is empty. The page is always in the top left corner.
struct FloorPlan {
  /// A window that is too small for both, or that hides its inspector, is all page.
  FloorPlan(html::Size size, bool has_page, bool wants_inspector);

  /// The window that has this much room for the page.
  static html::Size window_around(html::Size viewport);

  [[nodiscard]] bool has_inspector() const { return size_of(page) != window; }

  html::Size window;
  html::Rect page;
  std::array<html::Rect, kControls.size()> buttons;
  html::Rect status;
  html::Rect phases;
  html::Rect source;
  html::Rect stack;
  html::Rect waiting;
  html::Rect queues;
  html::Rect console;
  html::Rect history;
};

}  // namespace taskwheel::cli
