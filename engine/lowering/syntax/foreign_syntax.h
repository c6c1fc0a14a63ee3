// Recognises TypeScript and JSX where the parser has failed, so that the message can name them.
#pragma once

#include <string_view>

#include "engine/lowering/lowering.h"

namespace taskwheel::lowering {

// For a syntax error at `offset`, a clause such as "An interface is TypeScript". It is empty unless the whole
// construct is there, since a slip in JavaScript often starts like one: `f(a: 1)` is no type annotation.
std::string_view describe_foreign_syntax(std::string_view source, Offset offset);

}  // namespace taskwheel::lowering
