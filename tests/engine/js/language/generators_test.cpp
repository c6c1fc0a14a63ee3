// The expected values are what Node gives.
#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

TEST_CASE("a suspended frame keeps its operands, loops and scopes") {
  CHECK(evaluate(R"js(
    function* g() { let a = 1; a += yield; return [a, `${yield}-${yield}`]; }
    const it = g(); it.next(); it.next(2); it.next(3); it.next(4).value
  )js") == "3,3-4");
  CHECK(evaluate("function* g() { for (const k in { a: 1, b: 2 }) with ({ c: k }) yield () => k + c; } "
                 "[...g()].map((f) => f())") == "aa,bb");
  CHECK(evaluate(R"js(
    function* g(a) { yield () => ++a; yield a; a = 10; yield; yield arguments[0]; }
    const it = g(1); const bump = it.next().value; bump(); [it.next().value, it.next().value, bump(), it.next().value]
  )js") == "2,,11,11");
  CHECK(evaluate("function* g() { yield () => a; yield; let a; } const it = g(); const read = it.next().value; "
                 "it.next(); read()") == "Uncaught ReferenceError: Cannot access 'a' before initialization");
}

TEST_CASE("return and throw run finally blocks, which may yield") {
  CHECK(evaluate(R"js(
    function* g() { try { yield 1; } finally { yield 2; } }
    const it = g(); it.next(); JSON.stringify([it.return(3), it.next(), it.next()])
  )js") == R"([{"value":2,"done":false},{"value":3,"done":true},{"done":true}])");
  CHECK(evaluate(R"js(
    function* inner() { try { yield; } catch (e) { return e + 1; } } function* g() { yield yield* inner(); }
    const it = g(); it.next(); it.throw(1).value
  )js") == "2");
}

TEST_CASE("a catch does not catch what its own finally throws") {
  CHECK(evaluate("(() => { try { return 1; } catch { return 2; } finally { if (!this.once) throw (once = 3); } })()") ==
        "Uncaught 3");
}

// As the standard and Node 20 have it. Node 26 calls `next`.
TEST_CASE("a rejected operand of return is thrown into the iterator of yield*") {
  CHECK(run(R"js(
    const inner = { [Symbol.asyncIterator]: () => inner, next: () => (log('next'), {}), throw: (e) => (log(e), {}) };
    const it = (async function* () { yield* inner; })();
    it.next(); it.return(Promise.reject(5));
  )js") == "next | 5");
}

TEST_CASE("a generator cannot resume itself") {
  CHECK(evaluate("const it = (function* () { it.next(); })(); it.next()") ==
        "Uncaught TypeError: Generator is already running");
}

TEST_CASE("the intrinsic prototypes are linked") {
  CHECK(evaluate(R"js(
    const kinds = [function* () {}, async function () {}, async function* () {}];
    kinds.map((f) => f.constructor.name + ':' + f.constructor('a', '').length)
  )js") == "GeneratorFunction:1,AsyncFunction:1,AsyncGeneratorFunction:1");
  CHECK(evaluate("const Generator = (function* () {}).constructor; [...new Generator('yield 1; yield 2')()]") == "1,2");
}

}  // namespace
}  // namespace taskwheel::testing
