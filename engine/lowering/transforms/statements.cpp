// Statements other than loops. At the top level of a script or eval they also keep the completion value.
//
//   try { risky(); } catch ({ message }) { message; }
//
//   #result@=void 0;try{#result@=risky();}
//   catch(#error@){#result@=void 0;#1=@destructurable(#error@,"message"),#message#1=#1["message"];#result@=#message#1;}
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

bool is_loop(const Node* node) { return node->kind >= Kind::For && node->kind <= Kind::ForAwait; }

}  // namespace

void Lowerer::statements(Nodes nodes) {
  for (Node* node : nodes) statement(node);
}

void Lowerer::statement(Node* node) {
  check_stack(options_, node->start);
  const ScopedValue temporaries(function_.temporaries_in_use, function_.temporaries_in_use);
  if (node->is(Kind::Block) || node->is(Kind::StaticBlock)) return block(node->as<Block>());
  out(at(node->start));
  switch (node->kind) {
    case Kind::ExpressionStatement: return expression_statement(node->as<Unary>().operand);
    case Kind::Declaration: return declaration(node->as<Declaration>());
    case Kind::FunctionDeclaration: return function_declaration(node->as<Function>());
    case Kind::Field: return field(node->as<Property>());
    case Kind::Return: return return_statement(node->as<Unary>());
    case Kind::Throw: return out("throw(", node->as<Unary>().operand, at(node->start), ");");
    case Kind::Labelled: return labelled(node->as<Labelled>());
    case Kind::Switch: return switch_statement(node->as<Switch>());
    case Kind::Try: return try_statement(node->as<Try>());
    case Kind::If: return if_statement(node->as<Conditional>());
    case Kind::Break:
    case Kind::Continue: {
      const Name* label = node->as<Labelled>().label;
      return out(node->is(Kind::Break) ? "break " : "continue ", label ? label->text : "", ";");
    }
    case Kind::With:
      reset_completion();
      out("with(", node->as<With>().object, at(node->start), ")");
      return body(node->as<With>().body);
    default:
      if (is_loop(node)) loop(node, "");
  }
}

void Lowerer::expression_statement(Node* value) {
  if (function_.tracks_completion) return out("#result@=", value, ";");
  // Duktape must not take a string for a directive: strictness is in the FunctionInfo.
  if (value->is(Kind::String) || (value->is(Kind::Template) && value->as<List>().items.size() == 1)) return;
  expression(value, Precedence::Sequence);
  out(";");
}

// One statement may become several, so every nested one gets braces.
void Lowerer::body(Node* node) {
  out("{");
  statement(node);
  out("}");
}

void Lowerer::block(Block& node) {
  scoped_statements(*node.scope, [&] { statements(node.body); });
}

void Lowerer::reset_completion() {
  if (function_.tracks_completion) out("#result@=void 0;");
}

void Lowerer::if_statement(Conditional& node) {
  reset_completion();
  for (Conditional* branch = &node;; branch = &branch->alternate->as<Conditional>()) {
    out("if(", branch->test, ")");
    body(branch->consequent);
    if (!branch->alternate) return;
    out("else ");
    if (!branch->alternate->is(Kind::If)) return body(branch->alternate);
  }
}

// `continue` needs a label to sit directly on its loop, wherever that ends up.
void Lowerer::labelled(Labelled& node) {
  std::string labels;
  Node* target = &node;
  for (; target->is(Kind::Labelled); target = target->as<Labelled>().body) {
    labels.append(target->as<Labelled>().label->text).append(":");
  }
  if (is_loop(target)) return loop(target, labels);
  out(labels);
  body(target);
}

void Lowerer::switch_statement(Switch& node) {
  reset_completion();
  Temporary* discriminant = temporary();
  out(discriminant, "=", node.discriminant, ";");
  scoped_statements(*node.scope, [&] {
    out("switch(", discriminant, "){");
    for (Node* item : node.cases) {
      const auto& clause = item->as<Case>();
      clause.test ? out("case ", clause.test, ":") : out("default:");
      statements(clause.body);
    }
    out("}");
  });
}

void Lowerer::try_statement(Try& node) {
  reset_completion();
  out("try");
  body(node.block);
  if (node.handler) {
    // Duktape finds its catch variable by name, so the value moves to a faster place at once.
    out("catch(#error@){");
    reset_completion();
    scoped_statements(*node.catch_scope, [&] {
      if (node.parameter) store(node.parameter, Store::Initialize, [&] { out("#error@"); });
      out(";");
      block(*node.handler);
    });
    out("}");
  }
  if (!node.finalizer) return;
  out("finally{");
  Temporary* earlier = function_.tracks_completion ? temporary() : nullptr;
  if (earlier) out(earlier, "=#result@;");
  reset_completion();
  block(*node.finalizer);
  if (earlier) out("#result@=", earlier);
  out("}");
}

}  // namespace taskwheel::lowering
