// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::html {

extern const js::Interface kCssStyleDeclaration;

/// Adds `style`.
void define_inline_style(js::InterfaceBuilder& element);

}  // namespace taskwheel::html
