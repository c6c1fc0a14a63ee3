#pragma once

#include "engine/loop/scoped_value.h"

namespace taskwheel::js {

/// While the result lives, this thread may go a little past the usual end of its stack, to describe an overflow.
[[nodiscard]] ScopedValue<bool> borrow_stack_reserve();

}  // namespace taskwheel::js
