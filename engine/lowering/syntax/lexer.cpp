#include "engine/lowering/syntax/lexer.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "engine/lowering/source_text.h"

namespace taskwheel::lowering {
namespace {

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '$';
}

// 36 for a character that is a digit in no radix.
int digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return (c | 0x20) >= 'a' && (c | 0x20) <= 'z' ? (c | 0x20) - 'a' + 10 : 36;
}

// Digits of radix 2, 8 or 16 as hexadecimal, which strtod rounds correctly at any length.
std::string to_hexadecimal(std::string_view digits, int radix) {
  const int bits_per_digit = radix == 2 ? 1 : radix == 8 ? 3 : 4;
  std::string text = "0x";
  int pending = 0;
  auto pending_bits = static_cast<int>((4 - digits.size() * bits_per_digit % 4) % 4);
  for (const char digit : digits) {
    pending = pending << bits_per_digit | digit_value(digit);
    pending_bits += bits_per_digit;
    if (pending_bits < 4) continue;
    pending_bits -= 4;
    text += "0123456789abcdef"[pending >> pending_bits];
    pending &= (1 << pending_bits) - 1;
  }
  return text;
}

std::string shortest_decimal(std::string_view digits, int radix) {
  double value = 0;
  if (radix != 10) {
    value = std::strtod(to_hexadecimal(digits, radix).c_str(), nullptr);
  } else if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc()) {
    value = std::strtod(std::string(digits).c_str(), nullptr);
  }
  if (std::isinf(value)) return "1e999";
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value).ptr};
}

}  // namespace

Lexer::Lexer(std::string_view source, Arena& arena, Names& names, bool allows_html_comments)
    : source_(source), arena_(arena), names_(names), allows_html_comments_(allows_html_comments) {
  if (accept("#!") || accept("\xEF\xBB\xBF#!")) skip_line();
  advance();
}

void Lexer::advance() {
  const bool is_first = token_.end == 0;
  token_ = {.follows_newline = is_first};
  skip_trivia();
  token_.start = offset_;
  token_.type = scan();
  token_.end = offset_;
}

Token Lexer::peek() {
  const Token current = token_;
  advance();
  const Token next = token_;
  token_ = current;
  offset_ = current.end;
  return next;
}

bool Lexer::accept(char c) {
  if (at() != c) return false;
  ++offset_;
  return true;
}

bool Lexer::accept(std::string_view text) {
  if (!source_.substr(offset_).starts_with(text)) return false;
  offset_ += text.size();
  return true;
}

char32_t Lexer::take_character() {
  if (is_ascii(at())) return source_[offset_++];
  const CodePoint c = decode(source_, offset_);
  offset_ += c.bytes;
  return c.value;
}

void Lexer::skip_trivia() {
  while (!at_end()) {
    const char c = at();
    if (c == ' ' || c == '\t' || c == '\v' || c == '\f') {
      ++offset_;
    } else if (c == '\n' || c == '\r') {
      token_.follows_newline = true;
      ++offset_;
    } else if (c == '/' && at(1) == '*') {
      skip_block_comment();
    } else if ((c == '/' && at(1) == '/') || (c == '<' && allows_html_comments_ && accept("<!--")) ||
               (c == '-' && allows_html_comments_ && token_.follows_newline && accept("-->"))) {
      skip_line();
    } else if (is_ascii(c)) {
      return;
    } else {
      const CodePoint wide = decode(source_, offset_);
      if (!is_line_terminator(wide.value) && !is_white_space(wide.value)) return;
      token_.follows_newline |= is_line_terminator(wide.value);
      offset_ += wide.bytes;
    }
  }
}

void Lexer::skip_line() {
  while (!at_end()) {
    const Offset before = offset_;
    if (is_line_terminator(take_character())) {
      offset_ = before;
      return;
    }
  }
}

void Lexer::skip_block_comment() {
  const size_t end = source_.find("*/", offset_ + 2);
  if (end == std::string_view::npos) throw SyntaxError("Unterminated comment", offset_);
  while (offset_ < end && !token_.follows_newline) token_.follows_newline = is_line_terminator(take_character());
  offset_ = end + 2;
}

Tok Lexer::scan() {
  if (at_end()) return Tok::End;
  const char c = at();
  if (is_digit(c) || (c == '.' && is_digit(at(1)))) return scan_number();
  if (is_word_character(c) || c == '\\' || !is_ascii(c)) return scan_word();
  ++offset_;
  switch (c) {
    case '{': return Tok::LeftBrace;
    case '}': return Tok::RightBrace;
    case '(': return Tok::LeftParen;
    case ')': return Tok::RightParen;
    case '[': return Tok::LeftBracket;
    case ']': return Tok::RightBracket;
    case ';': return Tok::Semicolon;
    case ',': return Tok::Comma;
    case ':': return Tok::Colon;
    case '~': return Tok::BitNot;
    case '.': return at() == '.' && accept("..") ? Tok::Ellipsis : Tok::Dot;
    case '"':
    case '\'': return scan_string(c);
    case '`': return scan_template();
    case '#':
      if (is_digit(at())) throw SyntaxError(describe_stray_character('#'), token_.start);
      token_.name = scan_name();
      return Tok::PrivateName;
    case '@': throw SyntaxError("Decorators are not supported", token_.start);
    default: return scan_operator(c);
  }
}

Tok Lexer::scan_operator(char first) {
  switch (first) {
    case '=':
      if (accept('=')) return accept('=') ? Tok::StrictEqual : Tok::Equal;
      return accept('>') ? Tok::Arrow : Tok::Assign;
    case '!':
      if (!accept('=')) return Tok::Not;
      return accept('=') ? Tok::StrictNotEqual : Tok::NotEqual;
    case '<':
      if (accept('<')) return with_assignment(Tok::ShiftLeft);
      return accept('=') ? Tok::LessEqual : Tok::Less;
    case '>':
      if (accept('>')) return with_assignment(accept('>') ? Tok::ShiftRightUnsigned : Tok::ShiftRight);
      return accept('=') ? Tok::GreaterEqual : Tok::Greater;
    case '?':
      if (accept('?')) return with_assignment(Tok::Coalesce);
      return !is_digit(at(1)) && accept('.') ? Tok::QuestionDot : Tok::Question;
    case '+': return accept('+') ? Tok::Increment : with_assignment(Tok::Plus);
    case '-': return accept('-') ? Tok::Decrement : with_assignment(Tok::Minus);
    case '*': return with_assignment(accept('*') ? Tok::Power : Tok::Star);
    case '&': return with_assignment(accept('&') ? Tok::And : Tok::BitAnd);
    case '|': return with_assignment(accept('|') ? Tok::Or : Tok::BitOr);
    case '/': return with_assignment(Tok::Slash);
    case '%': return with_assignment(Tok::Percent);
    case '^': return with_assignment(Tok::BitXor);
    default: throw SyntaxError(describe_stray_character(first), token_.start);
  }
}

Tok Lexer::with_assignment(Tok type) {
  if (!accept('=')) return type;
  token_.compound = type;
  return Tok::Assign;
}

Tok Lexer::scan_word() {
  token_.name = scan_name();
  const Tok type = token_.name->keyword;
  return token_.has_escape && type != Tok::Identifier ? Tok::EscapedKeyword : type;
}

Name* Lexer::scan_name() {
  const Offset start = offset_;
  while (is_word_character(at())) ++offset_;
  const std::string_view plain = source_.substr(start, offset_ - start);
  if (!plain.empty() && is_ascii(at()) && at() != '\\') return names_.intern(plain);

  buffer_ = plain;
  while (!at_end()) {
    const Offset before = offset_;
    const bool is_escape = accept('\\');
    const char32_t c = !is_escape ? take_character() : accept('u') ? scan_unicode_escape().value_or(0) : 0;
    if (!(buffer_.empty() ? is_identifier_start(c) : is_identifier_part(c))) {
      if (is_escape) throw SyntaxError("Invalid Unicode escape sequence", before);
      offset_ = before;
      break;
    }
    token_.has_escape |= is_escape;
    append_cesu8(buffer_, c);
  }
  if (buffer_.empty()) throw SyntaxError(describe_stray_character(decode(source_, token_.start).value), token_.start);
  return names_.intern(buffer_);
}

Tok Lexer::scan_number() {
  buffer_.clear();
  int radix = 10;
  const char prefix = at() == '0' ? at(1) | 0x20 : 0;
  if (prefix == 'x' || prefix == 'o' || prefix == 'b') {
    radix = prefix == 'x' ? 16 : prefix == 'o' ? 8 : 2;
    offset_ += 2;
    scan_digits(radix);
  } else if (at() == '0' && (is_digit(at(1)) || at(1) == '_')) {
    token_.has_legacy_syntax = true;
    while (is_digit(at())) buffer_ += source_[offset_++];
    if (buffer_.find_first_of("89") == std::string::npos) radix = 8;
  } else if (at() != '.') {
    scan_digits(10);
  }
  if (radix == 10 && accept('.')) {
    buffer_ += '.';
    if (is_digit(at())) scan_digits(10);
  }
  if (radix == 10 && (accept('e') || accept('E'))) {
    buffer_ += 'e';
    if (at() == '+' || at() == '-') buffer_ += source_[offset_++];
    scan_digits(10);
  }
  if (at() == 'n') throw SyntaxError("BigInt is not supported", token_.start);
  if (is_word_character(at()) || at() == '\\') throw SyntaxError("Invalid or unexpected token after a number", offset_);

  const std::string_view written = source_.substr(token_.start, offset_ - token_.start);
  const bool is_small_integer =
      written.size() < 10 && !token_.has_legacy_syntax && std::ranges::all_of(written, is_digit);
  token_.value = is_small_integer ? written : arena_.copy(shortest_decimal(buffer_, radix));
  return Tok::Number;
}

void Lexer::scan_digits(int radix) {
  do {
    if (digit_value(at()) >= radix) throw SyntaxError("Invalid number: expected a digit", offset_);
    while (digit_value(at()) < radix) buffer_ += source_[offset_++];
  } while (accept('_'));
}

Tok Lexer::scan_string(char quote) {
  const Offset start = offset_;
  while (at() >= ' ' && is_ascii(at()) && at() != quote && at() != '\\') ++offset_;
  token_.value = source_.substr(start, offset_ - start);
  if (accept(quote)) return Tok::String;

  buffer_ = token_.value;
  while (!accept(quote)) {
    if (at_end() || at() == '\n' || at() == '\r')
      throw SyntaxError(describe_unterminated_string(source_.substr(token_.start, offset_ - token_.start)),
                        token_.start);
    const Offset before = offset_;
    if (!accept('\\')) {
      append_cesu8(buffer_, take_character());
    } else if (!scan_escape()) {
      throw SyntaxError("Invalid escape sequence", before);
    }
  }
  token_.value = arena_.copy(buffer_);
  return Tok::String;
}

// Appends the value of the escape after a backslash to the buffer. False if it has none.
bool Lexer::scan_escape() {
  token_.has_escape = true;
  if (at_end()) return false;
  std::optional<char32_t> value = take_character();
  const char32_t c = *value;
  if (is_line_terminator(c)) {
    if (c == '\r') accept('\n');
    return true;
  }
  switch (c) {
    case 'b': value = '\b'; break;
    case 'f': value = '\f'; break;
    case 'n': value = '\n'; break;
    case 'r': value = '\r'; break;
    case 't': value = '\t'; break;
    case 'v': value = '\v'; break;
    case 'x': value = scan_hex(2); break;
    case 'u': value = scan_unicode_escape(); break;
    default:
      if (c < '0' || c > '9') break;
      token_.has_legacy_syntax |= c != '0' || is_digit(at());
      if (c > '7') break;
      char32_t octal = c - '0';
      for (int more = c <= '3' ? 2 : 1; more > 0 && digit_value(at()) < 8; --more) {
        octal = octal * 8 + digit_value(source_[offset_++]);
      }
      value = octal;
  }
  if (value) append_cesu8(buffer_, *value);
  return value.has_value();
}

std::optional<char32_t> Lexer::scan_hex(int digits) {
  char32_t value = 0;
  for (; digits > 0; --digits) {
    if (digit_value(at()) >= 16) return std::nullopt;
    value = value * 16 + digit_value(source_[offset_++]);
  }
  return value;
}

std::optional<char32_t> Lexer::scan_unicode_escape() {
  if (!accept('{')) return scan_hex(4);
  char32_t value = 0;
  do {
    const std::optional<char32_t> digit = scan_hex(1);
    if (!digit) return std::nullopt;
    value = value * 16 + *digit;
    if (value > 0x10FFFF) return std::nullopt;
  } while (!accept('}'));
  return value;
}

void Lexer::rescan_as_template() {
  offset_ = token_.start + 1;
  token_.type = scan_template();
  token_.end = offset_;
}

Tok Lexer::scan_template() {
  const Offset start = offset_;
  buffer_.clear();
  while (at() != '`' && (at() != '$' || at(1) != '{')) {
    if (at_end()) throw SyntaxError("Unterminated template literal", token_.start);
    if (accept('\\')) {
      if (!scan_escape()) token_.has_legacy_syntax = true;
    } else if (accept('\r')) {
      accept('\n');
      buffer_ += '\n';
    } else {
      append_cesu8(buffer_, take_character());
    }
  }
  token_.value = arena_.copy(buffer_);

  const std::string written = to_cesu8(source_.substr(start, offset_ - start));
  buffer_.clear();
  for (size_t i = 0; i < written.size(); ++i) {
    if (written[i] != '\r' || written[i + 1] != '\n') buffer_ += written[i] == '\r' ? '\n' : written[i];
  }
  token_.raw = arena_.copy(buffer_);

  if (accept('`')) return Tok::TemplateTail;
  offset_ += 2;
  return Tok::TemplatePart;
}

void Lexer::rescan_as_regexp() {
  const Offset start = offset_ = token_.start + 1;
  const auto next = [&] {
    const char32_t c = at_end() ? '\n' : take_character();
    if (is_line_terminator(c)) throw SyntaxError("Invalid regular expression: missing /", token_.start);
    return c;
  };
  for (bool in_class = false; in_class || at() != '/';) {
    const char32_t c = next();
    if (c == '\\') next();
    if (c == '[' || c == ']') in_class = c == '[';
  }
  token_.value = arena_.copy(to_cesu8(source_.substr(start, offset_ - start)));

  const Offset flags = ++offset_;
  for (; is_word_character(at()); ++offset_) {
    const bool is_repeated = source_.find(at(), flags) < offset_;
    if (is_repeated || std::string_view("dgimsuvy").find(at()) == std::string_view::npos) {
      throw SyntaxError("Invalid regular expression flags", flags);
    }
  }
  token_.raw = source_.substr(flags, offset_ - flags);
  token_.type = Tok::RegExp;
  token_.end = offset_;
}

}  // namespace taskwheel::lowering
