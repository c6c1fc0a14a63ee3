#include "engine/js/builtins/regexp_pattern.h"

#include <duk_internal.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/js/builtins/unicode.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

constexpr CodePointRange kDigitRanges[] = {{'0', '9'}};
/// The last two are the letters beyond ASCII whose case folds into it.
constexpr CodePointRange kWordRanges[] = {{'0', '9'}, {'A', 'Z'},     {'_', '_'},
                                          {'a', 'z'}, {0x17F, 0x17F}, {0x212A, 0x212A}};
constexpr char32_t kLastCodePoint = 0x10FFFF;

/// PCRE2 knows the general categories by their short names only.
constexpr std::pair<std::string_view, std::string_view> kGeneralCategories[] = {{"Cased_Letter", "LC"},
                                                                                {"Close_Punctuation", "Pe"},
                                                                                {"Combining_Mark", "M"},
                                                                                {"Connector_Punctuation", "Pc"},
                                                                                {"Control", "Cc"},
                                                                                {"Currency_Symbol", "Sc"},
                                                                                {"Dash_Punctuation", "Pd"},
                                                                                {"Decimal_Number", "Nd"},
                                                                                {"Enclosing_Mark", "Me"},
                                                                                {"Final_Punctuation", "Pf"},
                                                                                {"Format", "Cf"},
                                                                                {"Initial_Punctuation", "Pi"},
                                                                                {"Letter", "L"},
                                                                                {"Letter_Number", "Nl"},
                                                                                {"Line_Separator", "Zl"},
                                                                                {"Lowercase_Letter", "Ll"},
                                                                                {"Mark", "M"},
                                                                                {"Math_Symbol", "Sm"},
                                                                                {"Modifier_Letter", "Lm"},
                                                                                {"Modifier_Symbol", "Sk"},
                                                                                {"Nonspacing_Mark", "Mn"},
                                                                                {"Number", "N"},
                                                                                {"Open_Punctuation", "Ps"},
                                                                                {"Other", "C"},
                                                                                {"Other_Letter", "Lo"},
                                                                                {"Other_Number", "No"},
                                                                                {"Other_Punctuation", "Po"},
                                                                                {"Other_Symbol", "So"},
                                                                                {"Paragraph_Separator", "Zp"},
                                                                                {"Private_Use", "Co"},
                                                                                {"Punctuation", "P"},
                                                                                {"Separator", "Z"},
                                                                                {"Space_Separator", "Zs"},
                                                                                {"Spacing_Mark", "Mc"},
                                                                                {"Surrogate", "Cs"},
                                                                                {"Symbol", "S"},
                                                                                {"Titlecase_Letter", "Lt"},
                                                                                {"Unassigned", "Cn"},
                                                                                {"Uppercase_Letter", "Lu"},
                                                                                {"cntrl", "Cc"},
                                                                                {"digit", "Nd"},
                                                                                {"punct", "P"},
                                                                                {"Assigned", "^Cn"}};

std::string range_text(char32_t first, char32_t last) {
  if (first == last) return fmt::format("\\x{{{:x}}}", std::uint32_t{first});
  return fmt::format("\\x{{{:x}}}-\\x{{{:x}}}", std::uint32_t{first}, std::uint32_t{last});
}

std::string ranges_text(std::span<const CodePointRange> ranges, bool complement) {
  std::string text;
  char32_t next = 0;
  for (const auto [first, last] : ranges) {
    text += complement ? range_text(next, first - 1) : range_text(first, last);
    next = last + 1;
  }
  return complement ? text + range_text(next, kLastCodePoint) : text;
}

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

  /// One character, or else a set of them as it is written inside PCRE2's brackets.
  struct ClassAtom {
    char32_t code = kEnd;
    std::string set;
  };

  [[noreturn]] static void fail(std::string message) { throw RegExpError{std::move(message)}; }
  [[nodiscard]] bool is_strict() const { return pattern_.flags.unicode; }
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
        if (std::ranges::count(names, name) > 0) fail("Duplicate capture group name");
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
    if (take(U"."))
      return {.kind = Kind::Character, .set = pattern_.flags.dot_all ? "[^]" : R"([^\n\r\x{2028}\x{2029}])"};
    if (take(U"[")) return parse_class();
    if (take(U"(?:")) return parse_group({Kind::Sequence});
    if (take(U"(?=")) return parse_group({Kind::Lookahead});
    if (take(U"(?!")) return parse_group({.kind = Kind::Lookahead, .is_negated = true});
    if (take(U"(")) {
      if (take(U"?<")) {
        parse_capture_name();
      } else if (peek() == '?') {
        fail("Invalid group");
      }
      return parse_group({.kind = Kind::Capture, .capture = ++captures_opened_});
    }
    if (parse_quantifier()) fail("Nothing to repeat");
    if (is_strict() && sees_one_of(U"{}]")) fail("Lone quantifier bracket or ']'");
    if (const int capture = parse_backreference()) return {.kind = Kind::Backreference, .capture = capture};
    const ClassAtom atom = parse_character(false);
    return {.kind = Kind::Character,
            .set = atom.code == kEnd ? '[' + atom.set + ']' : literal_range(atom.code, atom.code)};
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
    std::string set = take(U"^") ? "[^" : "[";
    const auto text_of = [&](const ClassAtom& atom) {
      return atom.code == kEnd ? atom.set : literal_range(atom.code, atom.code);
    };
    while (!take(U"]")) {
      if (at_end()) fail("Unterminated character class");
      const ClassAtom first = parse_character(true);
      if (at_ + 1 >= source_.size() || source_[at_ + 1] == ']' || !take(U"-")) {
        set += text_of(first);
        continue;
      }
      const ClassAtom last = parse_character(true);
      if (first.code == kEnd || last.code == kEnd) {
        if (is_strict()) fail("Invalid character class");
        set += text_of(first) + range_text('-', '-') + text_of(last);
      } else {
        if (first.code > last.code) fail("Range out of order in character class");
        set += literal_range(first.code, last.code);
      }
    }
    return {.kind = Kind::Character, .set = set + ']'};
  }

  std::string literal_range(char32_t first, char32_t last) {
    if (last >= 0x80 && pattern_.flags.ignore_case) pattern_.folds_unicode = true;
    return range_text(first, last);
  }

  ClassAtom parse_character(bool in_class) {
    if (!take(U"\\")) return {source_[at_++]};
    if (at_end()) fail("\\ at end of pattern");
    const char32_t letter = peek();
    const bool complement = letter < 'a';
    if (sees_one_of(U"dDsSwW") || (is_strict() && sees_one_of(U"pP"))) {
      ++at_;
      switch (letter | 0x20U) {
        case 'd': return {.set = ranges_text(kDigitRanges, complement)};
        case 's': return {.set = ranges_text(kSpaceRanges, complement)};
        case 'p': return {.set = parse_property(complement)};
        default: break;
      }
      const bool folds = is_strict() ? pattern_.flags.ignore_case : complement && pattern_.folds_unicode;
      return {.set = ranges_text(std::span(kWordRanges).first(std::size(kWordRanges) - (folds ? 0 : 2)), complement)};
    }
    if (in_class && take(U"b")) return {'\b'};
    if (in_class && take(U"-")) return {'-'};
    return {parse_character_escape(in_class)};
  }

  std::string parse_property(bool complement) {
    std::string name;
    if (!take(U"{")) fail("Invalid property name");
    while (!take(U"}")) {
      if (peek() >= 0x80 || !(std::isalnum(static_cast<int>(peek())) || sees_one_of(U"_=")))
        fail("Invalid property name");
      name += static_cast<char>(source_[at_++]);
    }
    if (name.starts_with("gc=") || name.starts_with("General_Category=")) name.erase(0, name.find('=') + 1);
    for (const auto& [long_name, short_name] : kGeneralCategories) {
      if (name == long_name) name = short_name;
    }
    pattern_.has_property_escapes = true;
    return fmt::format("\\{}{{{}}}", complement ? 'P' : 'p', name);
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

Pattern Pattern::parse(std::string_view source, RegExpFlags flags) {
  const std::u16string units = to_utf16(source);
  const std::u32string text = flags.unicode ? to_code_points(source) : std::u32string(units.begin(), units.end());
  Pattern pattern{.flags = flags, .folds_unicode = flags.unicode && flags.ignore_case};
  PatternParser(text, pattern).parse();
  // `\W` depends on this, and may have come before the character that settled it.
  if (pattern.folds_unicode && !flags.unicode) PatternParser(text, pattern).parse();
  return pattern;
}

}  // namespace taskwheel::js
