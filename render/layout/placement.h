// Gives every box and word its place in the document.
#pragma once

#include "render/layout/box.h"

namespace taskwheel::render {

/// Runs litehtml's layout of the normal flow, then adds what that leaves out or gets wrong:
/// the fragments of inline boxes, relative offsets, and absolute and fixed positioning.
void place_boxes(Box& root, html::Size viewport);

/// Whether absolutely positioned descendants are placed relative to this box.
inline bool contains_absolute_boxes(const ComputedStyle& style) {
  return style.position != Position::Static || style.translation.has_value();
}

}  // namespace taskwheel::render
