// The syntax of regular expressions, with Annex B's leniency outside Unicode mode.
// https://tc39.es/ecma262/#sec-patterns
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/js/builtins/regexp_character_set.h"

namespace taskwheel::js {

/// A pattern or flags that cannot be used, or a match that cannot be finished.
struct RegExpError {
  std::string message;
};

struct RegExpFlags {
  /// Throws a RegExpError.
  static RegExpFlags parse(std::string_view text);

  [[nodiscard]] CaseRule case_rule() const {
    return !ignore_case ? CaseRule::Exact : unicode ? CaseRule::Folding : CaseRule::UpperCase;
  }

  bool has_indices = false;
  bool global = false;
  bool ignore_case = false;
  bool multiline = false;
  bool dot_all = false;
  bool unicode = false;
  bool unicode_sets = false;
  bool sticky = false;
};

struct RegExpFlag {
  char letter;
  const char* name;
  bool RegExpFlags::*member;
};

inline constexpr RegExpFlag kRegExpFlags[] = {
    {'d', "hasIndices", &RegExpFlags::has_indices},   {'g', "global", &RegExpFlags::global},
    {'i', "ignoreCase", &RegExpFlags::ignore_case},   {'m', "multiline", &RegExpFlags::multiline},
    {'s', "dotAll", &RegExpFlags::dot_all},           {'u', "unicode", &RegExpFlags::unicode},
    {'v', "unicodeSets", &RegExpFlags::unicode_sets}, {'y', "sticky", &RegExpFlags::sticky}};

struct PatternNode {
  enum class Kind : std::uint8_t {
    Alternatives,
    Sequence,
    Character,  ///< Any one character of a set.
    Start,
    End,
    WordBoundary,
    Capture,
    Lookahead,
    Lookbehind,
    Backreference,
    Repeat,
  };
  static constexpr std::int64_t kUnbounded = INT32_MAX;

  Kind kind;
  std::vector<PatternNode> children;
  CharacterSet set;  ///< Of a Character.
  int capture = 0;
  bool is_negated = false;
  bool is_lazy = false;
  std::int64_t min = 0;
  std::int64_t max = 0;
};

struct LengthRange {
  std::int64_t fewest;
  std::int64_t most;
};

/// How many characters a node can take, up to PatternNode::kUnbounded.
LengthRange length_range(const PatternNode& node);

struct Pattern {
  /// `source` is UTF-8 or CESU-8. Throws a RegExpError.
  static Pattern parse(std::string_view source, RegExpFlags flags);

  PatternNode root;
  RegExpFlags flags;
  std::vector<std::u32string> capture_names;  ///< Empty for a capture without one, and for the whole match.
  bool has_named_captures = false;
};

}  // namespace taskwheel::js
