#include "engine/lowering/lowering.h"

#include "engine/lowering/scopes.h"
#include "engine/lowering/syntax/parser.h"
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {

Program lower(std::string_view source, const Options& options) {
  if (source.size() >= std::numeric_limits<Offset>::max()) throw SyntaxError("The source is 4 GB or larger", 0);
  Program program;
  Arena arena;
  Names names(arena);
  Parser parser(source, options, arena, names, program.module);
  Function* top = parser.parse();
  Options later = options;
  if (!parser.is_deep()) later.is_stack_exhausted = nullptr;
  analyze_scopes(*top, later, arena, names, program);
  program.code.reserve(source.size() * 2);
  program.positions.reserve(source.size() / 8);
  Lowerer(later, arena, program).lower(*top);
  return program;
}

std::string abbreviate(std::string_view expression) {
  constexpr std::string_view kOther = "(intermediate value)";
  constexpr size_t kLongestBrackets = 30;
  Arena arena;
  Names names(arena);
  std::string text;
  try {
    Offset opened = 0;
    int depth = 0;
    for (Lexer lexer(expression, arena, names, false); lexer.token().type != Tok::End; lexer.advance()) {
      const Token& token = lexer.token();
      if (token.type == Tok::LeftParen || token.type == Tok::LeftBracket || token.type == Tok::LeftBrace) {
        if (depth++ == 0) opened = token.start;
      } else if (token.type == Tok::RightParen || token.type == Tok::RightBracket || token.type == Tok::RightBrace) {
        if (--depth > 0) continue;
        const std::string_view group = expression.substr(opened, token.end - opened);
        const bool is_short = group.size() <= kLongestBrackets && group.find_first_of("\r\n") == std::string_view::npos;
        if (token.type == Tok::RightBracket) {
          text += is_short ? group : "[...]";
        } else {
          text += text.empty() || token.type == Tok::RightBrace ? kOther : "(...)";
        }
      } else if (token.type == Tok::TemplatePart || (depth == 0 && token.type == Tok::Slash)) {
        return std::string(kOther);
      } else if (depth == 0) {
        if (token.start > 0 && expression[token.start - 1] == ' ' && token.type != Tok::Dot) text += ' ';
        text += expression.substr(token.start, token.end - token.start);
      }
    }
    return depth == 0 ? text : std::string(kOther);
  } catch (const SyntaxError&) {
    // Without the parser, the inside of a regular expression is taken for tokens.
    return std::string(kOther);
  }
}

}  // namespace taskwheel::lowering
