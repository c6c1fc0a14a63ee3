// Template literals.
//
//   `${count} left`; html`<b>${name}</b>`;
//
//   @concat(@string(count)," left");
//   html(@template(0)||@template(0,["<b>","</b>",],["<b>","</b>",]),name);
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {

void Lowerer::template_literal(List& node) {
  if (node.items.size() == 1) return out(node.items[0]);
  out("@concat(");
  size_t operands = 0;
  for (Node* item : node.items) {
    const bool is_text = item->is(Kind::TemplateString);
    if (is_text && item->as<Literal>().value.empty()) continue;
    if (operands > 0) out(operands % kMaxOperands == 0 ? ")+@concat(" : ",");
    ++operands;
    if (is_text) {
      out(item);
    } else {
      out("@string(", item, at(item->start), ")");
    }
  }
  out(")");
}

// https://tc39.es/ecma262/#sec-gettemplateobject
void Lowerer::template_arguments(List& node) {
  const size_t site = template_count_++;
  out("@template(", site, ")||@template(", site, ",[");
  for (size_t i = 0; i < node.items.size(); i += 2) {
    if (node.items[i]->as<Literal>().has_invalid_escape) {
      out("void 0,");
    } else {
      out(node.items[i], ",");
    }
  }
  out("],[");
  for (size_t i = 0; i < node.items.size(); i += 2) out(Quoted{node.items[i]->as<Literal>().raw}, ",");
  out("])");
  for (size_t i = 1; i < node.items.size(); i += 2) out(",", node.items[i]);
}

}  // namespace taskwheel::lowering
