#include "engine/js/errors.h"

#include <doctest/doctest.h>

#include "engine/js/language/script.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

js::ExceptionDetails failure_of(const std::string& script, js::SourcePosition start = {"test.js", 1, 1}) {
  TestRealm test;
  const js::Completion completion = js::attempt(test.realm, [&] { js::evaluate_script(test.realm, {script, start}); });
  REQUIRE(completion.threw);
  return js::describe_exception(test.realm, completion.value);
}

std::string place_of(const js::ExceptionDetails& details) {
  return std::to_string(details.position.line) + ':' + std::to_string(details.position.column);
}

TEST_CASE("common errors are worded as in V8") {
  CHECK(evaluate("missing") == "Uncaught ReferenceError: missing is not defined");
  CHECK(evaluate("({}).a.b") == "Uncaught TypeError: Cannot read properties of undefined (reading 'b')");
  CHECK(evaluate("const a = null; a.b = 1") == "Uncaught TypeError: Cannot set properties of null (setting 'b')");
  CHECK(evaluate("const a = { b: {} }; a.b.c()") == "Uncaught TypeError: a.b.c is not a function");
  CHECK(evaluate("const a = {}; a.b(...[])") == "Uncaught TypeError: a.b is not a function");
  CHECK(evaluate("const a = 1; for (const b of a);") == "Uncaught TypeError: a is not iterable");
  CHECK(evaluate("const a = { b: () => a }; a.b(')')\n  .c()") == "Uncaught TypeError: a.b(...).c is not a function");
  CHECK(evaluate("let a; const { b } = a") ==
        "Uncaught TypeError: Cannot destructure property 'b' of 'a' as it is undefined.");
  CHECK(evaluate("'use strict'; Object.freeze({ a: 1 }).a = 2") ==
        "Uncaught TypeError: Cannot assign to read only property 'a' of object '#<Object>'");
  CHECK(evaluate("(function f() { f(); })()") == "Uncaught RangeError: Maximum call stack size exceeded");
}

TEST_CASE("a stack shows the user's functions and positions") {
  CHECK(evaluate(R"(class Oops extends Error {}
function* inner() { throw new Oops('no'); }
class Box { constructor() { [...inner()]; } }
const outer = () => [1].map(() => new Box());
try { outer(); } catch (e) { e.stack })") == R"(Error: no
    at inner (test.js:2:27)
    at new Box (test.js:3:33)
    at test.js:4:35
    at outer (test.js:4:25)
    at test.js:5:7)");
}

TEST_CASE("an uncaught exception points into the source") {
  const js::ExceptionDetails details = failure_of("const 名 = {};\n名.first.second = 1;");
  CHECK(place_of(details) == "2:9");
  CHECK(details.excerpt == "名.first.second = 1;\n         ^");
  CHECK(place_of(failure_of("1;\n  throw 'text';")) == "2:3");
  CHECK(place_of(failure_of("1;\n eval('\\n\\n missing');")) == "2:2");
}

TEST_CASE("positions count from where an inline script starts in its page") {
  CHECK(place_of(failure_of("a b", {"page.html", 7, 9})) == "7:11");
  CHECK(place_of(failure_of("\n missing", {"page.html", 7, 9})) == "8:2");
}

TEST_CASE("a syntax error runs nothing and shows a caret") {
  const js::ExceptionDetails details = failure_of("missing;\nlet a = (1 +;");
  CHECK(details.message == "SyntaxError: Unexpected token ';'");
  CHECK(details.excerpt == "let a = (1 +;\n            ^");
  CHECK(place_of(failure_of("missing;\n() => /(/")) == "2:7");
}

TEST_CASE("scripts share their top-level declarations") {
  TestRealm test;
  test.run("let a = 1; const b = 2; var c; function early() { return d; }");
  CHECK(test.evaluate("a += b; [a, 'a' in globalThis, 'c' in globalThis]") == "3,false,true");
  CHECK(test.evaluate("b = 3") == "Uncaught TypeError: Assignment to constant variable.");
  CHECK(test.evaluate("var a") == "Uncaught SyntaxError: Identifier 'a' has already been declared");
  CHECK(test.evaluate("let c") == "Uncaught SyntaxError: Identifier 'c' has already been declared");
  CHECK(test.evaluate("early(); let d") == "Uncaught ReferenceError: Cannot access 'd' before initialization");
}

TEST_CASE("a handler sees its scope objects, the last first") {
  TestRealm test;
  js::Realm& realm = test.realm;
  const js::Value outer = js::evaluate_script(realm, {"({ a: 1, b: 2 })"});
  const js::Value inner = js::evaluate_script(realm, {"let c = 300; ({ b: 20 })"});
  const js::Value handler =
      js::compile_function(realm, "onclick", "event", {"return a + b + c + event"}, {outer, inner});
  CHECK(js::to_number(realm, js::call(realm, handler, {}, {4000})) == 4321);
  CHECK(js::attempt(realm, [&] { js::compile_function(realm, "onclick", "", {"} function f() {"}, {}); }).threw);
}

TEST_CASE("compiling deep source with little stack left is an error, not a crash") {
  CHECK(evaluate(R"(const deep = '[()=>'.repeat(150) + 1 + ']'.repeat(150);
    let compiled = 0;
    const descend = () => { try { [0].forEach(descend); } catch { eval(deep); compiled++; } };
    descend(); compiled)") == "1");
}

TEST_CASE("large functions compile") {
  CHECK(evaluate("eval('0 || '.repeat(3000) + 1)") == "1");
  CHECK(evaluate(R"(const names = Array.from({ length: 400 }, (_, i) => `v${i}`);
    eval(`{ let ${names.map((name, i) => `${name} = ${i}`)}; ${'v399++;'.repeat(70000)} (() => ${names.join('+')})() }`))") ==
        "149800");
}

TEST_CASE("five thousand calls deep works") {
  CHECK(evaluate("const depth = (n) => n ? 1 + depth(n - 1) : 0; depth(5000)") == "5000");
  CHECK(evaluate("const depth = (n) => n ? 1 + depth?.(...[n - 1]) : 0; depth(5000)") == "5000");
  CHECK(run("const depth = async (n) => n ? 1 + await depth(n - 1) : 0; depth(5000).then(log)") == "5000");
}

}  // namespace
}  // namespace taskwheel::testing
