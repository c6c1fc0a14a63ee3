#include "tests/engine/js/builtins/regexp_programs.h"

#include <random>
#include <string_view>
#include <utility>
#include <vector>

namespace taskwheel::testing {
namespace {

using Choices = std::vector<std::string_view>;

// Node runs an equivalent search, to avoid two faults of V8's. Its own search can start inside a surrogate pair in
// Unicode mode, so it makes a sticky attempt at each position. And Node 26 finds no /.+?k^|K$/s in "kKSsK", so each
// lazy repetition gets a bound that no subject reaches.
constexpr std::string_view kSearchScript = R"(
let regexp;
try { regexp = new RegExp(source, flags); } catch (error) { log(error.name); }
const bound = (text) => text.replaceAll('*?', '{0,99}?').replaceAll('+?', '{1,99}?').replaceAll(',}?', ',99}?');
const sticky = regexp && typeof process === 'object' && new RegExp(bound(source), flags.replace(/[gy]/, '') + 'y');
const search = (subject, index) => {
  const start = regexp.global || regexp.sticky ? [...subject].slice(0, index % 3).join('').length : 0;
  regexp.lastIndex = start;
  if (!sticky) return regexp.exec(subject);
  for (let at = start; at <= subject.length; at += regexp.unicode && subject.codePointAt(at) > 0xffff ? 2 : 1) {
    sticky.lastIndex = at;
    const match = sticky.exec(subject);
    if (match || regexp.sticky) return match;
  }
  return null;
};
for (let round = 0; regexp && round < 2; round++)
  log(JSON.stringify(subjects.map((subject, index) => search(subject, index)?.indices ?? 0)));
)";

// Each pattern and its subjects share one small alphabet, so that they often match. The letters are written as
// escapes where they are not plain, and all had their present properties by Unicode 14.
const std::vector<Choices> kAlphabets = {
    {"a", "b"},
    {"a", "b", "c"},
    {"a", "b", "A", "B"},
    {"a", "1", " ", "\\.", "_"},
    {"a", "b", "\\n", "\\r", "\\u2028"},
    {"s", "S", "\\u017f", "k", "K", "\\u212a"},
    {"\\u00e9", "\\u00c9", "\\u00ff", "\\u0178", "e"},
    {"\\u03c3", "\\u03c2", "\\u03a3", "\\u00b5", "\\u03bc"},
    {"i", "I", "\\u0130", "\\u0131", "\\u00df", "\\u1e9e"},
    {"\\u01c4", "\\u01c5", "\\u01c6", "\\u1f80", "\\u1f88", "\\u2126", "\\u03c9"},
    {"a", "\\u0161", "\\u4e2d", "\\u00a0", "\\ufeff", "\\x00"},
    {"a", R"(\ud83d\ude00)", R"(\ud801\udc00)", R"(\ud801\udc28)", "\\ud83d", "\\ude00"},
};

const Choices kClassEscapes = {"\\d", "\\D", "\\w", "\\W", "\\s", "\\S"};
const Choices kRanges = {
    "a-z", "A-Z", "a-b", "0-9", "\\u0080-\\uffff", "\\x00-\\x7f", "\\x00-\\xff", "\\u0100-\\u03ff"};
const Choices kProperties = {"L",     "Lu",       "Ll",       "Lt",        "LC",    "Nd",        "Zs",   "Any",
                             "ASCII", "Assigned", "sc=Greek", "scx=Latin", "Emoji", "Uppercase", "Alpha"};
const Choices kQuantifiers = {"*", "*", "+", "+", "?", "?", "{2}", "{0}", "{1}", "{0,2}", "{1,3}", "{2,}", "{2,3}"};
/// Scraps of syntax, most of which are errors in Unicode mode and something else outside it.
const Choices kScraps = {"a{",      "}",     "]",       "a{1",    "\\c",     "\\cJ",      "\\k",
                         "\\8",     "\\01",  "\\u{61}", "\\x6",   "\\-",     "\\p",       "[b-a]",
                         "[\\w-a]", "[\\b]", "(?<n>a)", "\\k<n>", "\\p{lu}", "\\p{Greek}"};

class RegExpGenerator {
 public:
  explicit RegExpGenerator(std::uint32_t seed)
      : random_(seed),
        alphabet_(kAlphabets[below(2) == 0 ? below(3) : below(kAlphabets.size())]),
        is_unicode_(below(3) == 0),
        is_plain_(below(3) > 0),
        is_flat_(is_plain_ && below(2) == 0) {}

  std::string program() {
    constexpr int kSubjects = 16;
    const auto depth = static_cast<int>(below(is_flat_ ? 3 : 4));
    // Nested repetitions can take a time that is exponential in the subject's length.
    const std::size_t length_bound = is_flat_ ? 30 : 12 - 2 * depth;
    std::string text = "const source = String.raw`" + alternatives(depth);
    text += is_unicode_ ? "`, flags = 'du" : "`, flags = 'd";
    for (const char* flag : {"i", "m", "s"}) text += below(3) == 0 ? flag : "";
    text.append(pick({"", "", "g", "g", "y"})).append("', subjects = [");
    for (int count = 0; count < kSubjects; ++count) {
      text += '\'';
      for (std::size_t length = below(length_bound); length > 0; --length) text += letter();
      text += "',";
    }
    return text.append("];").append(kSearchScript);
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::string pick(const Choices& choices) { return std::string(choices[below(choices.size())]); }
  std::string letter() { return pick(alphabet_); }

  std::string alternatives(int depth) {
    std::string text = sequence(depth);
    while (below(4) == 0) text += '|' + sequence(depth);
    return text;
  }

  std::string sequence(int depth) {
    std::string text;
    for (std::size_t count = below(12) == 0 ? 0 : 1 + below(4); count > 0; --count) text += term(depth);
    return text;
  }

  std::string term(int depth) {
    if (below(12) == 0) return pick({"^", "$", "\\b", "\\B"});
    if (!is_plain_ && below(100) == 0) return scrap();
    if (depth > 0 && below(is_plain_ ? 12 : 6) == 0) return group(pick({"(?=", "(?=", "(?!", "(?<=", "(?<!"}), depth);
    std::string text = atom(depth);
    if (below(5) >= 2) return text;
    text += is_flat_ && text.ends_with(')') ? "?" : pick(kQuantifiers);
    return below(4) == 0 ? text + '?' : text;
  }

  /// Only newer versions of Node allow a name twice, so one scrap is the most.
  std::string scrap() { return std::exchange(has_scrap_, true) ? "" : pick(kScraps); }

  std::string group(const std::string& opening, int depth) {
    if (opening == "(") ++captures_;
    return opening + alternatives(depth - 1) + ')';
  }

  std::string atom(int depth) {
    if (depth > 0 && below(3) == 0) return group(pick({"(", "(", "(?:"}), depth);
    if (captures_ > 0 && below(is_plain_ ? 16 : 5) == 0) return '\\' + std::to_string(1 + below(captures_));
    switch (below(8)) {
      case 0: return ".";
      case 1: return class_escape();
      case 2: return character_class();
      default: return letter();
    }
  }

  std::string class_escape() {
    if (!is_unicode_ || below(2) == 0) return pick(kClassEscapes);
    const std::string opening = pick({"\\p{", "\\P{"});
    return opening + pick(kProperties) + '}';
  }

  std::string character_class() {
    std::string text = pick({"[", "[", "[^"});
    for (std::size_t count = below(4); count > 0; --count) {
      text += below(2) == 0 ? letter() : below(2) == 0 ? pick(kRanges) : class_escape();
    }
    return text + ']';
  }

  std::mt19937 random_;
  const Choices& alphabet_;
  bool is_unicode_;
  bool is_plain_;  ///< Whether it has less of what keeps a pattern from PCRE2.
  bool is_flat_;   ///< Whether no group is repeated, so that subjects can be long enough for PCRE2 to skip through.
  bool has_scrap_ = false;
  std::size_t captures_ = 0;
};

}  // namespace

std::string generate_regexp_program(std::uint32_t seed) { return RegExpGenerator(seed).program(); }

}  // namespace taskwheel::testing
