// https://w3c.github.io/webcrypto/#crypto-interface
#pragma once

#include "engine/js/cell.h"

namespace taskwheel::web {

/// It is a Realm::state, which a worker takes from its parent.
struct CryptoRules {
  bool follows_seed = false;  ///< Whether the seeded generator serves under the real clock too.
};

/// Deviation: under the virtual clock its numbers come from the seeded generator, so that runs repeat. They are then
/// not secret.
extern const js::Interface kCrypto;

}  // namespace taskwheel::web
