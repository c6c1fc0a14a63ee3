#include "engine/lowering/syntax/token.h"

#include <array>

namespace taskwheel::lowering {

std::string_view spelling(Tok type) {
  // clang-format off
  static constexpr auto kSpellings = std::to_array<std::string_view>({
      "", "", "", "", "", "", "",
      "{", "}", "(", ")", "[", "]",
      ".", "...", ";", ",", ":", "?", "?.", "=>",
      "!", "~", "++", "--",
      "<", ">", "<=", ">=", "==", "!=", "===", "!==",
      "+", "-", "*", "/", "%", "**", "<<", ">>", ">>>",
      "&", "|", "^", "&&", "||", "??",
      "=",
      "", "",
      "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do", "else", "enum",
      "export", "extends", "false", "finally", "for", "function", "if", "import", "in", "instanceof", "new", "null",
      "return", "super", "switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with",
  });
  // clang-format on
  static_assert(kSpellings.size() == static_cast<size_t>(Tok::With) + 1);
  return kSpellings[static_cast<size_t>(type)];
}

Precedence binary_precedence(Tok type) {
  switch (type) {
    case Tok::Coalesce: return Precedence::Coalesce;
    case Tok::Or: return Precedence::Or;
    case Tok::And: return Precedence::And;
    case Tok::BitOr: return Precedence::BitOr;
    case Tok::BitXor: return Precedence::BitXor;
    case Tok::BitAnd: return Precedence::BitAnd;
    case Tok::Equal:
    case Tok::NotEqual:
    case Tok::StrictEqual:
    case Tok::StrictNotEqual: return Precedence::Equality;
    case Tok::Less:
    case Tok::Greater:
    case Tok::LessEqual:
    case Tok::GreaterEqual:
    case Tok::In:
    case Tok::Instanceof: return Precedence::Relational;
    case Tok::ShiftLeft:
    case Tok::ShiftRight:
    case Tok::ShiftRightUnsigned: return Precedence::Shift;
    case Tok::Plus:
    case Tok::Minus: return Precedence::Additive;
    case Tok::Star:
    case Tok::Slash:
    case Tok::Percent: return Precedence::Multiplicative;
    case Tok::Power: return Precedence::Power;
    default: return Precedence::Sequence;
  }
}

}  // namespace taskwheel::lowering
