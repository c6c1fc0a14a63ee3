// https://encoding.spec.whatwg.org/#api
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

extern const js::Interface kTextDecoder;
extern const js::Interface kTextEncoder;

}  // namespace taskwheel::web
