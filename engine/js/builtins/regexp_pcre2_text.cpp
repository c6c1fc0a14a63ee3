// PCRE2 differs from JavaScript in these ways. A pattern in which one could show is left to the Backtracker.
//
//   (a*)*         An optional round may be empty.
//   (?<=a+)       A lookbehind steps back a fixed length and matches forwards.
//   (a\1)+        A backreference can see the capture of an earlier round.
//   (?:(a)|b)+    So can the result. That is common, so a hidden group marks the last round, and what was captured
//                 before it is dropped. An empty capture, or one in a lookaround, cannot be placed in that way.
#include "engine/js/builtins/regexp_pcre2_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "engine/js/duktape/config.h"

namespace taskwheel::js {
namespace {

bool has_captures(const PatternNode& node) {
  return node.kind == PatternNode::Kind::Capture || std::ranges::any_of(node.children, has_captures);
}

/// Whether the node can match without all of its children having matched.
bool may_skip_children(const PatternNode& node) {
  return (node.kind == PatternNode::Kind::Alternatives && node.children.size() > 1) ||
         (node.kind == PatternNode::Kind::Repeat && node.min == 0);
}

bool may_skip_a_capture(const PatternNode& node) {
  return may_skip_children(node) ? has_captures(node) : std::ranges::any_of(node.children, may_skip_a_capture);
}

bool has_fixed_length(const PatternNode& node) {
  const LengthRange length = length_range(node);
  return length.fewest == length.most && length.most < PatternNode::kUnbounded;
}

class Pcre2Writer {
 public:
  explicit Pcre2Writer(const Pattern& pattern) : pattern_(pattern), readable_groups_(pattern.capture_names.size()) {}

  std::optional<Pcre2Text> write() && {
    text_.groups.push_back({0});
    write_group("(?:", pattern_.root, {});
    if (!is_suitable_) return std::nullopt;
    return std::move(text_);
  }

 private:
  using Kind = PatternNode::Kind;

  /// What surrounds a node.
  struct Place {
    std::size_t round = 0;    ///< The hidden group of the innermost repetition that has one.
    std::int64_t copies = 1;  ///< How many times PCRE2 writes it out.
    bool is_repeated = false;
    bool is_in_lookaround = false;
    bool is_in_lookbehind = false;
    bool is_negated = false;
  };

  void require(bool condition) { is_suitable_ = is_suitable_ && condition; }

  void write_node(const PatternNode& node, Place place) {
    require(!hooks::is_native_stack_exhausted());
    if (!is_suitable_) return;
    switch (node.kind) {
      case Kind::Alternatives:
        for (const PatternNode& child : node.children) {
          if (&child != node.children.data()) text_.source += '|';
          write_node(child, place);
        }
        break;
      case Kind::Sequence:
        for (const PatternNode& child : node.children) {
          if (child.kind == Kind::Alternatives) {
            write_group("(?:", child, place);
          } else {
            write_node(child, place);
          }
        }
        break;
      case Kind::Character: write_set(node.set); break;
      case Kind::Start:
      case Kind::End: write_edge(node.kind == Kind::Start); break;
      case Kind::WordBoundary: write_word_boundary(node.is_negated); break;
      case Kind::Capture: write_capture(node, place); break;
      case Kind::Lookahead:
      case Kind::Lookbehind: write_lookaround(node, place); break;
      case Kind::Backreference: write_backreference(node.capture, place); break;
      case Kind::Repeat: write_repeat(node, place); break;
    }
  }

  void write_group(const char* opening, const PatternNode& body, Place place) {
    text_.source += opening;
    write_node(body, place);
    text_.source += ')';
  }

  void write_character(char32_t code) {
    char digits[8];
    char* end = std::to_chars(digits, std::end(digits), std::uint32_t{code}, 16).ptr;
    text_.source.append("\\x{").append(digits, end) += '}';
  }

  void write_set(const CharacterSet& set) {
    // Beside a property PCRE2 tries every range in turn, and ignoring case can add hundreds.
    constexpr std::size_t kMostRangesBesideProperty = 64;
    require(set.properties.empty() || set.ranges.size() <= kMostRangesBesideProperty);
    if (set.properties.empty() && set.ranges.empty()) {
      text_.source += set.is_negated ? "." : kNoCharacter;
    } else if (set.properties.empty() && !set.is_negated && set.ranges.front().first == set.ranges.back().last) {
      write_character(set.ranges.front().first);
    } else {
      text_.source += set.is_negated ? "[^" : "[";
      for (const auto [first, last] : set.ranges) {
        write_character(first);
        if (last == first) continue;
        text_.source += '-';
        write_character(last);
      }
      for (const UnicodeProperty& property : set.properties) text_.source += property.escape();
      text_.source += ']';
    }
  }

  void write_edge(bool is_start) {
    if (pattern_.flags.multiline) {
      text_.source += fmt::format(R"((?{}![^\n\r\x{{2028}}\x{{2029}}]))", is_start ? "<" : "");
    } else {
      text_.source += is_start ? "\\A" : "\\z";
    }
  }

  void write_word_boundary(bool is_negated) {
    if (pattern_.flags.case_rule() != CaseRule::Folding) {
      text_.source += is_negated ? "\\B" : "\\b";
    } else {
      text_.source += fmt::format("(?(?<={0})(?{1}{0})|(?{2}{0}))", R"([\w\x{17f}\x{212a}])", is_negated ? '=' : '!',
                                  is_negated ? '!' : '=');
    }
  }

  void write_capture(const PatternNode& node, Place place) {
    require(!place.is_negated && !(place.is_repeated && place.is_in_lookbehind));
    if (place.round != 0) require(!place.is_in_lookaround && length_range(node).fewest > 0);
    const std::size_t number = text_.groups.size();
    text_.groups.push_back({node.capture, place.round});
    write_group("(", node.children[0], place);
    if (place.round == 0 && !place.is_in_lookbehind) readable_groups_[node.capture] = number;
  }

  void write_lookaround(const PatternNode& node, Place place) {
    const PatternNode& body = node.children[0];
    place.is_in_lookaround = true;
    place.is_negated |= node.is_negated;
    if (node.kind == Kind::Lookbehind) {
      place.is_in_lookbehind = true;
      require(std::ranges::all_of(body.children, has_fixed_length));
      write_group(node.is_negated ? "(?<!" : "(?<=", body, place);
    } else if (node.is_negated) {
      write_group("(?!", body, place);
    } else {
      // PCRE2 10.42 may take a match's first character from a lookahead, and then expect that same character again
      // further on, as in (?=b)a?b. An alternative that never matches keeps it from doing so.
      text_.source += "(?=";
      write_node(body, place);
      text_.source.append("|").append(kNoCharacter) += ')';
    }
  }

  void write_backreference(int capture, Place place) {
    const std::size_t number = readable_groups_[capture];
    require(number != 0 && !place.is_in_lookbehind);
    const bool ignores_case = pattern_.flags.ignore_case;
    text_.needs_ascii_subject |= ignores_case;
    // A group that has not captured matches the empty string.
    text_.source += fmt::format("(?({0})(?{1}:\\g{{{0}}}))", number, ignores_case ? "i" : "");
  }

  void write_repeat(const PatternNode& node, Place place) {
    const PatternNode& body = node.children[0];
    require(node.max > 0 && length_range(body).fewest > 0);
    place.is_repeated |= node.max > 1;
    // PCRE2 makes a copy of a group for each round that is counted, which nested counts would make too many.
    constexpr std::int64_t kMostCopies = 10'000;
    const bool is_unbounded = node.max == PatternNode::kUnbounded;
    place.copies *= is_unbounded ? std::max<std::int64_t>(node.min, 1) : node.max;
    require(body.kind == Kind::Character || place.copies <= kMostCopies);
    if (body.kind == Kind::Character) {
      write_set(body.set);
    } else if (node.max > 1 && may_skip_a_capture(body)) {
      require(!place.is_in_lookaround);
      text_.groups.push_back({std::nullopt, std::exchange(place.round, text_.groups.size())});
      write_group("(", body, place);
    } else {
      write_group("(?:", body, place);
    }
    text_.source += is_unbounded ? fmt::format("{{{},}}", node.min) : fmt::format("{{{},{}}}", node.min, node.max);
    if (node.is_lazy) text_.source += '?';
  }

  static constexpr const char* kNoCharacter = R"([^\x{0}-\x{10ffff}])";

  const Pattern& pattern_;
  Pcre2Text text_;
  /// For each of the script's captures, PCRE2's number for it once a backreference may read it, and until then 0.
  std::vector<std::size_t> readable_groups_;
  bool is_suitable_ = true;
};

}  // namespace

std::optional<Pcre2Text> write_for_pcre2(const Pattern& pattern) { return Pcre2Writer(pattern).write(); }

}  // namespace taskwheel::js
