// https://w3c.github.io/FileAPI/#APIASynch
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

extern const js::Interface kFileReader;

}  // namespace taskwheel::web
