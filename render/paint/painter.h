// Draws a display list.
#pragma once

#include "render/paint/display_list.h"

namespace taskwheel::render {

html::Picture paint_display_list(const DisplayList& list, ImageCache& images, html::Size viewport, html::Point scroll,
                                 const std::vector<html::Highlight>& highlights, const html::LimitCheck& check_limits);

}  // namespace taskwheel::render
