// Calls, and spread in calls and arrays.
//
//   log.push(first, ...rest)
//
//   @call(@apply(),(#1=log).push,#1,(#2=[first],@spread(#2,rest),#2))
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

bool is_spread(const Node* node) { return node->is(Kind::Spread); }

// Whether an ES5 call of the printed callee would pass the wrong `this`.
bool loses_receiver(const Node* callee) {
  return callee->is(Kind::PrivateMember) || callee->is(Kind::SuperMember) || callee->is(Kind::OptionalChain) ||
         callee->is(Kind::Temporary);
}

}  // namespace

bool Lowerer::needs_argument_array(Nodes arguments) {
  return arguments.size() > kMaxOperands - 2 || std::ranges::any_of(arguments, is_spread);
}

// As V8 reports it: at the method's name, or else at the start.
Position Lowerer::call_position(Call& node) {
  const bool is_method = !node.is(Kind::New) && is_member(node.callee);
  return at(is_method ? node.callee->as<Member>().key->start : node.start, node.callee);
}

void Lowerer::call(Call& node) {
  if (is_direct_eval(node)) return direct_eval(node);
  const bool has_spread = std::ranges::any_of(node.arguments, is_spread);
  const bool is_explicit = has_spread || loses_receiver(node.callee);
  if (is_explicit) {
    Temporary* receiver = temporary();
    out(has_spread ? "@call(@apply()," : "@call(");
    callee(node.callee, receiver);
    out(",", receiver, node.arguments.empty() ? "" : ",");
  } else {
    expression(node.callee, Precedence::Member);
    out("(");
  }
  if (has_spread) {
    array(node.arguments);
  } else if (node.is(Kind::TaggedTemplate)) {
    template_arguments(node.arguments[0]->as<List>());
  } else {
    comma_separated(node.arguments);
  }
  out(call_position(node), ")");
}

// Prints the function to call, and leaves its `this` in `receiver`.
void Lowerer::callee(Node* node, Temporary* receiver) {
  if (is_member(node)) {
    member(node->as<Member>(), [&] { out("(", receiver, "=", node->as<Member>().object, ")"); });
  } else if (node->is(Kind::OptionalChain)) {
    optional_chain(node->as<Unary>(), "void 0", [&] { callee(node->as<Unary>().operand, receiver); });
  } else if (is_dynamic(node)) {
    out("(");
    pin_reference(node);
    out(receiver, "=@with_object(", node->as<Variable>().environment, "),", node, ")");
  } else if (node->is(Kind::Temporary)) {
    out("(", receiver, "=", node->as<Temporary>().receiver, ",", node, ")");
  } else {
    out("(", receiver, "=void 0,", node, ")");
  }
}

void Lowerer::construct(Call& node) {
  if (std::ranges::any_of(node.arguments, is_spread)) {
    out("@construct(", node.callee, ",");
    array(node.arguments);
  } else {
    out("new(", node.callee, ")(");
    comma_separated(node.arguments);
  }
  out(call_position(node), ")");
}

void Lowerer::direct_eval(Call& node) {
  const Function& owner = this_owner(function_.node->scope);
  size_t context = owner.function_kind == FunctionKind::TopLevel ? options_.eval_context : unsigned{kEvalInFunction};
  if (function_.node->is_strict || in_class_) context |= kEvalStrict;
  if (owner.function_kind >= FunctionKind::Method) context |= kEvalInMethod;
  if (owner.function_kind == FunctionKind::DerivedConstructor) context |= kEvalInDerivedConstructor;
  if (owner.is_initializer) context |= kEvalInInitializer;
  if (options_.goal == Goal::Module) context |= kEvalInModule;
  out("@eval(", context, ",", node.callee, ",");
  array(node.arguments);
  out(call_position(node), ")");
}

void Lowerer::array(Nodes items) {
  const auto literal_count = static_cast<size_t>(std::ranges::find_if(items, is_spread) - items.begin());
  Temporary* result = literal_count < items.size() ? temporary() : nullptr;
  if (result) out("(", result, "=");
  out("[");
  comma_separated(items.first(literal_count));
  out(literal_count > 0 && items[literal_count - 1]->is(Kind::Hole) ? ",]" : "]");
  if (!result) return;

  for (Node* item : items.subspan(literal_count)) {
    if (is_spread(item)) {
      Node* iterable = item->as<Unary>().operand;
      out(",@spread(", result, ",", iterable, at(iterable->start, iterable), ")");
    } else {
      out(",@append(", result, item->is(Kind::Hole) ? "" : ",", item, ")");
    }
  }
  out(",", result, ")");
}

}  // namespace taskwheel::lowering
