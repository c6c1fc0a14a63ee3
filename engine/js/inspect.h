// Values as a console shows them, after the conventions of Node's util.inspect.
#pragma once

#include <limits>
#include <string>

#include "engine/js/value.h"

namespace taskwheel::js {

struct InspectOptions {
  static constexpr int kUnlimited = std::numeric_limits<int>::max();

  int depth = 2;         ///< How many levels of objects within the value are opened.
  int line_length = 80;  ///< Past about this many characters, entries take a line each.
};

/// A Realm::state.
struct InspectRules {
  /// As in Node: an object with a method at `Symbol.for('nodejs.util.inspect.custom')` is shown by what that gives.
  bool asks_objects = false;
};

/// Calls no getter or trap of the script's, except for an error's `stack` and as InspectRules say. A string is quoted.
std::string inspect(Realm& realm, const Value& value, InspectOptions options = {});

}  // namespace taskwheel::js
