// The expected values are what Node gives.
#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

TEST_CASE("each iteration has its own bindings") {
  CHECK(evaluate("const all = []; for (let i = 0; i < 3; i++) all.push(() => i); all.map((f) => f())") == "0,1,2");
  CHECK(evaluate("let first; for (let i = 0, _ = (first = () => i); i < 3; i++); first()") == "0");
  CHECK(evaluate("const all = []; for (const k in { a: 1, b: 2 }) all.push(() => k); all.map((f) => f())") == "a,b");
  CHECK(evaluate(R"js(
    const all = []; a: for (let i = 0; i < 3; i++) { for (;;) { let j = i; all.push(() => j); continue a; } }
    all.map((f) => f())
  )js") == "0,1,2");
  CHECK(evaluate(
            "const seen = []; for (let i = 0; i < 2; i++) { let unset; seen.push(typeof unset); unset = 1; } seen") ==
        "undefined,undefined");
}

TEST_CASE("a variable cannot be used before its declaration") {
  CHECK(evaluate("{ a; let a; }") == "Uncaught ReferenceError: Cannot access 'a' before initialization");
  CHECK(evaluate("(() => { const early = () => a; early(); let a; })()") ==
        "Uncaught ReferenceError: Cannot access 'a' before initialization");
  CHECK(evaluate("typeof a; let a") == "Uncaught ReferenceError: Cannot access 'a' before initialization");
  CHECK(evaluate("switch (1) { case 0: let a; case 1: a = 1; }") ==
        "Uncaught ReferenceError: Cannot access 'a' before initialization");
  CHECK(evaluate("((a = b, b) => a)()") == "Uncaught ReferenceError: Cannot access 'b' before initialization");
  CHECK(evaluate("for (const a of [a]);") == "Uncaught ReferenceError: Cannot access 'a' before initialization");
  CHECK(evaluate("class A extends A {}") == "Uncaught ReferenceError: Cannot access 'A' before initialization");
}

TEST_CASE("a block inside catch leaves the function's variables alone") {
  CHECK(evaluate("(() => { let a = 1; try {} catch { let b; () => b; b = a; a; } return (() => a)(); })()") == "1");
}

TEST_CASE("constants cannot be assigned") {
  CHECK(evaluate("const a = 1; a = 2") == "Uncaught TypeError: Assignment to constant variable.");
  CHECK(evaluate("(() => { const a = 1; (() => a++)(); })()") ==
        "Uncaught TypeError: Assignment to constant variable.");
  CHECK(evaluate("(() => { const a = 1; eval('a = 2'); })()") ==
        "Uncaught TypeError: Assignment to constant variable.");
  CHECK(evaluate("(function f() { f = 1; return typeof f; })()") == "function");
  CHECK(evaluate("(function f() { 'use strict'; f = 1; })()") ==
        "Uncaught TypeError: Assignment to constant variable.");
}

TEST_CASE("parameters do not see the body's variables") {
  CHECK(evaluate("var a = 'outer'; ((f = () => a) => { var a = 'inner'; return [f(), (() => a)()]; })()") ==
        "outer,inner");
  CHECK(evaluate("((a, f = () => a) => { var a; const before = a; a = 2; return [before, a, f()]; })(1)") == "1,2,1");
}

TEST_CASE("only simple sloppy parameters follow the arguments object") {
  CHECK(evaluate("(function (a) { arguments[0] = 2; return a; })(1)") == "2");
  CHECK(evaluate("(function (a = 0) { arguments[0] = 2; return a; })(1)") == "1");
  CHECK(evaluate("(function (a, ...b) { return [...arguments, b.length, (() => arguments.length)()]; })(1, 2, 3)") ==
        "1,2,3,2,3");
}

TEST_CASE("a function in a block is also a variable in sloppy code") {
  CHECK(evaluate("(() => { const before = typeof f; { function f() { return f; } } return [before, typeof f]; })()") ==
        "undefined,function");
  CHECK(evaluate("'use strict'; { function f() {} } typeof f") == "undefined");
  CHECK(evaluate("(() => { let f = 1; { function f() {} } return f; })()") == "1");
}

TEST_CASE("eval sees and extends the scope of its call") {
  CHECK(evaluate("(function () { let a = 1; { let a = 2; return eval('a + this.b + arguments[0]'); } }).call({ b: 10 "
                 "}, 100)") == "112");
  CHECK(evaluate("(() => { eval('var a = 1; let b'); return [a, typeof b]; })()") == "1,undefined");
  CHECK(evaluate("(() => { 'use strict'; eval('var a'); return typeof a; })()") == "undefined");
  CHECK(evaluate("(() => { let a; eval('var a'); })()") ==
        "Uncaught SyntaxError: Identifier 'a' has already been declared");
  CHECK(evaluate("var a = 'global'; (() => { let a; return (0, eval)('a'); })()") == "global");
  CHECK(evaluate("new (class { #a = 7; b = eval('this.#a'); })().b") == "7");
  CHECK(evaluate("eval('1; if (0) 2; else { 3; var b = 4; }')") == "3");
  CHECK(evaluate("new Function('a', '{ b } = {}', 'return a ** b')(2, { b: 3 })") == "8");
  CHECK(evaluate("try { Function('/*', '*/) {'); } catch (e) { e.name }") == "SyntaxError");
}

TEST_CASE("with objects see only the names that the source spells") {
  CHECK(evaluate(R"js(
    const asked = [];
    const spy = new Proxy({}, { has(_, name) { asked.push(name); return false; } });
    (function () { let a; with (spy) (() => [this, ...[a]])(); })(); asked
  )js") == "a");
  CHECK(evaluate("var a = 1; with ({ a: 2, [Symbol.unscopables]: { a: true } }) a") == "1");
}

// Here V8 departs from the standard, which these two follow.
TEST_CASE("an assignment's target is found before its value is computed") {
  CHECK(evaluate("var a = 0, b = { a: 1 }; with (b) a = (delete b.a, 2); [a, b.a]") == "0,2");
  CHECK(evaluate("var a = 0; (() => { a += eval('var a = 10; 1'); return [a, globalThis.a]; })()") == "10,1");
}

TEST_CASE("an operand is read before the next one changes it") {
  CHECK(evaluate("(() => { let a = 1; return a + (a = 10); })()") == "11");
  CHECK(evaluate("(() => { let a = 1; const f = () => (a = 10); return a + f(); })()") == "11");
}

}  // namespace
}  // namespace taskwheel::testing
