// Array and object literals, and the patterns that they turn out to be.
#include "engine/lowering/syntax/parser.h"

namespace taskwheel::lowering {

List* Parser::array_literal() {
  const ScopedValue allow_in(context_.allows_in, true);
  auto* node = begin<List>(Kind::Array);
  ListBuilder items(*this);
  while (!accept(Tok::RightBracket)) {
    items.add(at(Tok::Comma) ? make<Node>(Kind::Hole, token().start) : spread_or_element(true));
    node->has_trailing_comma = at(Tok::Comma);
    if (!at(Tok::RightBracket)) expect(Tok::Comma);
  }
  node->items = items.finish();
  return finish(node);
}

List* Parser::object_literal() {
  const ScopedValue allow_in(context_.allows_in, true);
  auto* node = begin<List>(Kind::Object);
  ListBuilder items(*this);
  bool has_prototype = false;
  while (!accept(Tok::RightBrace)) {
    Node* item = object_member();
    if (item->is(Kind::Property) && item->as<Property>().type == Property::Type::Prototype) {
      if (std::exchange(has_prototype, true) && !pattern_only_) pattern_only_ = item->start;
    }
    items.add(item);
    node->has_trailing_comma = at(Tok::Comma);
    if (!at(Tok::RightBrace)) expect(Tok::Comma);
  }
  node->items = items.finish();
  return finish(node);
}

Node* Parser::object_member() {
  if (at(Tok::Ellipsis)) return spread_or_element(true);
  const Token first = token();
  Property* node = property_head(false);
  if (node->value) {
    parameters_and_body(node->value->as<Function>());
  } else if (accept(Tok::Colon)) {
    if (!node->is_computed && node->key->as<Literal>().value == "__proto__") node->type = Property::Type::Prototype;
    node->value = assignment_or_pattern();
  } else {
    if (first.type < Tok::Identifier || !(at(Tok::Comma) || at(Tok::RightBrace) || at_plain_assign())) unexpected();
    node->value = identifier_from(first);
    if (at_plain_assign()) {
      check_simple_target(node->value, "");
      const Offset op_offset = token().start;
      if (!pattern_only_) pattern_only_ = op_offset;
      advance();
      node->value = make_binary(Kind::Assignment, node->value, op_offset, assignment());
    }
  }
  check_accessor(*node);
  return finish(node);
}

// Modifiers and key. For a method or accessor, `value` is the function, still without parameters and body.
Property* Parser::property_head(bool in_class) {
  auto* node = make<Property>(Kind::Property, token().start);
  const bool is_async = at_word("async") && !lexer_.peek().follows_newline && accept_modifier("async");
  const bool is_generator = accept(Tok::Star);
  if (is_async || is_generator) {
    node->type = Property::Type::Method;
  } else if (accept_modifier("get")) {
    node->type = Property::Type::Getter;
  } else if (accept_modifier("set")) {
    node->type = Property::Type::Setter;
  }

  if (at(Tok::String) || at(Tok::Number)) {
    node->key = literal(at(Tok::String) ? Kind::String : Kind::Number);
  } else if (in_class && at(Tok::PrivateName)) {
    node->key = private_name();
  } else if (accept(Tok::LeftBracket)) {
    const ScopedValue allow_in(context_.allows_in, true);
    node->is_computed = true;
    node->key = assignment();
    expect(Tok::RightBracket);
  } else {
    node->key = name_as_string();
  }

  if (node->type == Property::Type::Value) {
    if (!at(Tok::LeftParen)) return node;
    node->type = Property::Type::Method;
  }
  auto* method = make<Function>(Kind::Function, node->start);
  method->function_kind = FunctionKind::Method;
  method->is_async = is_async;
  method->is_generator = is_generator;
  node->value = method;
  return node;
}

// A word such as `get` or `static` modifies what follows, unless it is itself the key.
bool Parser::accept_modifier(std::string_view word) {
  if (!at_word(word)) return false;
  const Tok next = lexer_.peek().type;
  const bool key_follows = next >= Tok::Identifier || next == Tok::String || next == Tok::Number ||
                           next == Tok::PrivateName || next == Tok::LeftBracket ||
                           (next == Tok::Star && word != "get" && word != "set");
  return key_follows && accept_word(word);
}

void Parser::check_accessor(const Property& property) {
  if (property.type != Property::Type::Getter && property.type != Property::Type::Setter) return;
  const Nodes parameters = property.value->as<Function>().parameters;
  if (property.type == Property::Type::Getter) {
    if (!parameters.empty()) throw SyntaxError("Getter must not have any formal parameters", parameters[0]->start);
  } else if (parameters.size() != 1 || parameters[0]->is(Kind::Spread)) {
    throw SyntaxError("Setter must have exactly one formal parameter", property.start);
  }
}

Node* Parser::binding_target() {
  if (!at(Tok::LeftBracket) && !at(Tok::LeftBrace)) return identifier();
  const ScopedValue outer(pattern_only_, std::nullopt);
  Node* pattern = primary();
  check_target(pattern, true);
  return pattern;
}

void Parser::check_simple_target(Node* target, const char* message) const {
  if (is_member(target)) return;
  if (!target->is(Kind::Identifier)) throw SyntaxError(message, target->start);
  if (context_.is_strict && target->as<Variable>().name->is_eval_or_arguments()) {
    throw SyntaxError("Unexpected eval or arguments in strict mode", target->start);
  }
}

// https://tc39.es/ecma262/#sec-destructuring-assignment
void Parser::check_target(Node* target, bool is_binding) const {
  constexpr const char* kMessage = "Invalid destructuring assignment target";
  if (is_binding && (target->is_parenthesized || is_member(target))) throw SyntaxError(kMessage, target->start);
  if (!is_pattern(target) || target->is_parenthesized) return check_simple_target(target, kMessage);

  const auto& pattern = target->as<List>();
  check_elements(pattern.items, pattern.has_trailing_comma, is_binding);
  if (pattern.is(Kind::Object) && !pattern.items.empty() && pattern.items.back()->is(Kind::Spread)) {
    check_simple_target(pattern.items.back()->as<Unary>().operand, kMessage);
  }
}

void Parser::check_elements(Nodes elements, bool has_trailing_comma, bool is_binding) const {
  for (Node* element : elements) {
    if (element->is(Kind::Spread)) {
      if (element != elements.back() || has_trailing_comma) {
        throw SyntaxError("Rest element must be last element", element->start);
      }
      check_target(element->as<Unary>().operand, is_binding);
    } else if (!element->is(Kind::Hole)) {
      check_element(element->is(Kind::Property) ? element->as<Property>().value : element, is_binding);
    }
  }
}

void Parser::check_element(Node* element, bool is_binding) const {
  const bool has_default =
      element->is(Kind::Assignment) && !element->is_parenthesized && element->as<Binary>().op == Tok::Assign;
  if (!has_default) return check_target(element, is_binding);
  // The left side has already passed as an assignment target.
  if (is_binding) check_target(element->as<Binary>().left, true);
}

void Parser::reject_pending_pattern() const {
  if (!pattern_only_) return;
  throw SyntaxError(source_[*pattern_only_] == '=' ? "Invalid shorthand property initializer"
                                                   : "Duplicate __proto__ fields are not allowed in object literals",
                    *pattern_only_);
}

}  // namespace taskwheel::lowering
