// What String's and RegExp's `replace` share. For engine/js alone.
#pragma once

#include "engine/js/builtins/support.h"

namespace taskwheel::js {

/// The second argument of `replace`, and the string that is being built with it.
class Replacer {
 public:
  Replacer(Realm& realm, Value string, const Value& replacement);

  /// `captures` begins with the whole match. A match that overlaps the one before is evaluated but not used.
  void replace(Index position, std::vector<Value> captures, const Value& named_captures = {});
  Value finish();

 private:
  /// https://tc39.es/ecma262/#sec-getsubstitution
  void append_substitution(StringBuilder& text, Index position, Arguments captures, const Value& named_captures) const;

  Realm& realm_;
  Value string_;
  Value replacement_;  ///< A function or a template.
  StringBuilder result_;
  Index copied_up_to_ = 0;
};

}  // namespace taskwheel::js
