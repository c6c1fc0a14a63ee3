// https://fetch.spec.whatwg.org/#response-class
#pragma once

#include "engine/web/network/request.h"

namespace taskwheel::web {

extern const js::Interface kResponse;

/// Adds the `fetch` function.
void define_fetch(js::ObjectBuilder& global);

}  // namespace taskwheel::web
