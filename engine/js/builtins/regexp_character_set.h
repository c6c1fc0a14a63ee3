// The characters that one step of a pattern accepts.
//
// The `i` flag is applied here, by adding each member's other cases, so the matchers compare exactly. JavaScript has
// two rules for case, and PCRE2's is neither of them.
#pragma once

#include <span>
#include <vector>

#include "engine/js/builtins/regexp_property.h"
#include "engine/js/builtins/unicode.h"

namespace taskwheel::js {

inline constexpr char32_t kLastCodePoint = 0x10FFFF;
inline constexpr CodePointRange kLineTerminatorRanges[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};

/// Which characters count as the same.
/// https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch
enum class CaseRule : std::uint8_t {
  Exact,
  UpperCase,  ///< Under `i` alone: those with the same capital, but never one within ASCII and one beyond it.
  Folding,    ///< Under `i` and `u`: those with the same case folding.
};

bool is_same_character(char32_t a, char32_t b, CaseRule rule);
/// What `\w` matches and `\b` looks for, in order.
std::span<const CodePointRange> word_ranges(CaseRule rule);

struct CharacterSet {
  // These two add the other cases too.
  void add(CodePointRange range, CaseRule rule);
  void add(UnicodeProperty property, CaseRule rule);
  /// Adds the `members`, which are in order and have no other cases, or else all that is not among them.
  void add_class(std::span<const CodePointRange> members, bool is_complement);
  /// Sorts and joins the ranges. Call it after the last addition.
  void finish();

  [[nodiscard]] bool contains(char32_t code) const;

  std::vector<CodePointRange> ranges;
  std::vector<UnicodeProperty> properties;
  bool is_negated = false;
};

}  // namespace taskwheel::js
