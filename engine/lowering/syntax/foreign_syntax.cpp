#include "engine/lowering/syntax/foreign_syntax.h"

#include "engine/lowering/syntax/token_list.h"

namespace taskwheel::lowering {
namespace {

// Each test takes the index of a token, and says whether the construct that it is named for is there.
class ForeignSyntaxFinder {
 public:
  ForeignSyntaxFinder(std::string_view source, Offset offset) : source_(source), tokens_(source, offset) {}

  std::string_view describe(Offset offset) const {
    const int at = tokens_.index_at(offset);
    if (at == kNone) return "";
    // Whether the parser fails at a word or at the token after it depends on whether the word is reserved.
    for (const int word : {at, at - 1}) {
      if (const std::string_view declaration = describe_declaration(word); !declaration.empty()) return declaration;
      if (is_modifier(word)) return "A modifier such as 'private' or 'readonly' is TypeScript";
    }
    if (has_annotation_near(at)) return "A type annotation is TypeScript";
    if (is_type_assertion(at)) return "A type after 'as' or 'satisfies' is TypeScript";
    if (is_non_null_assertion(at)) return "A non-null assertion with '!' is TypeScript";
    if (is_element(at)) return "Markup in a script is JSX";
    return has_generics_near(at) ? "A type in angle brackets is TypeScript" : "";
  }

 private:
  using enum Tok;
  static constexpr int kNone = TokenList::kNone;
  // How many tokens a list of type arguments or the head of a class is taken to have at most.
  static constexpr int kLongestHead = 64;

  struct Type {
    int end = kNone;  // The token after it.
    // It has a literal or an empty pair of brackets, and no `|`, so it is more likely a value after a mistaken colon.
    bool looks_like_value = false;
  };

  bool is_name_on_same_line(int at) const { return tokens_.is(at, Identifier) && !tokens_[at].follows_newline; }
  bool touches_previous(int at) const { return tokens_[at - 1].end == tokens_[at].start; }
  bool is_literal(int at) const { return tokens_.is_any(at, {Number, String, TemplateTail, True, False, Null}); }
  bool is_opening(int at) const { return tokens_.is_any(at, {LeftParen, LeftBracket, LeftBrace}); }
  int after_brackets(int at) const { return tokens_.partner(at) == kNone ? kNone : tokens_.partner(at) + 1; }

  // The token after the `>` that closes the `<` at `start`, or kNone.
  int after_angles(int start) const {
    if (!tokens_.is(start, Less)) return kNone;
    for (int at = start, depth = 0; at != kNone && at < start + kLongestHead;) {
      if (tokens_.is(at, Less)) {
        ++depth;
      } else if (tokens_.is_any(at, {Greater, ShiftRight, ShiftRightUnsigned})) {
        depth -= static_cast<int>(tokens_[at].end - tokens_[at].start);
        if (depth <= 0) return depth == 0 && at > start + 1 ? at + 1 : kNone;
      } else if (!is_opening(at) && !is_literal(at) && !tokens_.is_plain_assign(at) &&
                 !tokens_.is_any(at,
                                 {Identifier, Void, This, Typeof, Extends, Const, Dot, Comma, BitOr, BitAnd, Arrow})) {
        return kNone;
      }
      at = is_opening(at) ? after_brackets(at) : at + 1;
    }
    return kNone;
  }

  // A type without `|`, `&` or `=>` at its top.
  Type operand_type(int at) const {
    while (tokens_.is_any(at, {Typeof, New}) || tokens_.is_word(at, {"keyof", "readonly", "unique", "asserts"})) ++at;
    if (tokens_.is(at, Less)) at = after_angles(at);
    Type type{.looks_like_value = is_literal(at)};
    if (is_opening(at)) {
      type.end = after_brackets(at);
      type.looks_like_value = !tokens_.is(at, LeftParen) && type.end == at + 2;
      for (int inner = at; inner < type.end; ++inner) type.looks_like_value |= is_literal(inner);
    } else if (is_literal(at) || tokens_.is_any(at, {Identifier, Void, This})) {
      for (type.end = at + 1; tokens_.is(type.end, Dot) && tokens_.is(type.end + 1, Identifier);) type.end += 2;
      if (tokens_.is(type.end, Less)) type.end = after_angles(type.end);
    }
    while (tokens_.is(type.end, LeftBracket) && !tokens_[type.end].follows_newline) type.end = after_brackets(type.end);
    return type;
  }

  Type type_at(int at) const {
    Type type = operand_type(tokens_.is(at, BitOr) ? at + 1 : at);
    for (;;) {
      if (tokens_.is_any(type.end, {BitOr, BitAnd}) || tokens_.is_word(type.end, {"is"})) {
        type = {operand_type(type.end + 1).end};
      } else if (tokens_.is(type.end, Arrow) && tokens_.is(type.end - 1, RightParen)) {
        // Before a brace it is an arrow function.
        type = {operand_type(type.end + 1).end, tokens_.is(type.end + 1, LeftBrace) || is_literal(type.end + 1)};
      } else {
        return type;
      }
    }
  }

  bool is_class_body(int brace) const {
    if (!tokens_.is(brace, LeftBrace)) return false;
    for (int at = brace - 1; at > brace - kLongestHead; --at) {
      if (tokens_.is(at, RightParen)) at = tokens_.partner(at) - 1;
      if (!tokens_.is_any(at, {Identifier, Dot, Extends})) return tokens_.is(at, Class);
    }
    return false;
  }

  bool is_parameter_list(int paren) const {
    if (!tokens_.is(paren, LeftParen) || tokens_.is_any(paren - 1, {If, While, For, Switch, With})) return false;
    int after = after_brackets(paren);
    if (tokens_.is(after, Colon)) after = type_at(after + 1).end;
    // An overload's signature has no body.
    return tokens_.is_any(after, {Arrow, LeftBrace}) ||
           (tokens_.is(paren - 2, Function) && after != kNone && tokens_.follows_statement(after));
  }

  bool is_annotation(int colon) const {
    if (!tokens_.is(colon, Colon)) return false;
    const auto [end, looks_like_value] = type_at(colon + 1);
    if (end == kNone) return false;
    const int last = tokens_.is_any(colon - 1, {Question, Not}) ? colon - 2 : colon - 1;
    if (tokens_.is(last, RightParen))
      return tokens_.is_any(end, {Arrow, LeftBrace}) && is_parameter_list(tokens_.partner(last));

    if (!tokens_.ends_operand(last) && !tokens_.is(last, RightBrace) && !is_class_body(tokens_.opener(colon)))
      return false;
    const bool has_value = tokens_.is_plain_assign(end);
    if (looks_like_value && !has_value) return false;
    const int opener = tokens_.opener(colon);
    if (is_parameter_list(opener)) return has_value || tokens_.is_any(end, {Comma, RightParen});
    if (is_class_body(opener)) return has_value || tokens_.follows_statement(end);

    const int before = (tokens_.is(last, Identifier) ? last : tokens_.partner(last)) - 1;
    if (tokens_.is(before, Var) || tokens_.is_word(before, {"let"}))
      return has_value || tokens_.is(end, Comma) || tokens_.follows_statement(end);
    return has_value && (tokens_.is(before, Const) || (tokens_.is(before, Comma) && !tokens_.is(opener, LeftParen)));
  }

  // The parser fails at the colon, at what is annotated, or at what only a parameter list may hold.
  bool has_annotation_near(int at) const {
    return is_annotation(at) || is_annotation(is_opening(at) ? after_brackets(at) : at + 1) ||
           (tokens_.is(at, Ellipsis) && is_annotation(after_brackets(tokens_.opener(at)))) ||
           (tokens_.is(at - 1, Question) && tokens_.is(at, RightParen) && is_parameter_list(tokens_.partner(at)));
  }

  std::string_view describe_declaration(int at) const {
    const bool is_named = is_name_on_same_line(at + 1);
    const int rest = tokens_.is(at + 2, Less) ? after_angles(at + 2) : at + 2;
    if (tokens_.is(at, Enum) && is_named && tokens_.is(rest, LeftBrace)) return "An enum is TypeScript";
    if (tokens_.is_word(at, {"interface"}) && is_named && tokens_.is_any(rest, {LeftBrace, Extends}))
      return "An interface is TypeScript";
    const bool starts_statement =
        tokens_[at].follows_newline || tokens_.is_any(at - 1, {Semicolon, LeftBrace, RightBrace, Export});
    if (tokens_.is_word(at, {"type"}) && starts_statement && is_named && tokens_.is_plain_assign(rest))
      return "A type alias is TypeScript";
    if (tokens_.is_word(at, {"namespace"}) && is_named && tokens_.is_any(rest, {LeftBrace, Dot}))
      return "A namespace is TypeScript";
    if (tokens_.is_word(at, {"implements"}) && is_named && tokens_.ends_operand(at - 1))
      return "'implements' is TypeScript";
    if (tokens_.is_word(at, {"abstract"}) && tokens_.is(at + 1, Class)) return "An abstract class is TypeScript";
    if (tokens_.is_word(at, {"declare"}) && (tokens_.is_any(at + 1, {Const, Var, Function, Class, Enum}) ||
                                             tokens_.is_word(at + 1, {"let", "module", "namespace", "global"})))
      return "'declare' is TypeScript";
    return is_type_import(at) ? "An import or export of a type is TypeScript" : "";
  }

  bool is_type_import(int at) const {
    if (!tokens_.is_word(at, {"type"})) return false;
    if (tokens_.is_any(at - 1, {Import, Export}))
      return tokens_.is_any(at + 1, {LeftBrace, Star}) || tokens_.is_word(at + 2, {"from"});
    const int before = tokens_.opener(at) - 1;
    return tokens_.is(at + 1, Identifier) && !tokens_.is_word(at + 1, {"as"}) &&
           (tokens_.is_any(before, {Import, Export}) || (tokens_.is(before, Comma) && tokens_.is(before - 2, Import)));
  }

  bool is_modifier(int at) const {
    return tokens_.is_word(at, {"public", "private", "protected", "readonly", "override", "abstract", "declare"}) &&
           tokens_[at + 1].type >= Identifier && !tokens_[at + 1].follows_newline &&
           (is_class_body(tokens_.opener(at)) || is_parameter_list(tokens_.opener(at)));
  }

  bool is_type_assertion(int at) const {
    if (!tokens_.is_word(at, {"as", "satisfies"}) || tokens_[at].follows_newline) return false;
    // These are habits from imports and from other languages: `const {a as b} = c`, `catch (Error as e)`.
    const int opener = tokens_.opener(at);
    if (tokens_.is(at - 2, Import) || tokens_.is_any(opener - 1, {Catch, For, With}) ||
        (tokens_.is(opener, LeftBrace) && tokens_.is_any(at - 2, {LeftBrace, Comma})))
      return false;
    const int end = tokens_.is(at + 1, Const) ? at + 2 : type_at(at + 1).end;
    return end != kNone && (follows_operand(end) || tokens_.is_word(end, {"as"}));
  }

  bool follows_operand(int at) const {
    return tokens_.follows_statement(at) || binary_precedence(tokens_[at].type) != Precedence::Sequence ||
           tokens_.is_any(at, {RightParen, RightBracket, Comma, Question, Colon});
  }

  bool is_non_null_assertion(int at) const {
    // In `f!)` the `!` was meant as a parenthesis.
    if (tokens_.is(at + 1, RightParen) && !tokens_.is(tokens_.partner(at + 1), LeftParen)) return false;
    return tokens_.is(at, Not) && touches_previous(at) &&
           tokens_.is_any(at - 1, {Identifier, PrivateName, RightParen, RightBracket}) &&
           (follows_operand(at + 1) || tokens_.is_any(at + 1, {Dot, LeftBracket, LeftParen}) ||
            tokens_.is_word(at + 1, {"as"}));
  }

  // Markup that starts a statement is more likely a page that was saved as a script.
  bool is_element(int at) const {
    if (!tokens_.is(at, Less) || !touches_previous(at + 1) ||
        !tokens_.is_any(at - 1, {Assign, LeftParen, LeftBracket, Comma, Arrow, Return, Question, Colon, And, Or,
                                 Coalesce, Default}))
      return false;
    const std::string_view rest = source_.substr(tokens_[at].end);
    const auto has = [&](const std::string& text) { return rest.find(text) != std::string_view::npos; };
    if (tokens_.is(at + 1, Greater)) return has("</>");
    return tokens_[at + 1].type >= Identifier && (has("</" + std::string(tokens_[at + 1].name->text)) || has("/>"));
  }

  // Type arguments read as comparisons, so the parser may fail anywhere up to the end of an empty call after them.
  bool has_generics_near(int at) const {
    if (tokens_.is(at, Less) && !tokens_.ends_operand(at - 1)) return is_parameter_list(after_angles(at));
    for (int start = at; start > at - kLongestHead; --start) {
      const int end = after_angles(start);
      if (end == kNone || at > end + 1 || !tokens_.is(start - 1, Identifier) || !touches_previous(start)) continue;
      if (tokens_.is(end, LeftParen) && touches_previous(end)) return true;
      if (tokens_.is_any(start - 2, {Class, Extends})) return true;
    }
    return false;
  }

  std::string_view source_;
  TokenList tokens_;
};

}  // namespace

std::string_view describe_foreign_syntax(std::string_view source, Offset offset) {
  return ForeignSyntaxFinder(source, offset).describe(offset);
}

}  // namespace taskwheel::lowering
