#include "engine/js/builtins/regexp_pattern.h"

#include <duk_internal.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/js/builtins/unicode.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

constexpr CodePointRange kDigitRanges[] = {{'0', '9'}};

class PatternParser {
 public:
  PatternParser(std::u32string_view source, Pattern& pattern) : source_(source), pattern_(pattern) {}

  void parse() {
    scan_captures();
    pattern_.root = parse_disjunction();
    if (!at_end()) fail("Unmatched ')'");
  }

 private:
  using Kind = PatternNode::Kind;
  static constexpr int kMaxDepth = 250;
  static constexpr char32_t kEnd = 0xFFFFFFFF;

  [[noreturn]] static void fail(std::string message) { throw RegExpError{std::move(message)}; }
  [[nodiscard]] bool is_strict() const { return pattern_.flags.unicode; }
  [[nodiscard]] CaseRule case_rule() const { return pattern_.flags.case_rule(); }
  [[nodiscard]] bool at_end() const { return at_ >= source_.size(); }
  [[nodiscard]] char32_t peek() const { return at_end() ? kEnd : source_[at_]; }
  [[nodiscard]] bool sees_one_of(std::u32string_view codes) const {
    return codes.find(peek()) != std::u32string_view::npos;
  }

  bool take(std::u32string_view text) {
    const bool found = source_.substr(at_).starts_with(text);
    if (found) at_ += text.size();
    return found;
  }

  /// Reads from `fewest` to `most` digits, or nothing at all.
  std::optional<std::int64_t> take_number(int base, std::size_t fewest = 1, std::size_t most = SIZE_MAX) {
    std::int64_t number = 0;
    const std::size_t start = at_;
    for (; at_ - start < most && peek() < 0x80; ++at_) {
      const auto digit = static_cast<std::uint8_t>(duk_hex_dectab[peek()]);
      if (digit >= base) break;
      number = std::min(number * base + digit, PatternNode::kUnbounded);
    }
    if (at_ - start >= fewest) return number;
    at_ = start;
    return std::nullopt;
  }

  /// A backreference may come before its capture, so captures are counted and named first.
  void scan_captures() {
    auto& names = pattern_.capture_names = {U""};
    for (bool in_class = false; !at_end();) {
      const char32_t code = source_[at_++];
      if (code == '\\' && !at_end()) ++at_;
      if (code == '[' || code == ']') in_class = code == '[';
      if (code != '(' || in_class) continue;
      if (peek() != '?') {
        names.emplace_back();
      } else if (take(U"?<") && !sees_one_of(U"=!")) {
        std::u32string name = parse_capture_name();
        if (std::ranges::count(names, name) > 0) fail("Duplicate capture group names are not supported");
        names.push_back(std::move(name));
        pattern_.has_named_captures = true;
      }
    }
    at_ = 0;
  }

  /// After the `<`, up to and including the `>`.
  std::u32string parse_capture_name() {
    std::u32string name;
    do {
      char32_t code = take(U"\\u") ? parse_unicode_escape(true).value_or(kEnd) : at_end() ? kEnd : source_[at_++];
      if (is_lead_surrogate(code) && is_trail_surrogate(peek())) code = combine_surrogates(code, source_[at_++]);
      if (code == kEnd || !(name.empty() ? duk_unicode_is_identifier_start : duk_unicode_is_identifier_part)(code)) {
        fail("Invalid capture group name");
      }
      name += code;
    } while (!take(U">"));
    return name;
  }

  PatternNode parse_disjunction() {
    if (++depth_ > kMaxDepth || hooks::is_native_stack_exhausted()) fail("Groups are nested too deeply");
    PatternNode alternatives{Kind::Alternatives};
    do {
      PatternNode sequence{Kind::Sequence};
      while (!at_end() && !sees_one_of(U"|)")) sequence.children.push_back(parse_term());
      alternatives.children.push_back(std::move(sequence));
    } while (take(U"|"));
    --depth_;
    return alternatives;
  }

  PatternNode parse_term() {
    if (take(U"^")) return {Kind::Start};
    if (take(U"$")) return {Kind::End};
    if (take(U"\\b")) return {Kind::WordBoundary};
    if (take(U"\\B")) return {.kind = Kind::WordBoundary, .is_negated = true};
    if (take(U"(?<=")) return parse_group({Kind::Lookbehind});
    if (take(U"(?<!")) return parse_group({.kind = Kind::Lookbehind, .is_negated = true});

    PatternNode atom = parse_atom();
    if (atom.kind == Kind::Lookahead && is_strict()) return atom;
    std::optional<PatternNode> repeat = parse_quantifier();
    if (!repeat) return atom;
    if (repeat->min > repeat->max) fail("Numbers out of order in {} quantifier");
    repeat->is_lazy = take(U"?");
    repeat->children.push_back(std::move(atom));
    return *std::move(repeat);
  }

  std::optional<PatternNode> parse_quantifier() {
    const auto repeat = [](std::int64_t min, std::int64_t max) {
      return PatternNode{.kind = Kind::Repeat, .min = min, .max = max};
    };
    if (take(U"*")) return repeat(0, PatternNode::kUnbounded);
    if (take(U"+")) return repeat(1, PatternNode::kUnbounded);
    if (take(U"?")) return repeat(0, 1);
    const std::size_t start = at_;
    if (const auto min = take(U"{") ? take_number(10) : std::nullopt) {
      const std::int64_t max = take(U",") ? take_number(10).value_or(PatternNode::kUnbounded) : *min;
      if (take(U"}")) return repeat(*min, max);
    }
    at_ = start;
    return std::nullopt;
  }

  /// The rest of a group, as the child of `group`.
  PatternNode parse_group(PatternNode group) {
    group.children.push_back(parse_disjunction());
    if (!take(U")")) fail("Unterminated group");
    return group;
  }

  PatternNode parse_atom() {
    if (take(U".")) {
      PatternNode dot{.kind = Kind::Character, .set = {.is_negated = true}};
      if (!pattern_.flags.dot_all) dot.set.add_class(kLineTerminatorRanges, false);
      return dot;
    }
    if (take(U"[")) return parse_class();
    if (take(U"(?:")) return parse_group({Kind::Sequence});
    if (take(U"(?=")) return parse_group({Kind::Lookahead});
    if (take(U"(?!")) return parse_group({.kind = Kind::Lookahead, .is_negated = true});
    if (take(U"(")) {
      if (take(U"?<")) {
        parse_capture_name();
      } else if (take(U"?")) {
        fail(sees_one_of(U"ims-") ? "Modifiers such as (?i:a) are not supported" : "Invalid group");
      }
      return parse_group({.kind = Kind::Capture, .capture = ++captures_opened_});
    }
    if (parse_quantifier()) fail("Nothing to repeat");
    if (is_strict() && sees_one_of(U"{}]")) fail("Lone quantifier bracket or ']'");
    if (const int capture = parse_backreference()) return {.kind = Kind::Backreference, .capture = capture};
    PatternNode character{Kind::Character};
    add_character(character.set, parse_character(character.set, false));
    character.set.finish();
    return character;
  }

  /// 0 if there is none here.
  int parse_backreference() {
    const auto& names = pattern_.capture_names;
    if ((is_strict() || pattern_.has_named_captures) && take(U"\\k")) {
      const auto named = take(U"<") ? std::ranges::find(names, parse_capture_name()) : names.end();
      if (named == names.end()) fail("Invalid named reference");
      return static_cast<int>(named - names.begin());
    }
    const std::size_t start = at_;
    const auto number = take(U"\\") && peek() != '0' ? take_number(10) : std::nullopt;
    if (number && *number < std::ssize(names)) return static_cast<int>(*number);
    at_ = start;
    return 0;
  }

  PatternNode parse_class() {
    CharacterSet set{.is_negated = take(U"^")};
    while (!take(U"]")) {
      if (at_end()) fail("Unterminated character class");
      const std::optional<char32_t> first = parse_character(set, true);
      if (at_ + 1 >= source_.size() || source_[at_ + 1] == ']' || !take(U"-")) {
        add_character(set, first);
        continue;
      }
      const std::optional<char32_t> last = parse_character(set, true);
      if (first && last) {
        if (*first > *last) fail("Range out of order in character class");
        set.add({*first, *last}, case_rule());
      } else {
        if (is_strict()) fail("Invalid character class");
        for (const auto code : {first, std::optional(U'-'), last}) add_character(set, code);
      }
    }
    set.finish();
    return {.kind = Kind::Character, .set = std::move(set)};
  }

  void add_character(CharacterSet& set, std::optional<char32_t> code) const {
    if (code) set.add({*code, *code}, case_rule());
  }

  /// Gives a single character. A class such as `\d` is added to `set` instead.
  std::optional<char32_t> parse_character(CharacterSet& set, bool in_class) {
    if (!take(U"\\")) return source_[at_++];
    if (at_end()) fail("\\ at end of pattern");
    if (sees_one_of(U"dDsSwW") || (is_strict() && sees_one_of(U"pP"))) {
      const char32_t letter = source_[at_++];
      const bool is_complement = letter < 'a';
      switch (letter | 0x20U) {
        case 'd': set.add_class(kDigitRanges, is_complement); break;
        case 's': set.add_class(kSpaceRanges, is_complement); break;
        case 'w': set.add_class(word_ranges(case_rule()), is_complement); break;
        default: set.add(UnicodeProperty(parse_property_name(), is_complement), case_rule());
      }
      return std::nullopt;
    }
    if (in_class && take(U"b")) return '\b';
    if (in_class && take(U"-")) return '-';
    return parse_character_escape(in_class);
  }

  std::string parse_property_name() {
    std::string name;
    if (!take(U"{")) fail("Invalid property name");
    while (!take(U"}")) {
      if (peek() >= 0x80 || !(std::isalnum(static_cast<int>(peek())) || sees_one_of(U"_=")))
        fail("Invalid property name");
      name += static_cast<char>(source_[at_++]);
    }
    return name;
  }

  /// After the backslash.
  char32_t parse_character_escape(bool in_class) {
    if (const std::size_t control = std::u32string_view(U"fnrtv").find(peek()); control != std::u32string_view::npos) {
      ++at_;
      return "\f\n\r\t\v"[control];
    }
    if (take(U"c")) {
      const bool is_letter = (peek() | 0x20U) >= 'a' && (peek() | 0x20U) <= 'z';
      if (is_letter || (in_class && !is_strict() && sees_one_of(U"0123456789_"))) return source_[at_++] % 32;
      if (is_strict()) fail("Invalid control escape");
      --at_;
      return '\\';
    }
    if (!is_strict() && sees_one_of(U"01234567")) return take_number(8, 1, peek() <= '3' ? 3 : 2).value_or(0);

    const char32_t letter = source_[at_++];
    if (letter == '0' && !sees_one_of(U"0123456789")) return 0;
    if (const auto code = letter == 'x' ? take_number(16, 2, 2) : std::nullopt) return *code;
    if (const auto code = letter == 'u' ? parse_unicode_escape(is_strict()) : std::nullopt) return *code;
    const bool is_syntax = std::u32string_view(U"^$\\.*+?()[]{}|/").find(letter) != std::u32string_view::npos;
    if (is_strict() ? !is_syntax : letter == 'k' && pattern_.has_named_captures) fail("Invalid escape");
    return letter;
  }

  /// After the `\u`.
  std::optional<char32_t> parse_unicode_escape(bool whole_code_points) {
    if (whole_code_points && take(U"{")) {
      const auto code = take_number(16);
      if (!code || *code > kLastCodePoint || !take(U"}")) fail("Invalid Unicode escape");
      return *code;
    }
    const auto unit = take_number(16, 4, 4);
    if (!unit) return std::nullopt;
    const std::size_t end = at_;
    if (whole_code_points && is_lead_surrogate(*unit) && take(U"\\u")) {
      if (const auto trail = take_number(16, 4, 4); trail && is_trail_surrogate(*trail))
        return combine_surrogates(*unit, *trail);
    }
    at_ = end;
    return *unit;
  }

  std::u32string_view source_;
  Pattern& pattern_;
  std::size_t at_ = 0;
  int depth_ = 0;
  int captures_opened_ = 0;
};

}  // namespace

RegExpFlags RegExpFlags::parse(std::string_view text) {
  RegExpFlags flags;
  for (const char letter : text) {
    const auto* flag = std::ranges::find(kRegExpFlags, letter, &RegExpFlag::letter);
    if (flag == std::end(kRegExpFlags) || std::exchange(flags.*flag->member, true)) throw RegExpError{"Invalid flags"};
  }
  if (flags.unicode_sets) throw RegExpError{"The v flag is not supported"};
  return flags;
}

LengthRange length_range(const PatternNode& node) {
  using enum PatternNode::Kind;
  const auto bounded = [](std::int64_t length) { return std::min(length, PatternNode::kUnbounded); };
  if (node.kind == Character) return {1, 1};
  if (node.kind == Backreference) return {0, PatternNode::kUnbounded};
  if (node.kind == Lookahead || node.kind == Lookbehind) return {0, 0};
  std::int64_t fewest = node.kind == Alternatives ? PatternNode::kUnbounded : 0;
  std::int64_t most = 0;
  for (const PatternNode& child : node.children) {
    const auto [low, high] = length_range(child);
    fewest = node.kind == Alternatives ? std::min(fewest, low) : bounded(fewest + low);
    most = node.kind == Alternatives ? std::max(most, high) : bounded(most + high);
  }
  if (node.kind == Repeat) return {bounded(fewest * node.min), bounded(most * node.max)};
  return {fewest, most};
}

Pattern Pattern::parse(std::string_view source, RegExpFlags flags) {
  const std::u16string units = to_utf16(source);
  const std::u32string text = flags.unicode ? to_code_points(source) : std::u32string(units.begin(), units.end());
  Pattern pattern{.flags = flags};
  PatternParser(text, pattern).parse();
  return pattern;
}

}  // namespace taskwheel::js
