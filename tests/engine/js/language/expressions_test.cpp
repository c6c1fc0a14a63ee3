// The expected values are what Node gives.
#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

TEST_CASE("patterns") {
  CHECK(evaluate("const { a, b: [, c = 3, ...d], ['e']: e = a, ...f } = { a: 1, b: 'xyz', g: 5 }; [a, c, d, e, "
                 "Object.keys(f)]") == "1,y,z,1,g");
  CHECK(evaluate("let a = 1, b = 2; [a, b] = [b, a]; [a, b]") == "2,1");
  CHECK(evaluate(R"js(
    let closed = 0;
    const endless = { [Symbol.iterator]: () => ({ next: () => ({}), return: () => ({ a: closed++ }) }) };
    const [a] = endless; try { const [[b]] = endless; } catch {} for (const c of endless) break; closed
  )js") == "3");
}

TEST_CASE("spread") {
  CHECK(evaluate("Math.max(1, ...[2, 7], ...'34')") == "7");
  CHECK(evaluate("const a = [, ...[1], , 2]; [a.length, 0 in a, 2 in a]") == "4,false,false");
  CHECK(evaluate("new Date(...[2020, 1]).getMonth()") == "1");
  CHECK(evaluate("JSON.stringify({ a: 1, ...{ b: 2, a: 3 }, ...null, c: 4 })") == R"({"a":3,"b":2,"c":4})");
}

TEST_CASE("optional chains and logical assignment") {
  CHECK(evaluate("const a = { b: 1, c() { return this.b; } }; [a?.c(), a.c?.(), (a?.c)(), a.d?.e.f(), a.d?.(), delete "
                 "a.d?.e]") == "1,1,1,,,true");
  CHECK(evaluate(R"js(
    let calls = 0; const a = {}; const key = () => ++calls;
    a[key()] ??= 1; a[1] &&= 5; a[1] ||= 6; [calls, a[1]]
  )js") == "1,5");
  CHECK(evaluate("[0 ?? 1, null ?? undefined ?? 2]") == "0,2");
}

TEST_CASE("templates") {
  CHECK(evaluate(R"(`${1}${{ valueOf: () => 'no', toString: () => 'yes' }}\n`.length)") == "5");
  CHECK(
      evaluate(
          R"(const site = () => ((s) => s)`a${1}\x`; [site() === site(), Object.isFrozen(site()), site()[1], site().raw[1]])") ==
      R"(true,true,,\x)");
}

TEST_CASE("literals") {
  CHECK(evaluate(R"([1_000, 0b11, 0o17, 017, 019, 0xFFFFFFFFFFFFFFFFF, 1e400, '\u{1F600}'.length, '\101'])") ==
        "1000,3,15,15,19,295147905179352830000,Infinity,2,A");
  CHECK(evaluate(
            "const __proto__ = 1; [Object.getPrototypeOf({ __proto__: null }) === null, Object.keys({ __proto__ })]") ==
        "true,__proto__");
}

TEST_CASE("functions know their kind, name, length and text") {
  CHECK(evaluate(R"js(
    const a = () => {}, { b = class {} } = {}, c = { [Symbol.iterator]() {}, ['d' + 1]: () => {} };
    [a.name, b.name, c[Symbol.iterator].name, c.d1.name, ((x, y = 1, z) => {}).length]
  )js") == "a,b,[Symbol.iterator],d1,1");
  CHECK(evaluate("[() => {}, { m() {} }.m, async function () {}, function* () {}].map((f) => 'prototype' in f)") ==
        "false,false,false,true");
  CHECK(evaluate("const arrow = () => {}; new arrow()") == "Uncaught TypeError: arrow is not a constructor");
  CHECK(evaluate("String(async (a /* b */) => `${a}`) + class  A { m() {} }") ==
        "async (a /* b */) => `${a}`class  A { m() {} }");
}

TEST_CASE("lowered code does not depend on globals that a script can replace") {
  CHECK(evaluate(R"js(
    const define = Object.defineProperty;
    Object = Reflect = Symbol = Promise = Array = Function.prototype.apply = Function.prototype.call = null;
    class A { m(...a) { return { ...a }; } }
    class B extends A { *g() { yield super.m(...[1, 2])[1]; } }
    [...new B().g()][0]
  )js") == "2");
}

}  // namespace
TEST_CASE("a promise that follows another asks for whatever a script has replaced") {
  const auto calls_after = [](const std::string& change) {
    return run("const first = Promise.resolve(), see = (value) => (log('seen'), value); first.then();" + change +
               "; void new Promise((resolve) => resolve(first))");
  };
  for (const std::string change :
       {"Object.defineProperty(first, 'constructor', {get: () => see(Promise)})",
        "Object.defineProperty(Promise.prototype, 'constructor', {get: () => see(Promise)})",
        "Object.defineProperty(Promise, Symbol.species, {get: () => see(Promise)})",
        "Object.setPrototypeOf(first, {then: first.then, get constructor() { return see(Promise) }})",
        "Promise.prototype.then = see"}) {
    CAPTURE(change);
    CHECK(calls_after(change) == "seen");
  }
}

}  // namespace taskwheel::testing
