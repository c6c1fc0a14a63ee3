// `?.` and `??`.
//
//   user?.greet?.(name) ?? fallback
//
//   (#1=(#2=user)==null?void 0:(#3=(#4=#2).greet)==null?void 0:@call(#3,#4,name))!=null?#1:fallback
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {

// Prints a test for each `?.`, and leaves its register in the tree. `last_link` then prints what remains of the chain.
void Lowerer::optional_chain(Unary& chain, std::string_view skipped_value, const Writer& last_link) {
  guard_links(chain.operand, skipped_value);
  last_link();
}

void Lowerer::guard_links(Node* link, std::string_view skipped_value) {
  const bool is_call = link->is(Kind::Call);
  if (!is_call && !is_member(link)) return;
  Node*& base = is_call ? link->as<Call>().callee : link->as<Member>().object;
  guard_links(base, skipped_value);
  if (!(is_call ? link->as<Call>().is_optional : link->as<Member>().is_optional)) return;

  Temporary* value = temporary();
  value->start = base->start;
  value->end = base->end;
  out("(", value, "=");
  if (is_call) {
    value->receiver = temporary();
    callee(base, value->receiver);
  } else {
    out(base);
  }
  out(")==null?", skipped_value, ":");
  base = value;
}

void Lowerer::coalesce(Binary& node) {
  std::vector<Node*> operands;
  Node* left = node.left;
  for (; left->is(Kind::Binary) && left->as<Binary>().op == Tok::Coalesce; left = left->as<Binary>().left) {
    operands.push_back(left->as<Binary>().right);
  }
  Temporary* value = temporary();
  out("(", value, "=", left, ")!=null");
  for (; !operands.empty(); operands.pop_back()) out("||(", value, "=", operands.back(), ")!=null");
  out("?", value, ":", node.right);
}

}  // namespace taskwheel::lowering
