// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#dom-parsing-and-serialization
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::html {

extern const js::Interface kDomParser;

}  // namespace taskwheel::html
