// https://drafts.csswg.org/mediaqueries-4/
#pragma once

#include "html/rendering/renderer.h"

namespace taskwheel::render {

/// The device is a light screen with a mouse. A query that we do not understand does not match.
bool matches_media(std::string_view query_list, html::Size viewport);

}  // namespace taskwheel::render
