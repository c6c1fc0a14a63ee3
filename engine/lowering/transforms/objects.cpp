// Object literals. Those that start with plain properties keep that part as an ES5 literal.
//
//   { id, [key]: 1, ...defaults, get size() { return 0; } }
//
//   (#1={"id":id,},@define(#1,#2=@key(key),1,4),@copy_properties(#1,defaults),
//    @define(#1,"size",function(){return(0);},5),#1)
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

bool has_constant_name(const Property& node) { return !node.is_computed && !node.key->is(Kind::Number); }

bool fits_literal(Node* item) {
  if (item->is(Kind::Spread)) return false;
  const auto& node = item->as<Property>();
  if (node.type == Property::Type::Method)
    return has_constant_name(node) && !node.value->as<Function>().uses_home_object;
  return node.type == Property::Type::Value && !node.is_computed;
}

}  // namespace

void Lowerer::object(List& node) {
  const auto literal_count =
      static_cast<size_t>(std::ranges::find_if_not(node.items, fits_literal) - node.items.begin());
  Temporary* result = literal_count < node.items.size() ? temporary() : nullptr;
  out("(");
  if (result) out(result, "=");
  out("{");
  for (Node* item : node.items.first(literal_count)) {
    const auto& property = item->as<Property>();
    out(property.key->is(Kind::Number) ? "[" : "", property.key, property.key->is(Kind::Number) ? "]:" : ":");
    named(property.value, name_from_key(property.key, false));
    out(",");
  }
  out("}");
  for (Node* item : node.items.subspan(literal_count)) {
    if (item->is(Kind::Spread)) {
      out(",@copy_properties(", result, ",", item->as<Unary>().operand, at(item->start), ")");
    } else if (item->as<Property>().type == Property::Type::Prototype) {
      out(",@set_prototype(", result, ",", item->as<Property>().value, ")");
    } else {
      out(",");
      define_property(result, item->as<Property>(), kDefineEnumerable);
    }
  }
  if (result) out(",", result);
  out(")");
}

// https://tc39.es/ecma262/#sec-runtime-semantics-methoddefinitionevaluation
void Lowerer::define_property(Temporary* object, Property& node, unsigned flags) {
  const ScopedValue temporaries(function_.temporaries_in_use, function_.temporaries_in_use);
  out("@define(", object, ",");
  Node* key = node.key;
  if (node.is_computed) {
    key = temporary();
    out(key, "=@key(", node.key, at(node.key->start), "),");
  } else {
    out(key, ",");
  }
  if (node.type == Property::Type::Value) {
    named(node.value, name_from_key(key, node.is_computed));
    out(",", size_t{flags});
  } else {
    method_and_flags(node, flags);
  }
  out(at(node.start), ")");
}

// The last two operands of @define and @define_private.
void Lowerer::method_and_flags(Property& node, unsigned flags) {
  auto& method = node.value->as<Function>();
  std::string name;
  if (node.type == Property::Type::Getter) flags |= kDefineGetter;
  if (node.type == Property::Type::Setter) flags |= kDefineSetter;
  if (method.uses_home_object) flags |= kDefineHome;
  if (has_constant_name(node)) {
    name = node.type == Property::Type::Getter ? "get " : node.type == Property::Type::Setter ? "set " : "";
    name += name_from_key(node.key, false).constant;
  } else {
    flags |= kDefineName;
  }
  function(method, name);
  out(",", size_t{flags});
}

// A computed `key` must be one that can be printed again: a register or a variable.
Lowerer::FunctionName Lowerer::name_from_key(Node* key, bool is_computed) {
  if (is_computed || key->is(Kind::Number)) return {.key = key};
  if (key->is(Kind::PrivateName)) return {arena_.copy(private_description(key->as<Variable>().name))};
  return {key->as<Literal>().value};
}

}  // namespace taskwheel::lowering
