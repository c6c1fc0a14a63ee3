// Splits source into tokens, one at a time, as the parser asks.
#pragma once

#include <string>

#include "engine/lowering/syntax/names.h"

namespace taskwheel::lowering {

// https://tc39.es/ecma262/#sec-ecmascript-language-lexical-grammar
class Lexer {
 public:
  Lexer(std::string_view source, Arena& arena, Names& names, bool allows_html_comments);

  const Token& token() const { return token_; }
  void advance();
  Token peek();

  // Only the parser knows when the current `/` or `}` starts something longer.
  void rescan_as_regexp();
  void rescan_as_template();

 private:
  char at(size_t ahead = 0) const { return offset_ + ahead < source_.size() ? source_[offset_ + ahead] : '\0'; }
  bool at_end() const { return offset_ >= source_.size(); }
  bool accept(char c);
  bool accept(std::string_view text);
  char32_t take_character();

  void skip_trivia();
  void skip_line();
  void skip_block_comment();

  Tok scan();
  Tok scan_operator(char first);
  Tok with_assignment(Tok type);
  Tok scan_word();
  Name* scan_name();
  Tok scan_number();
  void scan_digits(int radix);
  Tok scan_string(char quote);
  Tok scan_template();
  bool scan_escape();
  std::optional<char32_t> scan_hex(int digits);
  std::optional<char32_t> scan_unicode_escape();

  std::string_view source_;
  Arena& arena_;
  Names& names_;
  bool allows_html_comments_;
  Offset offset_ = 0;
  Token token_;
  std::string buffer_;
};

}  // namespace taskwheel::lowering
