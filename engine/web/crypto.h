// https://w3c.github.io/webcrypto/#crypto-interface
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

/// Deviation: its numbers come from the seeded generator, so that runs repeat. They are not secret.
extern const js::Interface kCrypto;

}  // namespace taskwheel::web
