// Patterns, as comma-separated assignments.
//
//   const { id, tags: [first = 0], ...others } = item;
//
//   #1=@destructurable(item,"id"),#id=#1.id,
//   #2=@iterate(#1.tags),do{try{#first=(#3=@take(#2))===void 0?0:#3}finally{@close_in_finally(#2)}},
//   #others=@rest_properties(#1,["id","tags"]);
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {
namespace {

// Then only the iterator itself can throw, and nothing has to close it.
bool cannot_throw(Node* element) {
  if (element->is(Kind::Spread)) element = element->as<Unary>().operand;
  if (element->is(Kind::Hole)) return true;
  const Binding* binding = element->is(Kind::Identifier) ? element->as<Variable>().binding : nullptr;
  return binding && binding->storage == Storage::Register;
}

bool has_string_key(Node* item) {
  return item->is(Kind::Property) && !item->as<Property>().is_computed && item->as<Property>().key->is(Kind::String);
}

}  // namespace

// `subject` is the source of the value, if it has one.
void Lowerer::destructure(List& pattern, Store mode, const Writer& value, const Node* subject) {
  check_stack(options_, pattern.start);
  const ScopedValue temporaries(function_.temporaries_in_use, function_.temporaries_in_use);
  const Position position = subject ? at(pattern.start, subject) : at(pattern.start);
  Temporary* source = temporary();
  if (pattern.is(Kind::Array)) {
    out(source, "=@iterate(", value, position, ")");
    return array_pattern(pattern, mode, source);
  }
  out(source, "=@destructurable(", value);
  if (!pattern.items.empty() && has_string_key(pattern.items[0])) out(",", pattern.items[0]->as<Property>().key);
  out(position, ")");
  object_pattern(pattern, mode, source);
}

void Lowerer::store_element(Node* element, Store mode, const Writer& value) {
  const ScopedValue temporaries(function_.temporaries_in_use, function_.temporaries_in_use);
  if (!element->is(Kind::Assignment)) return store(element, mode, value);
  const auto& node = element->as<Binary>();
  const bool gives_name = node.left->is(Kind::Identifier) && !node.left->is_parenthesized;
  store(node.left, mode, [&] {
    Temporary* found = temporary();
    out("(", found, "=", value, ")===void 0?");
    named(node.right, {gives_name ? node.left->as<Variable>().name->text : ""});
    out(":", found);
  });
}

// https://tc39.es/ecma262/#sec-runtime-semantics-iteratordestructuringassignmentevaluation
void Lowerer::array_pattern(List& pattern, Store mode, Temporary* iterator) {
  const bool needs_guard = !std::ranges::all_of(pattern.items, cannot_throw);
  out(needs_guard ? ",do{try{" : ",");
  for (Node* element : pattern.items) {
    if (element->is(Kind::Hole)) {
      out("@skip(", iterator, ")");
    } else if (element->is(Kind::Spread)) {
      store(element->as<Unary>().operand, mode, [&] { out("@take_rest(", iterator, ")"); });
    } else {
      store_element(element, mode, [&] { out("@take(", iterator, ")"); });
    }
    out(needs_guard ? ";" : ",");
  }
  out(needs_guard ? "}finally{@close_in_finally(" : "@close(", iterator, needs_guard ? ")}}" : ")");
}

void Lowerer::object_pattern(List& pattern, Store mode, Temporary* object) {
  for (Node* item : pattern.items) {
    out(",");
    if (item->is(Kind::Spread)) {
      store(item->as<Unary>().operand, mode, [&] {
        out("@rest_properties(", object, ",[");
        for (Node* taken : pattern.items.first(pattern.items.size() - 1)) out(taken->as<Property>().key, ",");
        out("])");
      });
      continue;
    }
    auto& property = item->as<Property>();
    if (property.is_computed) {
      Temporary* key = temporary();
      out(key, "=@key(", property.key, "),");
      property.key = key;
    }
    store_element(property.value, mode, [&] { out(object, "[", property.key, at(property.start), "]"); });
  }
}

}  // namespace taskwheel::lowering
