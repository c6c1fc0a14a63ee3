// What sticks out of boxes, and scrolling to it.
// https://drafts.csswg.org/css-overflow-3/
#pragma once

#include "render/layout/box.h"

namespace taskwheel::render {

/// Gives each placed box its container and its scrollable size, and returns the document's.
/// `body` may lend its overflow to the viewport.
html::Size measure_overflow(Box& root, const Box* body);

/// Moves the contents of a scroll container, as far as they go.
void scroll_box(Box& box, html::Point position);

/// Whether the wheel scrolls the box along the axis that has this overflow.
inline bool user_can_scroll(const Box& box, Overflow overflow) {
  return box.clips && box.style().scrolls() && (overflow == Overflow::Auto || overflow == Overflow::Visible);
}

/// The thumb of each axis that overflows. Scrollbars lie over the content and take no room.
std::vector<html::Rect> scrollbar_thumbs(const html::Rect& port, html::Size content, html::Point scroll);

}  // namespace taskwheel::render
