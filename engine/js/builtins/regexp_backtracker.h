// Matches any Pattern by the standard's own rules. It is slower than PCRE2, and takes what does not suit that.
// https://tc39.es/ecma262/#sec-pattern-semantics
#pragma once

#include "engine/js/builtins/regexp_bytecode.h"
#include "engine/js/builtins/regexp_matcher.h"

namespace taskwheel::js {

class Backtracker {
 public:
  explicit Backtracker(const Pattern& pattern) : pattern_(pattern), code_(RegExpBytecode::compile(pattern)) {}

  /// As Matcher::match, but positions count characters.
  [[nodiscard]] CaptureSpans match(std::u32string_view text, std::size_t start, Matcher::Poll poll) const;

 private:
  const Pattern& pattern_;
  RegExpBytecode code_;
};

}  // namespace taskwheel::js
