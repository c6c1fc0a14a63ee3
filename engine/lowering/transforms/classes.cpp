// Classes. Fields and static blocks become the bodies of two hidden methods.
//
//   class Tally extends Base { #count = 0; add() {} }
//
//   (do{with(@scope("c","count#@")){#1=(@initialize("count#@",@private_name("#count")),
//     #3=@class(#2=(function(#args){...@super_apply(...)...}),Base),
//     @define(#3,"add",function(){},0),
//     @set_initializer(#2,function(){#this@=this;@private_add(#this@,count#@,0);}),#2)}},#1)
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {

void Lowerer::class_expression(Class& node, FunctionName name) {
  const ScopedValue in_class(in_class_, true);
  if (node.id) name = {node.id->name->text};
  scoped_expression(*node.name_scope, [&] {
    out("(");
    if (node.heritage) {
      Temporary* parent = temporary();
      parent->start = node.heritage->start;
      parent->end = node.heritage->end;
      out(parent, "=", node.heritage, ",");
      node.heritage = parent;
    }
    scoped_expression(*node.scope, [&] { class_definition(node, name); });
    out(")");
  });
}

// https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation
void Lowerer::class_definition(Class& node, FunctionName name) {
  out("(");
  for (const Binding* binding = node.scope->first_binding; binding; binding = binding->next_in_scope) {
    if (binding->private_parts == 0) continue;
    initialize(binding, [&] { out("@private_name(", Quoted{private_description(binding->name)}, ")"); });
    out(",");
  }

  // A constructor's source text is its whole class.
  node.constructor->start = node.start;
  node.constructor->end = node.end;
  Temporary* constructor = temporary();
  Temporary* prototype = temporary();
  out(prototype, "=@class(", constructor, "=");
  named_function(*node.constructor, name);
  if (node.heritage) out(",", node.heritage, at(node.heritage->start, node.heritage));
  out("),");
  if (node.constructor->uses_home_object) out("@set_home(", constructor, ",", prototype, "),");
  for (Node* element : node.elements) class_element(element->as<Property>(), constructor, prototype);

  if (node.instance_initializer) {
    out("@set_initializer(", constructor, ",");
    initializer(*node.instance_initializer, prototype, "<instance_members_initializer>");
    out("),");
  }
  if (node.id && node.id->binding->is_used) {
    initialize(node.id->binding, [&] { out(constructor); });
    out(",");
  }
  if (node.static_initializer) {
    out("@call(");
    initializer(*node.static_initializer, constructor, "<static_initializer>");
    out(",", constructor, at(node.start), "),");
  }
  out(constructor, ")");
}

void Lowerer::class_element(Property& node, Temporary* constructor, Temporary* prototype) {
  Temporary* home = node.is_static ? constructor : prototype;
  if (node.type == Property::Type::Field) {
    if (!node.is_computed) return;
    initialize(node.value->as<Variable>().binding, [&] { out("@key(", node.key, at(node.start), ")"); });
  } else if (node.key->is(Kind::PrivateName)) {
    out("@define_private(", constructor, ",", home, ",", node.key, ",");
    method_and_flags(node, 0);
    out(")");
  } else {
    define_property(home, node, 0);
  }
  out(",");
}

void Lowerer::initializer(Function& node, Temporary* home, std::string_view name) {
  if (node.uses_home_object) out("@set_home(");
  function(node, name);
  if (node.uses_home_object) out(",", home, ")");
}

// https://tc39.es/ecma262/#sec-definefield
void Lowerer::field(Property& node) {
  const bool is_private = node.key->is(Kind::PrivateName);
  out(is_private ? "@private_add(this," : "@define(this,", node.key, ",");
  node.value ? named(node.value, name_from_key(node.key, node.is_computed)) : out("void 0");
  if (!is_private) out(",", size_t{kDefineEnumerable});
  out(at(node.start), ");");
}

// https://tc39.es/ecma262/#sec-super-keyword-runtime-semantics-evaluation
void Lowerer::super_call(SuperCall& node) {
  const Position position = at(node.start);
  const bool uses_array = node.forwards_rest || needs_argument_array(node.arguments);
  const Binding* this_binding = node.this_value->binding;
  const bool is_register = this_binding && this_binding->storage == Storage::Register;

  out("@initialize_instance(");
  if (is_register) out(this_binding, "=");
  out("@bind_this(", uses_array ? "@super_apply(" : "@super_call(");
  out("@super_base(", node.callee, "),", node.new_target, node.arguments.empty() ? "" : ",");
  uses_array && !node.forwards_rest ? array(node.arguments) : comma_separated(node.arguments);
  out(position, ")");
  // Without this second operand, the variable is found by name.
  if (is_register) out(",", this_binding);
  out("),", node.callee, ")");
}

// The result is checked only after the body's `finally` blocks, so `return` becomes a jump to the end.
void Lowerer::derived_constructor_body(Function& node, const Writer& body) {
  function_.variables += ",#result@";
  const Binding* this_binding = node.scope->first_binding;
  while (this_binding->name->text != kThisVariable) this_binding = this_binding->next_in_scope;
  out("body@:{", body, "#result@=void 0}return @derived_result(#result@,", this_binding, at(node.start), ");");
}

}  // namespace taskwheel::lowering
