// Loops: a binding for each iteration, for-of and for-await.
//
//   for (let i = 0; i < 3; i++) later(() => i);
//   for (const item of items) use(item);
//
//   with(@scope("l","i")){@initialize("i",0);@copy_scope();for(;i<3;@copy_scope(),i++){
//     @round();later(function(){return(i);});}}
//   #1=@iterate(items);try{while(@step(#1)){@round();#item#1=@value(#1);use(#item#1);}}finally{@close_in_finally(#1)}
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {

void Lowerer::loop(Node* node, std::string_view labels) {
  reset_completion();
  if (node->is(Kind::For)) return for_loop(node->as<Loop>(), labels);
  if (!node->is(Kind::DoWhile)) return for_each(node->as<ForEach>(), labels);
  out(labels, "do");
  round([&] { statement(node->as<Loop>().body); });
  out("while(", node->as<Loop>().test, ");");
}

// https://tc39.es/ecma262/#sec-forbodyevaluation
void Lowerer::for_loop(Loop& node, std::string_view labels) {
  const bool copies_scope = node.scope->has_environment;
  scoped_statements(*node.scope, [&] {
    if (node.init) node.init->is(Kind::Declaration) ? declaration(node.init->as<Declaration>()) : out(node.init, ";");
    out(copies_scope ? "@copy_scope();" : "", labels, "for(;");
    if (node.test) out(node.test);
    out(copies_scope ? ";@copy_scope()" : ";", copies_scope && node.update ? "," : "");
    if (node.update) out(node.update);
    out(")");
    round([&] { statement(node.body); });
  });
}

// Each round of a loop in the source takes page time. The loops that we print for other syntax take none.
void Lowerer::round(const Writer& body) { out("{@round();", body, "}"); }

// https://tc39.es/ecma262/#sec-runtime-semantics-forinofloopevaluation
void Lowerer::for_each(ForEach& node, std::string_view labels) {
  const auto subject = [&] { scoped_expression(*node.subject_scope, [&] { out(node.subject); }); };
  const Position position = at(node.subject->start, node.subject);
  Temporary* cursor = temporary();
  if (node.is(Kind::ForIn)) {
    if (node.left->is(Kind::Declaration) && node.left->as<Declaration>().type == Declaration::Type::Var) {
      declaration(node.left->as<Declaration>());
    }
    out(labels, "for(", cursor, " in ", subject, position, ")");
    return iteration(node, [&] { out(cursor); });
  }
  if (node.is(Kind::ForAwait)) {
    out(cursor, "=@iterate_async(", subject, position, ");");
    return for_await(node, labels, cursor);
  }
  out(cursor, "=@iterate(", subject, position, ");try{", labels, "while(@step(", cursor, "))");
  iteration(node, [&] { out("@value(", cursor, ")"); });
  out("}finally{@close_in_finally(", cursor, at(node.start), ")}");
}

// An exception from the loop's body wins over one from closing the iterator.
void Lowerer::for_await(ForEach& node, std::string_view labels, Temporary* iterator) {
  out("try{", labels, "while(@accept(", iterator, ",@await(@next(", iterator, "))))");
  iteration(node, [&] { out("@value(", iterator, ")"); });
  Temporary* is_throwing = temporary();
  out("}finally{if(@is_open(", iterator, at(node.start), ")){", is_throwing, "=@is_throwing();try{");
  close_async_iterator(iterator);
  out("}catch(#error@){if(!", is_throwing, ")throw #error@}}}");
}

void Lowerer::iteration(ForEach& node, const Writer& value) {
  Node* target = node.left;
  Store mode = Store::Assign;
  if (target->is(Kind::Declaration)) {
    if (target->as<Declaration>().type != Declaration::Type::Var) mode = Store::Initialize;
    target = target->as<Declaration>().declarators[0]->as<Binary>().left;
  }
  round([&] {
    scoped_statements(*node.scope, [&] {
      store(target, mode, value);
      out(";");
      statement(node.body);
    });
  });
}

}  // namespace taskwheel::lowering
