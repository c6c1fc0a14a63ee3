// https://tc39.es/ecma262/#sec-regexp-regular-expression-objects
#pragma once

#include "engine/js/value.h"

namespace taskwheel::js {

/// A new RegExp, as a literal makes. Either argument may be undefined. Compiled patterns are cached.
Value regexp_create(Realm& realm, const Value& pattern, const Value& flags);

/// https://tc39.es/ecma262/#sec-isregexp
bool is_regexp(Realm& realm, const Value& value);

/// What a RegExp was made from.
struct RegExpSource {
  Value pattern;
  Value flags;
};
/// Null for any other value.
const RegExpSource* regexp_source(const Value& value);
/// The RegExp as a literal.
Value regexp_text(Realm& realm, const RegExpSource& source);

}  // namespace taskwheel::js
