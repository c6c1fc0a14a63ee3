// https://tc39.es/ecma262/#sec-ecmascript-language-functions-and-classes
#include <fmt/core.h>

#include "engine/lowering/syntax/parser.h"

namespace taskwheel::lowering {
namespace {

bool has_key(Property& element, std::string_view key) {
  return !element.is_computed && element.key->is(Kind::String) && element.key->as<Literal>().value == key;
}

void check_class_key(Property& element) {
  if (element.is_static && has_key(element, "prototype")) {
    throw SyntaxError("Classes may not have a static property named 'prototype'", element.key->start);
  }
  if (element.key->is(Kind::PrivateName) && private_description(element.key->as<Variable>().name) == "#constructor") {
    throw SyntaxError("Classes may not have a private element named '#constructor'", element.key->start);
  }
  if (!element.value && has_key(element, "constructor")) {
    throw SyntaxError("Classes may not have a field named 'constructor'", element.key->start);
  }
}

FunctionKind constructor_kind(const Class& node) {
  return node.heritage ? FunctionKind::DerivedConstructor : FunctionKind::BaseConstructor;
}

}  // namespace

bool Parser::at_async_function() {
  if (!at_word("async")) return false;
  const Token next = lexer_.peek();
  return next.type == Tok::Function && !next.follows_newline;
}

Function* Parser::function(Kind kind, bool may_omit_name) {
  auto* node = make<Function>(kind, token().start);
  node->is_async = accept_word("async");
  expect(Tok::Function);
  node->is_generator = accept(Tok::Star);
  if (kind == Kind::FunctionDeclaration) {
    if (!may_omit_name || !at(Tok::LeftParen)) node->id = identifier();
  } else if (!at(Tok::LeftParen)) {
    const ScopedValue inside(context_, context_of(*node));
    node->id = identifier();
  }
  parameters_and_body(*node);
  return node;
}

Parser::Context Parser::context_of(Function& function) const {
  Context inner{.function = &function,
                .is_strict = context_.is_strict,
                .allows_return = !function.is_initializer,
                .allows_await = function.is_async,
                .reserves_await = function.is_async || options_.goal == Goal::Module,
                .allows_yield = function.is_generator,
                .allows_new_target = true,
                .allows_super_property = function.function_kind != FunctionKind::Normal,
                .allows_super_call = function.function_kind == FunctionKind::DerivedConstructor,
                .forbids_arguments = function.is_initializer,
                .first_label = labels_.size()};
  if (function.function_kind == FunctionKind::Arrow) {
    inner.allows_new_target = context_.allows_new_target;
    inner.allows_super_property = context_.allows_super_property;
    inner.allows_super_call = context_.allows_super_call;
    inner.forbids_arguments = context_.forbids_arguments;
  }
  return inner;
}

void Parser::parameters_and_body(Function& function) {
  const Nesting nesting(*this);
  const bool is_dynamic = options_.goal == Goal::Function && function.start == 0;
  const ScopedValue inside(context_, context_of(function));
  const ScopedValue outer(pattern_only_, std::nullopt);
  bool has_trailing_comma = false;
  const Nodes parameters = arguments(true, &has_trailing_comma);
  if (is_dynamic && previous_end_ != options_.parameters_end + 1) {
    throw SyntaxError("Arg string terminates parameters early", previous_end_ - 1);
  }
  set_parameters(function, parameters, has_trailing_comma);
  expect(Tok::LeftBrace);
  function_body(function, Tok::RightBrace);
}

void Parser::set_parameters(Function& function, Nodes parameters, bool has_trailing_comma) {
  if (context_.suspension && *context_.suspension >= function.start) {
    throw SyntaxError("yield and await are not allowed in parameters", *context_.suspension);
  }
  if (parameters.size() > kMaxParameters) {
    throw SyntaxError(fmt::format("More than {} parameters are not supported", kMaxParameters), function.start);
  }
  check_elements(parameters, has_trailing_comma, true);
  pattern_only_.reset();
  function.parameters = parameters;
  function.has_simple_parameters = std::ranges::all_of(parameters, [](Node* p) { return p->is(Kind::Identifier); });
}

// https://tc39.es/ecma262/#sec-directive-prologues-and-the-use-strict-directive
void Parser::function_body(Function& function, Tok closer) {
  const bool is_module = options_.goal == Goal::Module && closer == Tok::End;
  ListBuilder body(*this);
  std::optional<Offset> octal_escape;
  for (bool in_prologue = true; !at(closer);) {
    const Token first = token();
    Node* item = is_module ? module_item() : statement_list_item();
    body.add(item);
    in_prologue = in_prologue && first.type == Tok::String && item->as<Unary>().operand->is(Kind::String);
    if (!in_prologue) continue;
    if (first.has_legacy_syntax) octal_escape = first.start;
    if (first.value != "use strict" || first.has_escape) continue;
    if (octal_escape) throw SyntaxError("Octal escapes are not allowed in strict mode", *octal_escape);
    if (!function.has_simple_parameters) {
      throw SyntaxError("Illegal 'use strict' directive in function with non-simple parameter list", first.start);
    }
    context_.is_strict = true;
  }
  advance();
  function.body = body.finish();
  function.is_strict = context_.is_strict;
  finish(&function);
}

Node* Parser::arrow_function(Offset start, Nodes parameters, bool has_trailing_comma, bool is_async) {
  if (token().follows_newline) unexpected();
  if (is_async && context_.await_identifier && *context_.await_identifier >= start) {
    throw SyntaxError("Unexpected reserved word 'await'", *context_.await_identifier);
  }
  auto* node = make<Function>(Kind::Function, start);
  node->function_kind = FunctionKind::Arrow;
  node->is_async = is_async;
  set_parameters(*node, parameters, has_trailing_comma);
  expect(Tok::Arrow);

  const bool allows_in = context_.allows_in;
  const ScopedValue inside(context_, context_of(*node));
  if (accept(Tok::LeftBrace)) {
    function_body(*node, Tok::RightBrace);
    return node;
  }
  context_.allows_in = allows_in;
  const Offset body_start = token().start;
  node->body = list_of(make_unary(Kind::Return, body_start, assignment()));
  node->is_strict = context_.is_strict;
  return finish(node);
}

struct Parser::ClassBody {
  std::vector<Node*> elements;
  std::vector<Node*> instance_statements;
  std::vector<Node*> static_statements;
  bool has_private_methods = false;
};

Class* Parser::class_expression(bool needs_name) {
  const Nesting nesting(*this);
  const ScopedValue strict(context_.is_strict, true);
  const ScopedValue outer(pattern_only_, std::nullopt);
  auto* node = begin<Class>(Kind::Class);
  if (needs_name || at(Tok::Identifier)) node->id = identifier();
  if (accept(Tok::Extends)) node->heritage = left_hand_side();
  reject_pending_pattern();
  expect(Tok::LeftBrace);
  ClassBody body;
  while (!accept(Tok::RightBrace)) {
    if (!accept(Tok::Semicolon)) class_element(*node, body);
  }
  finish(node);

  node->elements = arena_.copy<Node*>(body.elements);
  if (node->instance_initializer) node->instance_initializer->body = arena_.copy<Node*>(body.instance_statements);
  if (node->static_initializer) node->static_initializer->body = arena_.copy<Node*>(body.static_statements);
  if (!node->constructor) node->constructor = implicit_constructor(*node);
  node->constructor->initializes_instance = node->instance_initializer || body.has_private_methods;
  return node;
}

Declaration* Parser::class_declaration(bool is_default_export) {
  Class* node = class_expression(!is_default_export);
  Name* name = node->id ? node->id->name : names_.intern(kDefaultExportVariable);
  return make_declaration(Declaration::Type::Let,
                          make_variable(Kind::Identifier, name, node->id ? node->id->start : node->start), node);
}

void Parser::class_element(Class& node, ClassBody& body) {
  if (at_word("static") && lexer_.peek().type == Tok::LeftBrace) {
    advance();
    const ScopedValue inside(context_, context_of(initializer_of(node, true)));
    context_.reserves_await = true;
    body.static_statements.push_back(block(Kind::StaticBlock));
    return;
  }
  const bool is_static = accept_modifier("static");
  Property* element = property_head(true);
  element->is_static = is_static;
  check_class_key(*element);
  if (!element->value) return class_field(node, body, *element);

  auto& method = element->value->as<Function>();
  if (!is_static && has_key(*element, "constructor")) {
    if (element->type != Property::Type::Method || method.is_async || method.is_generator) {
      throw SyntaxError("Class constructor may not be an accessor, a generator or async", element->key->start);
    }
    if (node.constructor) throw SyntaxError("A class may only have one constructor", element->key->start);
    method.function_kind = constructor_kind(node);
    node.constructor = &method;
  } else {
    body.elements.push_back(element);
    body.has_private_methods |= !is_static && element->key->is(Kind::PrivateName);
  }
  parameters_and_body(method);
  check_accessor(*element);
}

// The element stays with the class, which evaluates keys. A Field statement in an initializer gets the value.
void Parser::class_field(Class& node, ClassBody& body, Property& element) {
  element.type = Property::Type::Field;
  auto* field = make<Property>(Kind::Field, element.start);
  field->is_computed = element.is_computed;
  field->key = element.key;
  if (element.is_computed) {
    Name* name = names_.intern(fmt::format("key{}{}", ++computed_field_count_, kHiddenSuffix));
    element.value = make_variable(Kind::Identifier, name, element.start);
    field->key = make_variable(Kind::Identifier, name, element.start);
  } else if (element.key->is(Kind::PrivateName)) {
    field->key = make_variable(Kind::PrivateName, element.key->as<Variable>().name, element.start);
  }
  Function& initializer = initializer_of(node, element.is_static);
  if (at_plain_assign()) {
    advance();
    const ScopedValue inside(context_, context_of(initializer));
    field->value = assignment();
  }
  end_statement();
  body.elements.push_back(&element);
  (element.is_static ? body.static_statements : body.instance_statements).push_back(field);
}

Function& Parser::initializer_of(Class& node, bool is_static) {
  Function*& initializer = is_static ? node.static_initializer : node.instance_initializer;
  if (!initializer) {
    initializer = make<Function>(Kind::Function, node.start);
    initializer->function_kind = FunctionKind::Method;
    initializer->is_initializer = true;
    initializer->is_strict = true;
  }
  return *initializer;
}

Function* Parser::implicit_constructor(const Class& node) {
  auto* constructor = make<Function>(Kind::Function, node.start);
  constructor->function_kind = constructor_kind(node);
  constructor->is_strict = true;
  if (!node.heritage) return constructor;

  Name* rest = names_.intern("args");
  constructor->has_simple_parameters = false;
  constructor->parameters =
      list_of(make_unary(Kind::Spread, node.start, make_variable(Kind::Identifier, rest, node.start)));
  SuperCall* call = make_super_call(node.start);
  call->forwards_rest = true;
  call->arguments = list_of(make_variable(Kind::Identifier, rest, node.end));
  constructor->body = list_of(make_unary(Kind::ExpressionStatement, node.start, call));
  return constructor;
}

}  // namespace taskwheel::lowering
