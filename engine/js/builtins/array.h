// What other array-like objects borrow from Array.
#pragma once

#include "engine/js/bindings.h"

namespace taskwheel::js {

enum class IterationKind : std::uint8_t { Keys, Values, Entries };

/// The iterator reads `length` and the element afresh at each step.
Value make_array_iterator(Realm& realm, const Value& array_like, IterationKind kind);

/// %Array.prototype.values%, whatever scripts have since stored under that name.
const Value& array_values_function(Realm& realm);

/// Gives a Web IDL interface with an indexed getter Array's `[Symbol.iterator]`.
void define_indexed_iterator(ObjectBuilder& prototype);
/// The same with `entries`, `keys`, `values` and `forEach`, for one that is declared `iterable<T>`.
/// https://webidl.spec.whatwg.org/#js-iterable
void define_value_iterator(ObjectBuilder& prototype);

}  // namespace taskwheel::js
