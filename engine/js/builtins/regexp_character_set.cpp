#include "engine/js/builtins/regexp_character_set.h"

#include <algorithm>
#include <utility>

namespace taskwheel::js {
namespace {

/// The only characters beyond ASCII whose case folds into it.
constexpr char32_t kLongS = 0x17F;
constexpr char32_t kKelvinSign = 0x212A;
constexpr char32_t kAsciiCaseBit = 0x20;

/// Two characters are the same under a rule that ignores case if they have the same key.
std::u32string case_key(char32_t code, CaseRule rule) {
  std::u32string folded = fold_case(code);
  if (rule == CaseRule::Folding) return folded;
  // What folds to several characters, as ß does, has no capital of one character either.
  const char32_t capital = folded.size() == 1 ? to_upper_case(code) : code;
  return {code >= 0x80 && capital < 0x80 ? code : capital};
}

struct CasePair {
  char32_t code;
  char32_t other;
};

/// Every ordered pair of different characters that are the same under the rule, sorted by the first.
std::vector<CasePair> make_case_pairs(CaseRule rule) {
  std::vector<std::pair<std::u32string, char32_t>> keyed;
  for (const char32_t code : characters_with_case()) keyed.emplace_back(case_key(code, rule), code);
  std::ranges::sort(keyed);
  std::vector<CasePair> pairs;
  for (auto one = keyed.begin(); one != keyed.end(); ++one) {
    for (auto other = one + 1; other != keyed.end() && other->first == one->first; ++other) {
      pairs.push_back({one->second, other->second});
      pairs.push_back({other->second, one->second});
    }
  }
  std::ranges::sort(pairs, {}, &CasePair::code);
  return pairs;
}

/// Each table is made on first use, which a pattern in ASCII never comes to.
const std::vector<CasePair>& case_pairs(CaseRule rule) {
  if (rule == CaseRule::Folding) {
    static const std::vector<CasePair> by_folding = make_case_pairs(CaseRule::Folding);
    return by_folding;
  }
  static const std::vector<CasePair> by_upper_case = make_case_pairs(CaseRule::UpperCase);
  return by_upper_case;
}

bool is_ascii_letter_code(char32_t code) { return (code | kAsciiCaseBit) >= 'a' && (code | kAsciiCaseBit) <= 'z'; }

}  // namespace

bool is_same_character(char32_t a, char32_t b, CaseRule rule) {
  if (a == b || rule == CaseRule::Exact) return a == b;
  if (a < 0x80 && b < 0x80) return (a ^ b) == kAsciiCaseBit && is_ascii_letter_code(a);
  return case_key(a, rule) == case_key(b, rule);
}

std::span<const CodePointRange> word_ranges(CaseRule rule) {
  static constexpr CodePointRange kRanges[] = {{'0', '9'}, {'A', 'Z'},       {'_', '_'},
                                               {'a', 'z'}, {kLongS, kLongS}, {kKelvinSign, kKelvinSign}};
  return std::span(kRanges).first(std::size(kRanges) - (rule == CaseRule::Folding ? 0 : 2));
}

void CharacterSet::add(CodePointRange range, CaseRule rule) {
  ranges.push_back(range);
  if (rule == CaseRule::Exact) return;
  const auto add_other = [&](char32_t other) {
    if (other < range.first || other > range.last) ranges.push_back({other, other});
  };
  if (range.last >= 0x80) {
    const auto& pairs = case_pairs(rule);
    auto pair = std::ranges::lower_bound(pairs, range.first, {}, &CasePair::code);
    for (; pair != pairs.end() && pair->code <= range.last; ++pair) add_other(pair->other);
    return;
  }
  for (char32_t code = range.first; code <= range.last; ++code) {
    if (is_ascii_letter_code(code)) add_other(code ^ kAsciiCaseBit);
    if (rule == CaseRule::Folding && (code | kAsciiCaseBit) == 's') add_other(kLongS);
    if (rule == CaseRule::Folding && (code | kAsciiCaseBit) == 'k') add_other(kKelvinSign);
  }
}

void CharacterSet::add(UnicodeProperty property, CaseRule rule) {
  if (rule != CaseRule::Exact) {
    for (const auto [code, other] : case_pairs(rule)) {
      if (property.contains(code) && !property.contains(other)) ranges.push_back({other, other});
    }
  }
  properties.push_back(std::move(property));
}

void CharacterSet::add_class(std::span<const CodePointRange> members, bool is_complement) {
  char32_t next = 0;
  for (const CodePointRange range : members) {
    ranges.push_back(is_complement ? CodePointRange{next, range.first - 1} : range);
    next = range.last + 1;
  }
  if (is_complement) ranges.push_back({next, kLastCodePoint});
}

void CharacterSet::finish() {
  if (ranges.size() < 2) return;
  std::ranges::sort(ranges, {}, &CodePointRange::first);
  auto joined = ranges.begin();
  for (const CodePointRange range : ranges) {
    if (range.first > joined->last + 1) *++joined = range;
    joined->last = std::max(joined->last, range.last);
  }
  ranges.erase(joined + 1, ranges.end());
}

bool CharacterSet::contains(char32_t code) const {
  const auto range = std::ranges::lower_bound(ranges, code, {}, &CodePointRange::last);
  const bool is_listed = (range != ranges.end() && range->first <= code) ||
                         std::ranges::any_of(properties, [&](const auto& property) { return property.contains(code); });
  return is_listed != is_negated;
}

}  // namespace taskwheel::js
