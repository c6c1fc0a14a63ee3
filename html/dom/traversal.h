// https://dom.spec.whatwg.org/#traversal
#pragma once

#include "engine/js/value.h"

namespace taskwheel::js {
class InterfaceBuilder;
}

namespace taskwheel::html {

/// Adds `createTreeWalker`.
void define_traversal(js::InterfaceBuilder& document);
void expose_traversal(js::Realm& realm);

}  // namespace taskwheel::html
