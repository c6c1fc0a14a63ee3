// Expressions that ES5 has too, and the dispatch to the other families.
//
//   total + (total = /a+/g.test(text))
//
//   (#1=#total)+(#total=@regexp("a+","g").test(text))
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

bool is_plain_binary(Node* node) {
  return node->is(Kind::Binary) && node->as<Binary>().op != Tok::Coalesce &&
         !node->as<Binary>().left->is(Kind::PrivateName);
}

// How tightly the printed form binds. Forms that become sequences bring their own parentheses.
Precedence printed_precedence(Node* node) {
  switch (node->kind) {
    case Kind::Sequence: return Precedence::Sequence;
    case Kind::Assignment: return Precedence::Assignment;
    case Kind::Conditional:
    case Kind::OptionalChain: return Precedence::Conditional;
    case Kind::Binary:
      return is_plain_binary(node) ? binary_precedence(node->as<Binary>().op) : Precedence::Conditional;
    case Kind::Template: return Precedence::Additive;
    case Kind::Number:
    case Kind::Operator:
    case Kind::Prefix:
    case Kind::Postfix: return Precedence::Unary;
    default: return Precedence::Member;
  }
}

bool is_leaf(const Node* node) { return node->kind >= Kind::Identifier && node->kind <= Kind::Keyword; }

// Duktape reads a left operand that is in a register only after it has evaluated the right one.
bool needs_copy_of_left(const Binary& node) {
  if (is_leaf(node.right) || node.op == Tok::And || node.op == Tok::Or) return false;
  switch (node.left->kind) {
    case Kind::Identifier: {
      const Binding* binding = node.left->as<Variable>().binding;
      return binding && binding->storage <= Storage::Function && binding->is_reassigned &&
             (node.right_assigns || binding->is_captured);
    }
    case Kind::Array:
    case Kind::Object:
    case Kind::Sequence:
    case Kind::Assignment:
    case Kind::Function:
    case Kind::Class:
    case Kind::Prefix:
    case Kind::Postfix:
    case Kind::YieldStar:
    case Kind::SuperCall: return true;
    default: return false;
  }
}

}  // namespace

Temporary* Lowerer::temporary() {
  auto* node = arena_.make<Temporary>();
  node->kind = Kind::Temporary;
  node->index = ++function_.temporaries_in_use;
  if (node->index > function_.temporaries_declared) {
    function_.temporaries_declared = node->index;
    function_.variables += ",#" + std::to_string(node->index);
  }
  return node;
}

void Lowerer::expression(Node* node, Precedence lowest) {
  const ScopedValue temporaries(function_.temporaries_in_use, function_.temporaries_in_use);
  if (printed_precedence(node) >= lowest) return bare_expression(node);
  out("(");
  bare_expression(node);
  out(")");
}

void Lowerer::bare_expression(Node* node) {
  check_stack(options_, node->start);
  switch (node->kind) {
    case Kind::Temporary: return out("#", node->as<Temporary>().index);
    case Kind::Identifier:
    case Kind::PrivateName:
    case Kind::This:
    case Kind::NewTarget:
    case Kind::Callee:
    case Kind::HomeObject: return variable(node->as<Variable>());
    case Kind::Number:
    case Kind::Keyword: return out(node->as<Literal>().value);
    case Kind::String:
    case Kind::TemplateString: return out(Quoted{node->as<Literal>().value});
    case Kind::RegExp: return regexp(node->as<Literal>());
    case Kind::Template: return template_literal(node->as<List>());
    case Kind::Array: return array(node->as<List>().items);
    case Kind::Object: return object(node->as<List>());
    case Kind::Sequence: return comma_separated(node->as<List>().items);
    case Kind::Function:
    case Kind::Class: return named(node, {});
    case Kind::Operator: return unary_operator(node->as<Unary>());
    case Kind::Prefix:
    case Kind::Postfix: return update(node->as<Unary>());
    case Kind::Binary: return binary_chain(node->as<Binary>());
    case Kind::Assignment: return assignment(node->as<Binary>());
    case Kind::Conditional:
      expression(node->as<Conditional>().test, Precedence::Or);
      return out("?", node->as<Conditional>().consequent, ":", node->as<Conditional>().alternate);
    case Kind::Member:
    case Kind::PrivateMember:
    case Kind::SuperMember: return member(node->as<Member>());
    case Kind::OptionalChain:
      return optional_chain(node->as<Unary>(), "void 0", [&] { out(node->as<Unary>().operand); });
    case Kind::Call:
    case Kind::TaggedTemplate: return call(node->as<Call>());
    case Kind::New: return construct(node->as<Call>());
    case Kind::SuperCall: return super_call(node->as<SuperCall>());
    case Kind::Await: return out("@await(", node->as<Unary>().operand, at(node->start), ")");
    case Kind::Yield: return yield(node->as<Unary>());
    case Kind::YieldStar: return yield_star(node->as<Unary>());
    case Kind::ImportCall: return out("@import(", node->as<Unary>().operand, at(node->start), ")");
    case Kind::ImportMeta: return out("@import_meta()");
    default: return;
  }
}

void Lowerer::regexp(Literal& node) {
  program_.regexps.push_back({std::string(node.value), std::string(node.raw), node.start});
  out("@regexp(", Quoted{node.value}, ",", Quoted{node.raw}, at(node.start), ")");
}

void Lowerer::comma_separated(Nodes nodes) {
  for (Node*& node : nodes) out(&node == nodes.data() ? "" : ",", node);
}

void Lowerer::unary_operator(Unary& node) {
  if (node.op == Tok::Delete) return delete_operand(node.operand);
  // The spaces keep `a - -b` and `typeof a` apart.
  out(node.op == Tok::Plus || node.op == Tok::Minus ? " " : "", spelling(node.op),
      node.op > Tok::Identifier ? " " : "");
  expression(node.operand, Precedence::Unary);
}

void Lowerer::delete_operand(Node* operand) {
  switch (operand->kind) {
    case Kind::Identifier: out("delete "); return variable_name(operand->as<Variable>());
    case Kind::Member: return out("delete ", operand);
    case Kind::SuperMember:
      return out("@delete_super(", operand->as<Member>().object, ",", operand->as<Member>().key, at(operand->start),
                 ")");
    case Kind::OptionalChain:
      out("(");
      optional_chain(operand->as<Unary>(), "true", [&] { delete_operand(operand->as<Unary>().operand); });
      return out(")");
    default: return out("(", operand, ",true)");
  }
}

void Lowerer::binary_chain(Binary& node) {
  if (node.op == Tok::Coalesce) return coalesce(node);
  if (node.left->is(Kind::PrivateName)) return out("@private_in(", node.right, ",", node.left, at(node.op_offset), ")");

  const size_t outer = operators_.size();
  Binary* first = &node;
  for (;; first = &first->left->as<Binary>()) {
    operators_.push_back(first);
    if (first->op == Tok::Power || !is_plain_binary(first->left) ||
        printed_precedence(first->left) < printed_precedence(first)) {
      break;
    }
  }
  if (needs_copy_of_left(*first)) {
    out("(", temporary(), "=", first->left, ")");
  } else {
    expression(first->left, first->op == Tok::Power ? Precedence::Member : printed_precedence(first));
  }
  while (operators_.size() > outer) {
    const Binary& next = *operators_.back();
    operators_.pop_back();
    if (next.op == Tok::In || next.op == Tok::Instanceof) {
      out(" ", spelling(next.op), "(", next.right, at(next.op_offset, next.right), ")");
    } else {
      out(spelling(next.op));
      expression(next.right, next.op == Tok::Power ? Precedence::Member : tighter(binary_precedence(next.op)));
    }
  }
}

void Lowerer::member(Member& node) {
  member(node, [&] { expression(node.object, Precedence::Member); });
}

void Lowerer::member(Member& node, const Writer& object) {
  const Position position = at(node.key->start, node.object);
  if (node.is(Kind::PrivateMember)) return out("@private_get(", object, ",", node.key, position, ")");
  if (node.is(Kind::SuperMember)) {
    return out("@super_get(", object, ",", node.key, ",@super_base(", node.home, ")", position, ")");
  }
  if (node.is_computed) return out(object, "[", node.key, position, "]");
  out(object, ".", position, node.key->as<Literal>().value);
}

}  // namespace taskwheel::lowering
