// The tokens of ECMAScript.
#pragma once

#include <string_view>

#include "engine/lowering/lowering.h"

namespace taskwheel::lowering {

// clang-format off
enum class Tok : uint8_t {
  End, PrivateName, Number, String, RegExp, TemplatePart, TemplateTail,

  LeftBrace, RightBrace, LeftParen, RightParen, LeftBracket, RightBracket,
  Dot, Ellipsis, Semicolon, Comma, Colon, Question, QuestionDot, Arrow,
  Not, BitNot, Increment, Decrement,
  Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual, StrictEqual, StrictNotEqual,

  // Each of these has an assignment form, which is Assign with the operator in Token::compound.
  Plus, Minus, Star, Slash, Percent, Power, ShiftLeft, ShiftRight, ShiftRightUnsigned,
  BitAnd, BitOr, BitXor, And, Or, Coalesce,
  Assign,

  // Everything from here on may be a property's name.
  Identifier, EscapedKeyword,
  Break, Case, Catch, Class, Const, Continue, Debugger, Default, Delete, Do, Else, Enum, Export, Extends, False,
  Finally, For, Function, If, Import, In, Instanceof, New, Null, Return, Super, Switch, This, Throw, True, Try,
  Typeof, Var, Void, While, With,
};
// clang-format on

// The text of a punctuator or keyword.
std::string_view spelling(Tok type);

enum class Precedence : uint8_t {
  Sequence,
  Assignment,
  Conditional,
  Coalesce,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Power,
  Unary,
  Member,
};

// Precedence::Sequence for a token that is no binary operator.
Precedence binary_precedence(Tok type);
inline Precedence tighter(Precedence level) { return static_cast<Precedence>(static_cast<int>(level) + 1); }

struct Binding;

// An interned identifier: equal names are the same object.
struct Name {
  std::string_view text;
  uint32_t hash = 0;
  Tok keyword = Tok::Identifier;
  bool is_reserved_in_strict_code = false;
  // The innermost binding of this name, while references are being resolved.
  Binding* visible = nullptr;

  bool is_eval_or_arguments() const { return text == "eval" || text == "arguments"; }
};

struct Token {
  Tok type = Tok::End;
  // For Assign: the operator before the `=`, or Assign again.
  Tok compound = Tok::Assign;
  bool follows_newline = false;
  bool has_escape = false;
  // A legacy octal number or escape, or in a template any escape that has no value.
  bool has_legacy_syntax = false;
  Offset start = 0;
  Offset end = 0;
  Name* name = nullptr;
  // A string's or template's value, a number in decimal, or a regular expression's pattern.
  std::string_view value;
  // A template's raw text, or a regular expression's flags.
  std::string_view raw;
};

}  // namespace taskwheel::lowering
