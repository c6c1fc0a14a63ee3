// https://tc39.es/ecma262/#sec-ecmascript-language-expressions
#include <fmt/core.h>

#include "engine/lowering/syntax/parser.h"

namespace taskwheel::lowering {
namespace {

bool is_bare_binary(Node* node, Tok op) {
  return node->is(Kind::Binary) && !node->is_parenthesized && node->as<Binary>().op == op;
}

void check_operands(const Binary& node) {
  const auto has_operand = [&](Tok op) { return is_bare_binary(node.left, op) || is_bare_binary(node.right, op); };
  if (node.op == Tok::Coalesce && (has_operand(Tok::And) || has_operand(Tok::Or))) {
    throw SyntaxError("Mixing ?? with && or || needs parentheses", node.op_offset);
  }
  const bool left_is_unary = node.left->is(Kind::Operator) || node.left->is(Kind::Await);
  if (node.op == Tok::Power && left_is_unary && !node.left->is_parenthesized) {
    throw SyntaxError("A unary operator before ** needs parentheses", node.left->start);
  }
}

void check_delete_operand(Node* operand, bool is_strict) {
  if (is_strict && operand->is(Kind::Identifier)) {
    throw SyntaxError("Delete of an unqualified identifier in strict mode", operand->start);
  }
  if (operand->is(Kind::OptionalChain)) operand = operand->as<Unary>().operand;
  if (operand->is(Kind::PrivateMember)) throw SyntaxError("Private fields can not be deleted", operand->start);
}

}  // namespace

Node* Parser::expression() { return sequence_from(assignment()); }

Node* Parser::sequence_from(Node* first) {
  if (!at(Tok::Comma)) return first;
  auto* node = make<List>(Kind::Sequence, first->start);
  ListBuilder items(*this);
  items.add(first);
  while (accept(Tok::Comma)) items.add(assignment());
  node->items = items.finish();
  return finish(node);
}

Node* Parser::enclosed_expression(Tok closer) {
  const ScopedValue allow_in(context_.allows_in, true);
  Node* node = expression();
  expect(closer);
  return node;
}

Node* Parser::assignment() {
  const ScopedValue outer(pattern_only_, std::nullopt);
  Node* node = assignment_or_pattern();
  reject_pending_pattern();
  return node;
}

// Leaves `pattern_only_` set if the result is a literal that is valid only as a pattern.
Node* Parser::assignment_or_pattern() {
  const Nesting nesting(*this);
  if (context_.allows_yield && at_word("yield")) return yield_expression();

  const std::optional<Offset> outer = std::exchange(pattern_only_, std::nullopt);
  assignment_start_ = token().start;
  Node* node = conditional();
  const bool may_be_pattern = is_pattern(node) && !node->is_parenthesized;
  if (!may_be_pattern) reject_pending_pattern();
  if (at(Tok::Assign)) {
    if (may_be_pattern && at_plain_assign()) {
      check_target(node, false);
      pattern_only_.reset();
    } else {
      check_simple_target(node, "Invalid left-hand side in assignment");
    }
    const Tok op = token().compound;
    const Offset op_offset = token().start;
    advance();
    node = make_binary(Kind::Assignment, node, op_offset, assignment(), op);
  }
  if (outer) pattern_only_ = outer;
  return node;
}

Node* Parser::yield_expression() {
  auto* node = begin<Unary>(Kind::Yield);
  context_.suspension = node->start;
  if (at_statement_end() || at(Tok::RightParen) || at(Tok::RightBracket) || at(Tok::Comma) || at(Tok::Colon) ||
      at(Tok::In)) {
    return node;
  }
  if (accept(Tok::Star)) node->kind = Kind::YieldStar;
  node->operand = assignment();
  return finish(node);
}

Node* Parser::conditional() {
  Node* test = binary(Precedence::Coalesce);
  if (is_bare_arrow(test) || !accept(Tok::Question)) return test;
  auto* node = make<Conditional>(Kind::Conditional, test->start);
  node->test = test;
  {
    const ScopedValue allow_in(context_.allows_in, true);
    node->consequent = assignment();
  }
  expect(Tok::Colon);
  node->alternate = assignment();
  return finish(node);
}

// A chain such as `a + b + c` is a loop here and in every later pass, so its length is not limited.
Node* Parser::binary(Precedence lowest) {
  Node* left = nullptr;
  if (at(Tok::PrivateName) && lowest <= Precedence::Relational && context_.allows_in) {
    if (lexer_.peek().type != Tok::In) unexpected();
    left = private_name();
  } else {
    left = unary();
    if (is_bare_arrow(left)) return left;
  }
  for (;;) {
    const Tok op = token().type;
    const Precedence level = binary_precedence(op);
    if (level < lowest || (op == Tok::In && !context_.allows_in)) return left;
    const Offset op_offset = token().start;
    advance();
    const Nesting nesting(*this);
    Binary* node = make_binary(Kind::Binary, left, op_offset, binary(op == Tok::Power ? level : tighter(level)), op);
    check_operands(*node);
    left = node;
  }
}

Node* Parser::unary() {
  const Tok op = token().type;
  const Offset start = token().start;
  const auto operand = [&] {
    const Nesting nesting(*this);
    advance();
    return unary();
  };
  switch (op) {
    case Tok::Delete:
    case Tok::Void:
    case Tok::Typeof:
    case Tok::Plus:
    case Tok::Minus:
    case Tok::BitNot:
    case Tok::Not: {
      Unary* node = make_unary(Kind::Operator, start, operand(), op);
      if (op == Tok::Delete) check_delete_operand(node->operand, context_.is_strict);
      return node;
    }
    case Tok::Increment:
    case Tok::Decrement: return update(Kind::Prefix, start, op, operand());
    default: break;
  }
  if (context_.allows_await && at_word("await")) {
    context_.suspension = start;
    return make_unary(Kind::Await, start, operand());
  }
  Node* node = left_hand_side();
  const Tok postfix = token().type;
  if ((postfix != Tok::Increment && postfix != Tok::Decrement) || token().follows_newline) return node;
  advance();
  return update(Kind::Postfix, start, postfix, node);
}

Node* Parser::update(Kind kind, Offset start, Tok op, Node* target) {
  check_simple_target(target, "Invalid left-hand side expression in increment or decrement");
  return make_unary(kind, start, target, op);
}

Node* Parser::left_hand_side() {
  const Offset start = token().start;
  Node* base = primary();
  return is_bare_arrow(base) ? base : suffixes(start, base, true);
}

Node* Parser::suffixes(Offset start, Node* base, bool allows_calls) {
  bool is_chain = false;
  for (Nesting nesting(*this, 0);; nesting.deepen()) {
    const bool is_optional = at(Tok::QuestionDot);
    if (is_optional) {
      if (!allows_calls) throw SyntaxError("Invalid optional chain from new expression", token().start);
      is_chain = true;
      advance();
    }
    if (at(Tok::TemplatePart) || at(Tok::TemplateTail)) {
      if (is_chain) throw SyntaxError("Invalid tagged template on optional chain", token().start);
      auto* call = make<Call>(Kind::TaggedTemplate, start);
      call->callee = base;
      call->arguments = list_of(template_literal(true));
      base = finish(call);
    } else if (allows_calls && at(Tok::LeftParen)) {
      auto* call = make<Call>(Kind::Call, start);
      call->is_optional = is_optional;
      call->callee = base;
      call->arguments = arguments(false);
      base = finish(call);
    } else if (is_optional || at(Tok::LeftBracket) || at(Tok::Dot)) {
      base = member(base, is_optional);
      base->start = start;
    } else {
      return is_chain ? make_unary(Kind::OptionalChain, start, base) : base;
    }
  }
}

// `[key]`, `.name` or `.#name`. After `?.` there is no dot.
Member* Parser::member(Node* object, bool is_optional) {
  auto* node = make<Member>(Kind::Member, object->start);
  node->object = object;
  node->is_optional = is_optional;
  node->is_computed = accept(Tok::LeftBracket);
  if (!node->is_computed && !is_optional) expect(Tok::Dot);
  if (node->is_computed) {
    node->key = enclosed_expression(Tok::RightBracket);
  } else if (at(Tok::PrivateName)) {
    node->kind = Kind::PrivateMember;
    node->key = private_name();
  } else {
    node->key = name_as_string();
  }
  return finish(node);
}

Nodes Parser::arguments(bool may_be_patterns, bool* has_trailing_comma) {
  const ScopedValue allow_in(context_.allows_in, true);
  expect(Tok::LeftParen);
  ListBuilder items(*this);
  while (!accept(Tok::RightParen)) {
    items.add(spread_or_element(may_be_patterns));
    if (has_trailing_comma) *has_trailing_comma = at(Tok::Comma);
    if (!at(Tok::RightParen)) expect(Tok::Comma);
  }
  return items.finish();
}

Node* Parser::spread_or_element(bool may_be_pattern) {
  const Offset start = token().start;
  const bool is_spread = accept(Tok::Ellipsis);
  Node* node = may_be_pattern ? assignment_or_pattern() : assignment();
  return is_spread ? make_unary(Kind::Spread, start, node) : node;
}

Node* Parser::primary() {
  switch (token().type) {
    case Tok::Identifier: return word_expression();
    case Tok::Number: return literal(Kind::Number);
    case Tok::String: return literal(Kind::String);
    case Tok::True:
    case Tok::False:
    case Tok::Null: {
      Literal* node = name_as_string();
      node->kind = Kind::Keyword;
      return node;
    }
    case Tok::This: return begin<Variable>(Kind::This);
    case Tok::LeftParen: return parenthesized();
    case Tok::LeftBracket: return array_literal();
    case Tok::LeftBrace: return object_literal();
    case Tok::Function: return function(Kind::Function);
    case Tok::Class: return class_expression(false);
    case Tok::New: return new_expression();
    case Tok::Super: return super_expression();
    case Tok::Import: return import_expression();
    case Tok::TemplatePart:
    case Tok::TemplateTail: return template_literal(false);
    default:
      if (!at(Tok::Slash) && !(at(Tok::Assign) && token().compound == Tok::Slash)) unexpected();
      lexer_.rescan_as_regexp();
      return literal(Kind::RegExp);
  }
}

// An identifier, or one of the function forms that start with one.
Node* Parser::word_expression() {
  if (at_async_function()) return function(Kind::Function);
  const Offset start = token().start;
  const bool may_be_arrow = start == assignment_start_;
  const bool is_async = at_word("async");
  Variable* id = identifier();
  if (token().follows_newline) return id;
  if (id->name->text == "await" &&
      (at(Tok::Identifier) || at(Tok::New) || at(Tok::Number) || at(Tok::String) || at(Tok::This) || at(Tok::Null) ||
       at(Tok::Import)) &&
      !at_word("of")) {
    misplaced_await(start);
  }
  if (!may_be_arrow) return id;
  if (at(Tok::Arrow)) return arrow_function(start, list_of(id), false, false);
  if (!is_async) return id;
  if (at(Tok::Identifier) && lexer_.peek().type == Tok::Arrow) {
    return arrow_function(start, list_of(identifier()), false, true);
  }
  if (!at(Tok::LeftParen)) return id;

  bool has_trailing_comma = false;
  const Nodes items = arguments(true, &has_trailing_comma);
  if (at(Tok::Arrow)) return arrow_function(start, items, has_trailing_comma, true);
  auto* call = make<Call>(Kind::Call, start);
  call->callee = id;
  call->arguments = items;
  return call;
}

// https://tc39.es/ecma262/#prod-CoverParenthesizedExpressionAndArrowParameterList
Node* Parser::parenthesized() {
  const Offset start = token().start;
  const bool may_be_arrow = start == assignment_start_;
  bool has_trailing_comma = false;
  const Nodes items = arguments(true, &has_trailing_comma);
  if (may_be_arrow && at(Tok::Arrow)) return arrow_function(start, items, has_trailing_comma, false);

  reject_pending_pattern();
  if (items.empty() || has_trailing_comma) throw SyntaxError("Unexpected token ')'", previous_end_ - 1);
  for (const Node* item : items) {
    if (item->is(Kind::Spread)) throw SyntaxError("Unexpected token '...'", item->start);
  }
  Node* node = items.front();
  if (items.size() > 1) {
    node = make<List>(Kind::Sequence, start);
    node->as<List>().items = items;
  }
  node->is_parenthesized = true;
  // A function's range is its source text, which leaves parentheses out.
  if (node->is(Kind::Function) || node->is(Kind::Class)) return node;
  node->start = start;
  finish(node);
  return node;
}

Node* Parser::new_expression() {
  const Nesting nesting(*this);
  auto* node = begin<Call>(Kind::New);
  if (accept(Tok::Dot)) {
    expect_word("target");
    if (!context_.allows_new_target) throw SyntaxError("new.target expression is not allowed here", node->start);
    return make<Variable>(Kind::NewTarget, node->start);
  }
  const Offset start = token().start;
  Node* base = primary();
  if ((base->is(Kind::ImportCall) || base->is(Kind::SuperCall)) && !base->is_parenthesized) {
    throw SyntaxError("Cannot use new with import() or super()", base->start);
  }
  node->callee = suffixes(start, base, false);
  if (at(Tok::LeftParen)) node->arguments = arguments(false);
  return finish(node);
}

Node* Parser::super_expression() {
  auto* this_value = begin<Variable>(Kind::This);
  const Offset start = this_value->start;
  if (context_.allows_super_call && at(Tok::LeftParen)) {
    SuperCall* call = make_super_call(start);
    call->arguments = arguments(false);
    return finish(call);
  }
  if (!context_.allows_super_property || !(at(Tok::LeftBracket) || at(Tok::Dot))) {
    throw SyntaxError("'super' keyword unexpected here", start);
  }
  Member* node = member(this_value, false);
  if (node->is(Kind::PrivateMember)) throw SyntaxError("Unexpected private field", node->key->start);
  node->kind = Kind::SuperMember;
  node->home = make<Variable>(Kind::HomeObject, start);
  return node;
}

SuperCall* Parser::make_super_call(Offset start) {
  auto* call = make<SuperCall>(Kind::SuperCall, start);
  call->callee = make<Variable>(Kind::Callee, start);
  call->new_target = make<Variable>(Kind::NewTarget, start);
  call->this_value = make<Variable>(Kind::This, start);
  return call;
}

Node* Parser::import_expression() {
  auto* node = begin<Unary>(Kind::ImportCall);
  if (accept(Tok::Dot)) {
    expect_word("meta");
    if (options_.goal != Goal::Module)
      throw ModuleSyntaxError("Cannot use 'import.meta' outside a module", node->start);
    return make<Node>(Kind::ImportMeta, node->start);
  }
  if (!at(Tok::LeftParen)) throw ModuleSyntaxError("Cannot use import statement outside a module", node->start);
  expect(Tok::LeftParen);
  const ScopedValue allows_in(context_.allows_in, true);
  if (at(Tok::RightParen) || at(Tok::Ellipsis)) throw SyntaxError("import() takes one specifier", node->start);
  // The operand is an array that holds the specifier, followed by `true` if the module is to be JSON.
  auto* request = make<List>(Kind::Array, token().start);
  ListBuilder items(*this);
  items.add(assignment());
  if (accept(Tok::Comma) && !at(Tok::RightParen)) {
    if (!accept(Tok::LeftBrace) || !accept(Tok::With) || !accept(Tok::Colon))
      throw SyntaxError("The options of import() can only be written { with: { type: \"json\" } }", token().start);
    auto* is_json = make<Literal>(Kind::Keyword, token().start);
    is_json->value = is_json->raw = "true";
    import_attributes();
    items.add(finish(is_json));
    accept(Tok::Comma);
    expect(Tok::RightBrace);
    accept(Tok::Comma);
  }
  request->items = items.finish();
  node->operand = finish(request);
  expect(Tok::RightParen);
  return finish(node);
}

Literal* Parser::literal(Kind kind) {
  const Token text = token();
  if (text.has_legacy_syntax && context_.is_strict && kind != Kind::TemplateString) {
    throw SyntaxError("Octal literals and escapes are not allowed in strict mode", text.start);
  }
  auto* node = begin<Literal>(kind);
  node->value = text.value;
  node->raw = text.raw;
  node->has_invalid_escape = text.has_legacy_syntax;
  return node;
}

Literal* Parser::name_as_string() {
  if (token().type < Tok::Identifier) unexpected();
  const std::string_view text = token().name->text;
  auto* node = begin<Literal>(Kind::String);
  node->value = text;
  return node;
}

Variable* Parser::private_name() {
  Name* name = names_.intern(fmt::format("{}{}", token().name->text, kPrivateSuffix));
  auto* node = begin<Variable>(Kind::PrivateName);
  node->name = name;
  return node;
}

List* Parser::template_literal(bool is_tagged) {
  const ScopedValue allow_in(context_.allows_in, true);
  auto* node = make<List>(Kind::Template, token().start);
  ListBuilder items(*this);
  for (;;) {
    if (token().has_legacy_syntax && !is_tagged) {
      throw SyntaxError("Invalid escape sequence in template literal", token().start);
    }
    const bool is_last = at(Tok::TemplateTail);
    items.add(literal(Kind::TemplateString));
    if (is_last) break;
    items.add(expression());
    if (!at(Tok::RightBrace)) unexpected();
    lexer_.rescan_as_template();
  }
  node->items = items.finish();
  return finish(node);
}

}  // namespace taskwheel::lowering
