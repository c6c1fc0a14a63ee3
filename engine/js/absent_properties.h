// Traces an error back to a property that was not there, so that a host can say whether it is one that we lack.
// Each failed look-up leaves a note, at the cost of a few stores, and nothing more happens until an error is described.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/js/value.h"

namespace taskwheel::js {

/// Gives a name to an object that no global leads to, such as one of Node's modules. The realm keeps it alive.
void name_holder(Realm& realm, const Value& holder, std::string name);

/// If the error with this `message` comes from an absent property, gives each name that the property could go by:
/// "globalThis.Intl", "Array.fromAsync", or "Element.prototype.animate" and "Node.prototype.animate".
/// `subject` is the part of `source` that was being called, read from or iterated, such as `navigator.clipboard`.
std::vector<std::string> names_of_absent_property(Realm& realm, std::string_view message, std::string_view subject,
                                                  std::string_view source);

}  // namespace taskwheel::js
