// The parser's entry point, and what all its parts use.
#include "engine/lowering/syntax/parser.h"

#include <fmt/core.h>

#include "engine/lowering/syntax/foreign_syntax.h"

namespace taskwheel::lowering {

Parser::Parser(std::string_view source, const Options& options, Arena& arena, Names& names, ModuleEntries& module)
    : source_(source),
      options_(options),
      arena_(arena),
      names_(names),
      module_(module),
      lexer_(source, arena, names, options.goal != Goal::Module) {}

Function* Parser::parse() try {
  auto* top = make<Function>(Kind::Function, 0);
  top->function_kind = FunctionKind::TopLevel;
  const bool is_module = options_.goal == Goal::Module;
  const auto eval_has = [&](EvalContext bit) { return (options_.eval_context & bit) != 0; };
  context_ = {.function = top,
              .is_strict = is_module || eval_has(kEvalStrict),
              .allows_await = is_module,
              .reserves_await = is_module,
              .allows_new_target = eval_has(kEvalInFunction),
              .allows_super_property = eval_has(kEvalInMethod),
              .allows_super_call = eval_has(kEvalInDerivedConstructor),
              .forbids_arguments = eval_has(kEvalInInitializer)};
  if (options_.goal == Goal::Function) {
    top->body = list_of(make_unary(Kind::Return, 0, dynamic_function()));
  } else {
    function_body(*top, Tok::End);
  }
  top->is_async = context_.suspension.has_value();
  top->end = source_.size();
  return top;
} catch (const SyntaxError& error) {
  const std::string_view foreign = describe_foreign_syntax(source_, error.offset());
  if (foreign.empty()) throw;
  throw SyntaxError(
      fmt::format("{}. {}, which taskwheel does not run: compile it to JavaScript first", error.what(), foreign),
      error.offset());
}

// https://tc39.es/ecma262/#sec-createdynamicfunction
Node* Parser::dynamic_function() {
  Function* node = function(Kind::Function);
  if (!at(Tok::End)) unexpected();
  return node;
}

void Parser::Nesting::deepen(int levels) {
  constexpr int kShallow = 40;
  parser_.depth_ += levels;
  if (parser_.depth_ <= kShallow) return;
  parser_.is_deep_ = true;
  check_stack(parser_.options_, parser_.token().start);
  if (parser_.depth_ <= kMaxNesting) return;
  throw SyntaxError(fmt::format("Code is nested more than {} levels deep", kMaxNesting), parser_.token().start);
}

Nodes Parser::ListBuilder::finish() {
  const Nodes nodes = parser_.arena_.copy(std::span<Node* const>(parser_.pending_).subspan(first_));
  parser_.pending_.resize(first_);
  return nodes;
}

Nodes Parser::list_of(Node* node) { return arena_.copy(std::span<Node* const>(&node, 1)); }

void Parser::advance() {
  previous_end_ = token().end;
  lexer_.advance();
}

bool Parser::accept(Tok type) {
  if (!at(type)) return false;
  advance();
  return true;
}

bool Parser::accept_word(std::string_view word) { return at_word(word) && accept(Tok::Identifier); }

void Parser::expect(Tok type) {
  if (!accept(type)) unexpected();
}

void Parser::expect_word(std::string_view word) {
  if (!accept_word(word)) unexpected();
}

// https://tc39.es/ecma262/#sec-automatic-semicolon-insertion
bool Parser::at_statement_end() const {
  return at(Tok::Semicolon) || at(Tok::RightBrace) || at(Tok::End) || token().follows_newline;
}

void Parser::end_statement() {
  if (!at_statement_end()) unexpected();
  accept(Tok::Semicolon);
}

void Parser::unexpected() const {
  const std::string_view text = source_.substr(token().start, token().end - token().start);
  const auto message = [&]() -> std::string {
    switch (token().type) {
      case Tok::End: return "Unexpected end of input";
      case Tok::Number: return "Unexpected number";
      case Tok::String: return "Unexpected string";
      case Tok::TemplatePart:
      case Tok::TemplateTail: return "Unexpected template string";
      case Tok::EscapedKeyword: return "Keyword must not contain escaped characters";
      case Tok::Identifier:
      case Tok::PrivateName: return fmt::format("Unexpected identifier '{}'", text);
      default: return fmt::format("Unexpected token '{}'", text);
    }
  };
  if (at(Tok::Export)) throw ModuleSyntaxError(message(), token().start);
  throw SyntaxError(message(), token().start);
}

void Parser::misplaced_await(Offset offset) const {
  const char* message = "await is only valid in async functions and the top level bodies of modules";
  if (context_.function->function_kind == FunctionKind::TopLevel) throw ModuleSyntaxError(message, offset);
  throw SyntaxError(message, offset);
}

Variable* Parser::make_variable(Kind kind, Name* name, Offset start) {
  auto* node = make<Variable>(kind, start);
  node->name = name;
  return node;
}

Unary* Parser::make_unary(Kind kind, Offset start, Node* operand, Tok op) {
  auto* node = make<Unary>(kind, start);
  node->op = op;
  node->operand = operand;
  return node;
}

Binary* Parser::make_binary(Kind kind, Node* left, Offset op_offset, Node* right, Tok op) {
  auto* node = make<Binary>(kind, left->start);
  node->op = op;
  node->op_offset = op_offset;
  node->left = left;
  node->right = right;
  return node;
}

Declaration* Parser::make_declaration(Declaration::Type type, Variable* id, Node* value) {
  auto* node = make<Declaration>(Kind::Declaration, id->start);
  node->type = type;
  node->declarators = list_of(make_binary(Kind::Declarator, id, id->start, value));
  return node;
}

Variable* Parser::identifier() {
  if (!at(Tok::Identifier)) unexpected();
  const Token word = token();
  advance();
  return identifier_from(word);
}

// https://tc39.es/ecma262/#sec-identifiers-static-semantics-early-errors
Variable* Parser::identifier_from(const Token& word) {
  const std::string_view text = word.name->text;
  if (context_.is_strict && word.name->is_reserved_in_strict_code) {
    throw SyntaxError(fmt::format("Unexpected strict mode reserved word '{}'", text), word.start);
  }
  if (word.type != Tok::Identifier || (context_.allows_yield && text == "yield") ||
      (context_.reserves_await && text == "await")) {
    throw SyntaxError(fmt::format("Unexpected reserved word '{}'", text), word.start);
  }
  if (context_.forbids_arguments && text == "arguments") {
    throw SyntaxError("'arguments' is not allowed in class field initializer or static initialization block",
                      word.start);
  }
  if (text == "await") context_.await_identifier = word.start;
  return make_variable(Kind::Identifier, word.name, word.start);
}

}  // namespace taskwheel::lowering
