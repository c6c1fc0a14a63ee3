#include <algorithm>
#include <charconv>

#include "engine/io/ascii.h"
#include "engine/js/text.h"
#include "engine/loop/scoped_value.h"
#include "html/selectors/syntax.h"

namespace taskwheel::html::selectors {
namespace {

/// Matching recurses once for each compound, so their number in one selector, with those around it, is bounded.
constexpr int kMostCompounds = 1024;

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  std::optional<List> parse_all() {
    List list = parse_list(false);
    return !failed_ && rest_.empty() ? std::optional(std::move(list)) : std::nullopt;
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\n'; }
  char take() {
    const char c = peek();
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
    return c;
  }
  bool accept(char c) { return !rest_.empty() && peek() == c && take() == c; }
  void require(bool condition) {
    if (condition) return;
    failed_ = true;
    rest_ = {};
  }
  /// The end of the text closes whatever is open.
  void close(char c) {
    skip_space();
    require(rest_.empty() || accept(c));
  }

  bool skip_space() {
    bool skipped = false;
    while (!rest_.empty()) {
      if (rest_.starts_with("/*")) {
        rest_.remove_prefix(std::min(rest_.find("*/", 2), rest_.size() - 2) + 2);
      } else if (ascii::is_whitespace(peek())) {
        skipped = take();
      } else {
        break;
      }
    }
    return skipped;
  }

  [[nodiscard]] bool is_escape(std::size_t at) const {
    return peek(at) == '\\' && (at + 1 == rest_.size() || peek(at + 1) != '\n');
  }
  [[nodiscard]] bool is_name_start(std::size_t at) const {
    return ascii::is_alpha(peek(at)) || peek(at) == '_' || peek(at) == '\0' || !ascii::is_ascii(peek(at)) ||
           is_escape(at);
  }
  [[nodiscard]] bool at_identifier() const {
    return is_name_start(0) || (peek() == '-' && (peek(1) == '-' || is_name_start(1)));
  }

  // https://drafts.csswg.org/css-syntax/#consume-escaped-code-point
  void take_character(std::string& text) {
    const bool is_escaped = accept('\\');
    if (!is_escaped || ascii::hex_value(peek()) < 0) {
      const char c = rest_.empty() ? '\0' : take();
      text += c == '\0' ? "\uFFFD" : std::string(1, c);
      return;
    }
    char32_t code = 0;
    for (int digits = 0; digits < 6 && ascii::hex_value(peek()) >= 0; ++digits)
      code = code * 16 + ascii::hex_value(take());
    if (rest_.starts_with("\r\n")) take();
    if (ascii::is_whitespace(peek())) take();
    js::append_code_point(text, code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0xFFFD : code);
  }

  std::string parse_identifier() {
    require(at_identifier());
    std::string name;
    while (is_name_start(0) || ascii::is_digit(peek()) || peek() == '-') take_character(name);
    return name;
  }

  std::string parse_identifier_or_string() {
    if (peek() != '"' && peek() != '\'') return parse_identifier();
    const char quote = take();
    std::string text;
    while (!rest_.empty() && !accept(quote)) {
      require(peek() != '\n');
      if (peek() == '\\' && peek(1) == '\n') {
        rest_.remove_prefix(std::min<std::size_t>(2, rest_.size()));
      } else {
        take_character(text);
      }
    }
    return text;
  }

  List parse_list(bool is_relative) {
    List list;
    do {
      list.push_back(parse_complex(is_relative));
    } while (accept(','));
    return list;
  }

  Complex parse_complex(bool is_relative) {
    const ScopedValue outer_compounds(compounds_, compounds_);
    Complex complex;
    if (is_relative) complex.push_back({.parts = {{Simple::Kind::Anchor}}});
    skip_space();
    for (bool is_separated = true; is_separated && !failed_;) {
      require(++compounds_ <= kMostCompounds);
      Compound compound;
      if (!complex.empty() && at_combinator()) compound.combinator = take();
      skip_space();
      parse_parts(compound.parts);
      complex.push_back(std::move(compound));
      is_separated = (skip_space() || at_combinator()) && !rest_.empty() && peek() != ',' && peek() != ')';
    }
    return complex;
  }

  [[nodiscard]] bool at_combinator() const { return peek() == '>' || peek() == '+' || peek() == '~'; }

  /// No prefixes are declared, so only "*|" and "|" can come before a name.
  Simple parse_name(Simple::Kind kind) {
    Simple simple{.kind = kind, .needs_no_namespace = kind == Simple::Kind::Attribute};
    if (rest_.starts_with("*|") || peek() == '|') {
      simple.needs_no_namespace = !accept('*');
      take();
    }
    simple.name = kind == Simple::Kind::Type && accept('*') ? "*" : parse_identifier();
    simple.lower_name = ascii::lower(simple.name);
    return simple;
  }

  void parse_parts(std::vector<Simple>& parts) {
    if (at_identifier() || peek() == '*' || peek() == '|') parts.push_back(parse_name(Simple::Kind::Type));
    while (true) {
      if (accept('#')) {
        parts.push_back({Simple::Kind::Id, parse_identifier()});
      } else if (accept('.')) {
        parts.push_back({Simple::Kind::Class, parse_identifier()});
      } else if (accept('[')) {
        parts.push_back(parse_attribute());
      } else if (accept(':')) {
        parse_pseudo(parts);
      } else {
        return require(!parts.empty());
      }
    }
  }

  Simple parse_attribute() {
    skip_space();
    Simple simple = parse_name(Simple::Kind::Attribute);
    skip_space();
    if (!rest_.empty() && peek() != ']') {
      simple.comparison = take();
      require(simple.comparison == '=' ||
              (std::string_view("~|^$*").find(simple.comparison) != std::string_view::npos && accept('=')));
      skip_space();
      simple.value = parse_identifier_or_string();
      skip_space();
      simple.ignores_case =
          at_identifier() ? parse_case_flag()
                          : ascii::is_one_of(simple.lower_name, {"type", "method", "lang", "dir", "rel", "target"});
      if (simple.ignores_case) simple.value = ascii::lower(simple.value);
    }
    close(']');
    return simple;
  }

  bool parse_case_flag() {
    const std::string flag = ascii::lower(parse_identifier());
    require(flag == "i" || flag == "s");
    return flag == "i";
  }

  void parse_pseudo(std::vector<Simple>& parts) {
    const bool is_element = accept(':');
    const std::string name = ascii::lower(parse_identifier());
    if (ascii::is_one_of(name, {"before", "after", "first-line", "first-letter"}) ||
        (is_element && ascii::is_one_of(name, {"marker", "placeholder", "selection", "backdrop"}))) {
      return parts.push_back({Simple::Kind::Is});  // Valid, and never an element.
    }
    require(!is_element);
    if (accept('(')) {
      parts.push_back(parse_function(name));
      return close(')');
    }
    if (name == "scope") return parts.push_back({Simple::Kind::Scope});
    const bool of_type = name.ends_with("-of-type");
    const std::string_view position =
        of_type || name.ends_with("-child") ? std::string_view(name).substr(0, name.size() - (of_type ? 8 : 6)) : "";
    if (position == "first" || position == "only") parts.push_back({.kind = Simple::Kind::Nth, .of_type = of_type});
    if (position == "last" || position == "only")
      parts.push_back({.kind = Simple::Kind::Nth, .from_end = true, .of_type = of_type});
    if (ascii::is_one_of(position, {"first", "last", "only"})) return;
    parts.push_back({.kind = Simple::Kind::State, .test = find_state_test(name)});
    require(parts.back().test);
  }

  /// One `:has()` inside another is invalid, and would take exponential time. In `:is()` it only matches nothing.
  Simple parse_has() {
    const bool is_nested = is_in_has_;
    require(!is_nested || forgives_has_);
    const ScopedValue inside(is_in_has_, true);
    Simple has{.kind = Simple::Kind::Has, .arguments = parse_list(true)};
    return is_nested ? Simple{.kind = Simple::Kind::Is} : std::move(has);
  }

  Simple parse_function(const std::string& name) {
    skip_space();
    if (name == "is" || name == "where") {
      const ScopedValue forgiving(forgives_has_, is_in_has_);
      return {.kind = Simple::Kind::Is, .arguments = parse_list(false)};
    }
    if (name == "not") return {.kind = Simple::Kind::Not, .arguments = parse_list(false)};
    if (name == "has") return parse_has();
    if (name == "lang")
      return {.kind = Simple::Kind::Lang,
              .comparison = '|',
              .value = ascii::lower(parse_identifier_or_string()),
              .ignores_case = true};
    require(ascii::is_one_of(name, {"nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type"}));
    Simple nth{.kind = Simple::Kind::Nth, .from_end = name.starts_with("nth-last"), .of_type = name.ends_with("type")};
    parse_step_and_offset(nth);
    if (!nth.of_type && rest_.starts_with("of")) {
      rest_.remove_prefix(2);
      nth.arguments = parse_list(false);
    }
    return nth;
  }

  // https://drafts.csswg.org/css-syntax/#anb-microsyntax
  void parse_step_and_offset(Simple& nth) {
    std::string text;
    for (; !rest_.empty() && peek() != ')' && !rest_.starts_with("of"); skip_space()) text += ascii::lower(take());
    text = text == "odd" ? "2n+1" : text == "even" ? "2n" : text;
    const std::size_t n = text.find('n');
    const std::string offset = text.substr(n + 1);
    if (n != std::string::npos) {
      const std::string step = text.substr(0, n);
      nth.step = parse_integer(ascii::is_one_of(step, {"", "+", "-"}) ? step + '1' : step);
      require(offset.empty() || !ascii::is_digit(offset[0]));
    }
    nth.offset = n != std::string::npos && offset.empty() ? 0 : parse_integer(offset);
  }

  int parse_integer(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    require(error == std::errc() && end == text.data() + text.size());
    return value;
  }

  std::string_view rest_;
  bool failed_ = false;
  bool is_in_has_ = false;
  bool forgives_has_ = false;
  int compounds_ = 0;
};

}  // namespace

std::optional<List> parse(std::string_view text) { return Parser(text).parse_all(); }

}  // namespace taskwheel::html::selectors
