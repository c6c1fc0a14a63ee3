// https://tc39.es/ecma262/#sec-ecmascript-language-statements-and-declarations
#include <fmt/core.h>

#include "engine/lowering/syntax/parser.h"

namespace taskwheel::lowering {

Node* Parser::statement_list_item() {
  if (at(Tok::Function) || at_async_function()) return function(Kind::FunctionDeclaration);
  if (at(Tok::Class)) return class_declaration(false);
  const std::optional<Declaration::Type> type = declaration_type();
  if (!type) return statement(true);
  Declaration* node = declaration(*type);
  check_initializers(*node);
  end_statement();
  return node;
}

Node* Parser::statement(bool allows_labelled_function) {
  const Nesting nesting(*this);
  switch (token().type) {
    case Tok::LeftBrace: return block();
    case Tok::Semicolon: return begin<Node>(Kind::Empty);
    case Tok::Var: return statement_list_item();
    case Tok::If: return if_statement();
    case Tok::For: return for_statement();
    case Tok::Break:
    case Tok::Continue: return jump_statement();
    case Tok::Switch: return switch_statement();
    case Tok::Try: return try_statement();
    case Tok::While: {
      auto* node = begin<Loop>(Kind::For);
      node->test = condition();
      node->body = loop_body();
      return finish(node);
    }
    case Tok::Do: {
      auto* node = begin<Loop>(Kind::DoWhile);
      node->body = loop_body();
      expect(Tok::While);
      node->test = condition();
      accept(Tok::Semicolon);
      return finish(node);
    }
    case Tok::Return: {
      auto* node = begin<Unary>(Kind::Return);
      if (!context_.allows_return) throw SyntaxError("Illegal return statement", node->start);
      if (!at_statement_end()) node->operand = expression();
      end_statement();
      return finish(node);
    }
    case Tok::Throw: {
      auto* node = begin<Unary>(Kind::Throw);
      if (token().follows_newline) throw SyntaxError("Illegal newline after throw", node->start);
      node->operand = expression();
      end_statement();
      return finish(node);
    }
    case Tok::With: {
      auto* node = begin<With>(Kind::With);
      if (context_.is_strict) throw SyntaxError("Strict mode code may not include a with statement", node->start);
      node->object = condition();
      node->body = statement();
      return finish(node);
    }
    case Tok::Debugger: {
      auto* node = begin<Node>(Kind::Empty);
      end_statement();
      return node;
    }
    default: return expression_or_labelled_statement(allows_labelled_function);
  }
}

Node* Parser::expression_or_labelled_statement(bool allows_labelled_function) {
  const Offset start = token().start;
  if (at(Tok::Function) || at(Tok::Class) || at(Tok::Const) || at_async_function() ||
      (at_word("let") && declaration_type() &&
       (!lexer_.peek().follows_newline || lexer_.peek().type == Tok::LeftBracket))) {
    throw SyntaxError("A declaration cannot appear in a single-statement context", start);
  }
  Node* node = expression();
  if (node->is(Kind::Identifier) && !node->is_parenthesized && accept(Tok::Colon)) {
    return labelled_statement(node->as<Variable>(), allows_labelled_function);
  }
  end_statement();
  return make_unary(Kind::ExpressionStatement, start, node);
}

Node* Parser::labelled_statement(Variable& label, bool allows_function) {
  const bool is_loop = at(Tok::For) || at(Tok::While) || at(Tok::Do);
  for (Label& outer : std::span(labels_).subspan(context_.first_label)) {
    if (outer.name == label.name) {
      throw SyntaxError(fmt::format("Label '{}' has already been declared", label.name->text), label.start);
    }
    if (outer.statement == label.start) outer = {outer.name, is_loop, token().start};
  }
  if (at(Tok::Function) && allows_function && !context_.is_strict && lexer_.peek().type != Tok::Star) {
    return function(Kind::FunctionDeclaration);
  }
  auto* node = make<Labelled>(Kind::Labelled, label.start);
  node->label = label.name;
  labels_.push_back({label.name, is_loop, token().start});
  node->body = statement(allows_function);
  labels_.pop_back();
  return node->body->is(Kind::FunctionDeclaration) ? node->body : finish(node);
}

Block* Parser::block(Kind kind) {
  auto* node = make<Block>(kind, token().start);
  expect(Tok::LeftBrace);
  ListBuilder body(*this);
  while (!accept(Tok::RightBrace)) body.add(statement_list_item());
  node->body = body.finish();
  return finish(node);
}

// The kind of declaration that starts here, if one does: in sloppy code `let` may be a variable.
std::optional<Declaration::Type> Parser::declaration_type() {
  if (at(Tok::Var)) return Declaration::Type::Var;
  if (at(Tok::Const)) return Declaration::Type::Const;
  if (!at_word("let")) return std::nullopt;
  const Tok next = lexer_.peek().type;
  if (next == Tok::Identifier || next == Tok::LeftBracket || next == Tok::LeftBrace) return Declaration::Type::Let;
  return std::nullopt;
}

Declaration* Parser::declaration(Declaration::Type type) {
  auto* node = begin<Declaration>(Kind::Declaration);
  node->type = type;
  ListBuilder declarators(*this);
  do {
    Node* target = binding_target();
    const Offset op_offset = token().start;
    Node* value = at_plain_assign() && accept(Tok::Assign) ? assignment() : nullptr;
    declarators.add(make_binary(Kind::Declarator, target, op_offset, value));
  } while (accept(Tok::Comma));
  node->declarators = declarators.finish();
  return finish(node);
}

void Parser::check_initializers(const Declaration& declaration) {
  for (Node* node : declaration.declarators) {
    const auto& declarator = node->as<Binary>();
    if (declarator.right) continue;
    if (is_pattern(declarator.left)) throw SyntaxError("Missing initializer in destructuring declaration", node->start);
    if (declaration.type == Declaration::Type::Const) {
      throw SyntaxError("Missing initializer in const declaration", node->start);
    }
  }
}

Node* Parser::condition() {
  expect(Tok::LeftParen);
  return enclosed_expression(Tok::RightParen);
}

Node* Parser::if_statement() {
  auto* node = begin<Conditional>(Kind::If);
  node->test = condition();
  node->consequent = if_branch();
  if (accept(Tok::Else)) node->alternate = if_branch();
  return finish(node);
}

// https://tc39.es/ecma262/#sec-functiondeclarations-in-ifstatement-statement-clauses
Node* Parser::if_branch() {
  if (!at(Tok::Function) || context_.is_strict || lexer_.peek().type == Tok::Star) return statement();
  auto* node = make<Block>(Kind::Block, token().start);
  node->body = list_of(function(Kind::FunctionDeclaration));
  return finish(node);
}

Node* Parser::loop_body() {
  const ScopedValue in_loop(context_.in_loop, true);
  const ScopedValue in_breakable(context_.in_breakable, true);
  return statement();
}

Node* Parser::for_statement() {
  auto* node = begin<Loop>(Kind::For);
  if (context_.allows_await && at_word("await")) context_.suspension = token().start;
  const bool is_await = context_.allows_await && accept_word("await");
  if (!is_await && at_word("await")) misplaced_await(token().start);
  expect(Tok::LeftParen);
  if (!at(Tok::Semicolon)) {
    const Token first = token();
    const ScopedValue outer(pattern_only_, std::nullopt);
    {
      const ScopedValue no_in(context_.allows_in, false);
      const std::optional<Declaration::Type> type = declaration_type();
      node->init = type ? declaration(*type) : sequence_from(assignment_or_pattern());
    }
    if (at_word("of") && !node->init->is(Kind::Declaration) &&
        (is_word(first, "let") || (!is_await && is_word(first, "async") && node->init->is(Kind::Identifier)))) {
      throw SyntaxError(fmt::format("The left-hand side of a for-of loop may not be '{}'", first.name->text),
                        first.start);
    }
    if (at(Tok::In) || at_word("of")) return for_each_statement(node->start, node->init, is_await);
    reject_pending_pattern();
    if (node->init->is(Kind::Declaration)) check_initializers(node->init->as<Declaration>());
  }
  if (is_await) unexpected();
  expect(Tok::Semicolon);
  if (!accept(Tok::Semicolon)) node->test = enclosed_expression(Tok::Semicolon);
  if (!accept(Tok::RightParen)) node->update = enclosed_expression(Tok::RightParen);
  node->body = loop_body();
  return finish(node);
}

Node* Parser::for_each_statement(Offset start, Node* left, bool is_await) {
  if (is_await && at(Tok::In)) unexpected();
  auto* node = make<ForEach>(at(Tok::In) ? Kind::ForIn : is_await ? Kind::ForAwait : Kind::ForOf, start);
  node->left = left;
  if (left->is(Kind::Declaration)) {
    const auto& declaration = left->as<Declaration>();
    const auto& first = declaration.declarators[0]->as<Binary>();
    const bool allows_initializer = node->is(Kind::ForIn) && !context_.is_strict &&
                                    declaration.type == Declaration::Type::Var && !is_pattern(first.left);
    if (declaration.declarators.size() > 1 || (first.right && !allows_initializer)) {
      throw SyntaxError("A for-in or for-of loop declares a single binding, without an initializer", first.start);
    }
  } else if (is_pattern(left)) {
    check_target(left, false);
  } else {
    check_simple_target(left, "Invalid left-hand side in for-loop");
  }
  pattern_only_.reset();
  advance();
  node->subject = node->is(Kind::ForIn) ? expression() : assignment();
  expect(Tok::RightParen);
  node->body = loop_body();
  return finish(node);
}

Node* Parser::jump_statement() {
  const bool is_break = at(Tok::Break);
  auto* node = begin<Labelled>(is_break ? Kind::Break : Kind::Continue);
  bool has_target = is_break ? context_.in_breakable : context_.in_loop;
  if (!at_statement_end()) {
    const Variable* label = identifier();
    node->label = label->name;
    const auto labels = std::span(labels_).subspan(context_.first_label);
    const auto target = std::ranges::find(labels, node->label, &Label::name);
    if (target == labels.end()) throw SyntaxError(fmt::format("Undefined label '{}'", node->label->text), label->start);
    has_target = is_break || target->is_loop;
  }
  if (!has_target) throw SyntaxError(fmt::format("Illegal {} statement", is_break ? "break" : "continue"), node->start);
  end_statement();
  return finish(node);
}

Node* Parser::switch_statement() {
  auto* node = begin<Switch>(Kind::Switch);
  node->discriminant = condition();
  expect(Tok::LeftBrace);
  const ScopedValue in_breakable(context_.in_breakable, true);
  ListBuilder cases(*this);
  bool has_default = false;
  while (!accept(Tok::RightBrace)) {
    auto* clause = make<Case>(Kind::Case, token().start);
    if (accept(Tok::Default)) {
      if (std::exchange(has_default, true)) {
        throw SyntaxError("More than one default clause in switch statement", clause->start);
      }
    } else {
      expect(Tok::Case);
      clause->test = expression();
    }
    expect(Tok::Colon);
    ListBuilder body(*this);
    while (!at(Tok::Case) && !at(Tok::Default) && !at(Tok::RightBrace)) body.add(statement_list_item());
    clause->body = body.finish();
    cases.add(finish(clause));
  }
  node->cases = cases.finish();
  return finish(node);
}

Node* Parser::try_statement() {
  auto* node = begin<Try>(Kind::Try);
  node->block = block();
  if (accept(Tok::Catch)) {
    if (accept(Tok::LeftParen)) {
      node->parameter = binding_target();
      expect(Tok::RightParen);
    }
    node->handler = block();
  }
  if (accept(Tok::Finally)) node->finalizer = block();
  if (!node->handler && !node->finalizer) throw SyntaxError("Missing catch or finally after try", token().start);
  return finish(node);
}

}  // namespace taskwheel::lowering
