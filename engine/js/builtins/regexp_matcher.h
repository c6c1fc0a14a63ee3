// Runs a Pattern on PCRE2.
#pragma once

#include <memory>
#include <optional>

#include "engine/js/builtins/regexp_pattern.h"
#include "engine/js/function_ref.h"

namespace taskwheel::js {

/// Text to search, with one 32-bit character for each code unit or, in Unicode mode, each code point.
/// PCRE2 then needs no UTF mode, in which a lone surrogate could never match.
class Subject {
 public:
  /// `text` is UTF-8 or CESU-8.
  Subject(std::string_view text, bool by_code_point);

  [[nodiscard]] std::u32string_view characters(bool reversed) const;
  [[nodiscard]] std::size_t character_at(std::size_t code_unit) const;
  [[nodiscard]] std::size_t code_unit_at(std::size_t character) const;

 private:
  std::u32string characters_;
  mutable std::u32string reversed_;        ///< Made on first use.
  std::vector<std::uint32_t> code_units_;  ///< Where each character starts, unless all take one unit.
};

struct CaptureSpan {
  std::size_t start;
  std::size_t end;
};
/// The whole match and then each capture, in code units.
using CaptureSpans = std::vector<std::optional<CaptureSpan>>;

/// Its functions throw a RegExpError for what PCRE2 refuses, and for a match that passes the limits.
class Matcher {
 public:
  /// Is told of work, in steps, and returns whether the match must be given up.
  using Poll = FunctionRef<bool(std::int64_t steps)>;

  explicit Matcher(Pattern pattern);
  ~Matcher();

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }

  /// Looks for a match that starts at `start` or, unless the pattern is sticky, after it. Gives none for no match.
  CaptureSpans match(const Subject& subject, std::size_t start, Poll poll);

 private:
  class Program;

  Program& program();

  Pattern pattern_;
  std::unique_ptr<Program> program_;  ///< Compiled on first use, since a library has many that it never runs.
};

}  // namespace taskwheel::js
