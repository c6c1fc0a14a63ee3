// Generators and async functions keep their shape. @await and @yield save the function's registers and return from it;
// when it is called again, @resume puts them back and jumps to where it stopped.
//
//   async function total(next) { let sum = 1; sum += await next; return sum; }
//
//   function(#next){@resume();try{#sum=1;#sum+=@await(#next);return(#sum);}finally{return @settle()}var #sum;}
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {

// @settle resolves or rejects the function's promise with whatever completion reached the `finally`.
void Lowerer::settle_promise_after(const Writer& body) { out("try{", body, "}finally{return @settle()}"); }

void Lowerer::awaited_if_async(const Writer& value) {
  function_.node->is_async ? out("@await(", value, ")") : out(value);
}

void Lowerer::yield(Unary& node) {
  out("@yield(");
  awaited_if_async([&] {
    node.operand ? out(node.operand) : out("void 0");
    out(at(node.start));
  });
  out(")");
}

// https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation
void Lowerer::yield_star(Unary& node) {
  const bool is_async = function_.node->is_async;
  Temporary* iterator = temporary();
  Temporary* value = temporary();
  Temporary* mode = temporary();
  Temporary* result = temporary();
  const auto returning = [&] { out(mode, "===", static_cast<size_t>(ResumeMode::Return)); };

  out("(", iterator, is_async ? "=@iterate_async(" : "=@iterate(", node.operand, at(node.start, node.operand), "),");
  out(value, "=void 0,", mode, "=", static_cast<size_t>(ResumeMode::Next), ",do{for(;;){");

  out("if(!@find_method(", iterator, ",", mode, ")){if(", returning, ")return ");
  awaited_if_async([&] { out(value); });
  out(";");
  is_async ? close_async_iterator(iterator) : out("@close(", iterator, ");");
  out("@missing_throw()}");

  out(result, "=@iterator_result(");
  awaited_if_async([&] { out("@call_method(", iterator, ",", value, ")"); });
  out(");if(", result, ".done){", value, "=", result, ".value;if(", returning, ")return ", value, ";break}");

  // A synchronous generator hands the inner result object on as it is.
  out(value, "=@delegate(", result, is_async ? ".value);" : ");", mode, "=@resume_mode()}},", value, ")");
}

// https://tc39.es/ecma262/#sec-asynciteratorclose
void Lowerer::close_async_iterator(Temporary* iterator) {
  out("if(@find_method(", iterator, ",", static_cast<size_t>(ResumeMode::Return), "))");
  out("@iterator_result(@await(@call_method(", iterator, ")));");
}

}  // namespace taskwheel::lowering
