// Assignment and update, including the logical forms and the targets that ES5 lacks.
//
//   cache[key()] ??= 0; this.#count++;
//
//   (#1=cache,#2=@key(key()),(#3=#1[#2])!=null?#3:#1[#2]=0);
//   (#1=#this@,#2= +@private_get(#1,count#@),@private_set(#1,count#@,#2+1),#2);
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

// Duktape looks a name up again to assign to it, which for a dynamic one may find another variable.
bool is_es5_target(Node* target) {
  return target->is(Kind::Member) || (target->is(Kind::Identifier) && !is_dynamic(target));
}

}  // namespace

void Lowerer::assignment(Binary& node) {
  const bool is_logical = node.op == Tok::And || node.op == Tok::Or || node.op == Tok::Coalesce;
  if (is_pattern(node.left)) {
    Temporary* value = temporary();
    out("(", value, "=", node.right, ",");
    destructure(
        node.left->as<List>(), Store::Assign, [&] { out(value); }, node.right);
    return out(",", value, ")");
  }
  if (node.op == Tok::Assign || (!is_logical && is_es5_target(node.left))) {
    return store_node(node.left, Store::Assign, node.right, node.op);
  }

  out("(");
  pin_reference(node.left);
  if (is_logical) {
    Temporary* old = temporary();
    const char* keeps_old = node.op == Tok::Coalesce ? "!=null" : "";
    out(node.op == Tok::And ? "!(" : "(", old, "=", node.left, ")", keeps_old, "?", old, ":");
    store_node(node.left, Store::Assign, node.right);
  } else {
    store(node.left, Store::Assign, [&] { out(node.left, spelling(node.op), "(", node.right, ")"); });
  }
  out(")");
}

void Lowerer::update(Unary& node) {
  const bool is_prefix = node.is(Kind::Prefix);
  if (is_es5_target(node.operand)) {
    if (is_prefix) out(" ", spelling(node.op));
    if (node.operand->is(Kind::Identifier)) {
      variable_name(node.operand->as<Variable>());
    } else {
      out(node.operand);
    }
    return out(is_prefix ? "" : spelling(node.op));
  }
  out("(");
  pin_reference(node.operand);
  Temporary* old = temporary();
  out(old, "= +", node.operand, ",");
  store(node.operand, Store::Assign, [&] { out(old, node.op == Tok::Increment ? "+1" : "-1"); });
  if (!is_prefix) out(",", old);
  out(")");
}

// Evaluates the parts of a reference into registers, each followed by a comma, so that it can be printed twice.
void Lowerer::pin_reference(Node* target) {
  if (is_dynamic(target)) {
    auto& id = target->as<Variable>();
    id.environment = temporary();
    out(id.environment, "=@resolve(", Quoted{id.name->text}, "),");
  }
  if (!is_member(target)) return;
  auto& node = target->as<Member>();
  Temporary* object = temporary();
  out(object, "=", node.object, ",");
  node.object = object;
  if (!node.is_computed) return;
  Temporary* key = temporary();
  key->start = node.key->start;
  out(key, "=@key(", node.key, ",", object, "),");
  node.key = key;
}

void Lowerer::store_node(Node* target, Store mode, Node* value, Tok op) {
  if (is_pattern(target))
    return destructure(
        target->as<List>(), mode, [&] { out(value); }, value);
  const bool gives_name = op == Tok::Assign && target->is(Kind::Identifier) && !target->is_parenthesized;
  const std::string_view name = gives_name ? target->as<Variable>().name->text : "";
  store(
      target, mode, [&] { named(value, {name == kDefaultExportVariable ? "default" : name}); }, op);
}

void Lowerer::store(Node* target, Store mode, const Writer& value, Tok op) {
  if (is_pattern(target)) return destructure(target->as<List>(), mode, value, nullptr);
  const std::string_view compound = op == Tok::Assign ? "" : spelling(op);
  if (target->is(Kind::Identifier)) {
    const auto& id = target->as<Variable>();
    if (mode == Store::Initialize) return initialize(id.binding, value);
    if (id.is_dynamic) {
      const Quoted name{id.name->text};
      out("@put_binding(");
      id.environment ? out(id.environment) : out("@resolve(", name, ")");
      return out(",", name, ",", value, at(id.start), ")");
    }
    variable_name(id);
    if (id.binding && id.binding->storage == Storage::Register) return out(compound, "=", value);
    return out(compound, "=(", value, at(id.start), ")");
  }
  const auto& node = target->as<Member>();
  const Position position = at(node.key->start, node.object);
  if (node.is(Kind::PrivateMember)) return out("@private_set(", node.object, ",", node.key, ",", value, position, ")");
  if (node.is(Kind::SuperMember)) {
    return out("@super_set(", node.object, ",", node.key, ",@super_base(", node.home, "),", value, position, ")");
  }
  out(target, compound, "=(", value, position, ")");
}

}  // namespace taskwheel::lowering
