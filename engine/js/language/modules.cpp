#include "engine/js/language/intrinsics.h"

namespace taskwheel::js {

Intrinsics module_intrinsics() { return {}; }

}  // namespace taskwheel::js
