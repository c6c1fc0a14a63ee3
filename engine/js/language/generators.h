// Generator and async generator objects.
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::js {

class Operation;

extern const Interface kGeneratorInterface;
extern const Interface kAsyncGeneratorInterface;

/// @start_generator suspends the running function, which returns its generator object.
Value start_generator(Operation& op);

}  // namespace taskwheel::js
