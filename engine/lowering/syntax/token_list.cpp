#include "engine/lowering/syntax/token_list.h"

#include <algorithm>

#include "engine/lowering/syntax/lexer.h"

namespace taskwheel::lowering {

TokenList::TokenList(std::string_view source, Offset offset) {
  constexpr int kMostTokensAhead = 500;
  try {
    Lexer lexer(source, arena_, names_, false);
    for (int ahead = 0; lexer.token().type != Tok::End && ahead < kMostTokensAhead; lexer.advance()) {
      const Token& token = lexer.token();
      const bool is_slash = token.type == Tok::Slash || (token.type == Tok::Assign && token.compound == Tok::Slash);
      if (is_slash && !ends_operand(size() - 1)) lexer.rescan_as_regexp();
      if (token.type == Tok::RightBrace && is(open_, Tok::TemplatePart)) {
        lexer.rescan_as_template();
        open_ = opener(open_);
      }
      add(token);
      if (token.start > offset) ++ahead;
    }
  } catch (const SyntaxError&) {
    // The tokens so far may be enough.
    return;
  }
}

void TokenList::add(const Token& token) {
  const int index = size();
  entries_.push_back({token, open_});
  if (is_any(index, {Tok::LeftParen, Tok::LeftBracket, Tok::LeftBrace, Tok::TemplatePart})) {
    open_ = index;
  } else if (is_any(index, {Tok::RightParen, Tok::RightBracket, Tok::RightBrace}) && open_ != kNone) {
    entries_[open_].partner = index;
    entries_[index].partner = open_;
    entries_[index].opener = opener(open_);
    open_ = opener(open_);
  }
}

const TokenList::Entry& TokenList::entry(int index) const {
  static constexpr Entry kEnd{};
  return index >= 0 && index < size() ? entries_[index] : kEnd;
}

int TokenList::index_at(Offset offset) const {
  const auto found = std::ranges::find(entries_, offset, [](const Entry& each) { return each.token.start; });
  return found == entries_.end() ? kNone : static_cast<int>(found - entries_.begin());
}

bool TokenList::is_any(int index, std::initializer_list<Tok> types) const {
  return std::ranges::count(types, (*this)[index].type) > 0;
}

bool TokenList::is_word(int index, std::initializer_list<std::string_view> words) const {
  return is(index, Tok::Identifier) && std::ranges::count(words, (*this)[index].name->text) > 0;
}

bool TokenList::ends_operand(int index) const {
  return is_any(index, {Tok::Identifier, Tok::PrivateName, Tok::Number, Tok::String, Tok::RegExp, Tok::TemplateTail,
                        Tok::RightParen, Tok::RightBracket, Tok::This, Tok::Null, Tok::True, Tok::False, Tok::Increment,
                        Tok::Decrement}) ||
         ((*this)[index].type > Tok::Identifier && is(index - 1, Tok::Dot));
}

bool TokenList::follows_statement(int index) const {
  return is_any(index, {Tok::Semicolon, Tok::RightBrace, Tok::End}) || (*this)[index].follows_newline;
}

}  // namespace taskwheel::lowering
