// Runs a Pattern: on PCRE2 where that gives JavaScript's answer, and otherwise on our own Backtracker.
#pragma once

#include <memory>
#include <optional>

#include "engine/js/builtins/regexp_pattern.h"
#include "engine/js/function_ref.h"

namespace taskwheel::js {

class Backtracker;
class Pcre2Program;

/// Text to search, with one 32-bit character for each code unit or, in Unicode mode, each code point.
/// PCRE2 then needs no UTF mode, in which a lone surrogate could never match.
class Subject {
 public:
  /// `text` is UTF-8 or CESU-8.
  Subject(std::string_view text, bool by_code_point);

  [[nodiscard]] std::u32string_view characters() const { return characters_; }
  [[nodiscard]] bool is_all_ascii() const { return is_all_ascii_; }
  [[nodiscard]] std::size_t character_at(std::size_t code_unit) const;
  [[nodiscard]] std::size_t code_unit_at(std::size_t character) const;

 private:
  bool is_all_ascii_;
  std::u32string characters_;
  std::vector<std::uint32_t> code_units_;  ///< Where each character starts, unless all take one unit.
};

struct CaptureSpan {
  std::size_t start;
  std::size_t end;
};
/// The whole match and then each capture.
using CaptureSpans = std::vector<std::optional<CaptureSpan>>;

/// The most that one attempt may use to remember its choices.
inline constexpr std::size_t kBacktrackingMemoryLimit = std::size_t{256} << 20U;

class Matcher {
 public:
  /// Is told of work, in steps, and returns whether the match must be given up.
  using Poll = FunctionRef<bool(std::int64_t steps)>;

  explicit Matcher(Pattern pattern);
  ~Matcher();

  [[nodiscard]] const Pattern& pattern() const { return pattern_; }

  /// Looks for a match that starts at `start` or, unless the pattern is sticky, after it. Gives none for no match.
  /// Positions count code units. Throws a RegExpError for a match that passes the limits.
  CaptureSpans match(const Subject& subject, std::size_t start, Poll poll);

 private:
  CaptureSpans match_characters(const Subject& subject, std::size_t start, Poll poll);

  Pattern pattern_;
  // Each is compiled on first use, since a library has many patterns that it never runs.
  std::optional<std::unique_ptr<Pcre2Program>> pcre2_program_;  ///< Holds null if the pattern does not suit PCRE2.
  std::unique_ptr<Backtracker> backtracker_;
};

}  // namespace taskwheel::js
