#pragma once

#include <initializer_list>
#include <vector>

#include "engine/lowering/syntax/names.h"

namespace taskwheel::lowering {

// The tokens of source that does not parse, with their brackets paired, for looking around an error. Without the
// parser it has to guess where a regular expression starts. An index that is out of range gives Tok::End.
class TokenList {
 public:
  static constexpr int kNone = -100;

  // Takes the tokens up to a little beyond `offset`, or to the first that is invalid.
  TokenList(std::string_view source, Offset offset);

  // The index of the token that starts at `offset`, or kNone.
  int index_at(Offset offset) const;
  const Token& operator[](int index) const { return entry(index).token; }
  // The bracket that matches this one, or kNone.
  int partner(int index) const { return entry(index).partner; }
  // The opening bracket of the innermost pair around this token, or kNone.
  int opener(int index) const { return entry(index).opener; }

  bool is(int index, Tok type) const { return (*this)[index].type == type; }
  bool is_any(int index, std::initializer_list<Tok> types) const;
  bool is_word(int index, std::initializer_list<std::string_view> words) const;
  bool is_plain_assign(int index) const { return is(index, Tok::Assign) && (*this)[index].compound == Tok::Assign; }
  // Whether an operand can end with this token.
  bool ends_operand(int index) const;
  // Whether a statement can end before this token.
  bool follows_statement(int index) const;

 private:
  struct Entry {
    Token token;
    int opener = kNone;
    int partner = kNone;
  };

  const Entry& entry(int index) const;
  int size() const { return static_cast<int>(entries_.size()); }
  void add(const Token& token);

  Arena arena_;
  Names names_{arena_};
  std::vector<Entry> entries_;
  int open_ = kNone;  // The innermost bracket that has not been closed.
};

}  // namespace taskwheel::lowering
