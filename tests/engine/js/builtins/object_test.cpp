#include <doctest/doctest.h>

#include "engine/js/lazy.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

/// The traps that `expression` sets off on `p`, a proxy of `{a: 1}`.
std::string traps_of(const std::string& expression) {
  return evaluate(R"(
    const traps = [];
    const p = new Proxy({a: 1}, new Proxy({}, {get: (_, trap) => (...args) => (traps.push(trap), Reflect[trap](...args))}));
  )" + expression +
                  "; traps");
}

}  // namespace

TEST_CASE("each operation goes through the standard's traps") {
  CHECK(traps_of("p.a = 2") == "set,getOwnPropertyDescriptor,defineProperty");
  CHECK(traps_of("'a' in p; delete p.a") == "has,deleteProperty");
  CHECK(traps_of("Object.keys(p)") == "ownKeys,getOwnPropertyDescriptor");
  CHECK(traps_of("p instanceof Object") == "getPrototypeOf");
  CHECK(traps_of("JSON.stringify(p)") == "get,ownKeys,getOwnPropertyDescriptor,get");
  CHECK(traps_of("Object.freeze(p)") == "preventExtensions,ownKeys,getOwnPropertyDescriptor,defineProperty");
}

TEST_CASE("a proxy works on a prototype chain") {
  CHECK(
      evaluate(
          "const o = Object.create(new Proxy({}, {get: (t, key, receiver) => [typeof key, receiver === o]})); o[0]") ==
      "string,true");
  CHECK(traps_of("const o = Object.create(p); o.b = 1; 'c' in o") == "set,has");
  CHECK(evaluate("const keys = []; for (const key in {__proto__: new Proxy({__proto__: {c: 1}, b: 1}, {}), a: 1}) "
                 "keys.push(key); keys") == "a,b,c");
}

TEST_CASE("a proxy of an array is an array") {
  CHECK(run("const p = new Proxy([], {set(t, k, v, r) { log(k); return Reflect.set(t, k, v, r); }}); p.push(1); "
            "log(Array.isArray(p), JSON.stringify(p))") == "0 | length | true [1]");
}

TEST_CASE("a trap cannot misreport what the target has fixed") {
  for (const char* lie :
       {"proxy({get: () => 2}).a", "proxy({set: () => true}).a = 2", "'a' in proxy({has: () => false})",
        "Object.keys(proxy({ownKeys: () => []}))", "proxy({getPrototypeOf: () => null}) instanceof Object"}) {
    CHECK(evaluate(std::string("const proxy = handler => new Proxy(Object.freeze({a: 1}), handler); ") + lie)
              .find("on proxy: the trap") != std::string::npos);
  }
}

TEST_CASE("a revoked proxy refuses everything") {
  for (const char* use : {"proxy.a", "proxy()", "Array.isArray(proxy)", "Object.keys(proxy)"}) {
    CHECK(evaluate(std::string("const {proxy, revoke} = Proxy.revocable(() => {}, {}); revoke(); ") + use) ==
          "Uncaught TypeError: Cannot use a proxy that has been revoked");
  }
}

TEST_CASE("a long chain of proxies does not overflow the stack") {
  CHECK(evaluate("let p = {}; for (let n = 0; n < 100000; ++n) p = new Proxy(p, {}); p.a")
            .starts_with("Uncaught RangeError"));
}

TEST_CASE("Reflect passes the receiver and reports failure") {
  CHECK(evaluate("Reflect.get({get a() { return this.b; }}, 'a', {b: 2})") == "2");
  CHECK(evaluate("const r = {}; [Reflect.set({a: 1}, 'a', 2, r), r.a, Reflect.set(Object.freeze({}), 'a', 1)]") ==
        "true,2,false");
  CHECK(evaluate("const a = {}; Reflect.setPrototypeOf(a, Object.create(a))") == "false");
}

TEST_CASE("Object's newer functions") {
  CHECK(evaluate("JSON.stringify(Object.fromEntries(Object.entries(Object.assign({b: 1}, null, {2: 0, a: 2}))))") ==
        R"({"2":0,"b":1,"a":2})");
  CHECK(evaluate("[null, [], new Map(), /a/, Math].map(v => Object.prototype.toString.call(v).slice(8, -1))") ==
        "Null,Array,Map,RegExp,Math");
}

TEST_CASE("bound functions") {
  CHECK(evaluate("function f(a, b, c) { return [this.x, a, b, c]; } const g = f.bind({x: 0}, 1).bind(null, 2); [g(3), "
                 "g.name, g.length, Reflect.ownKeys(g)].join(' ')") == "0,1,2,3 bound bound f 1 length,name");
  CHECK(evaluate("new ((() => {}).bind())").starts_with("Uncaught TypeError"));
}

TEST_CASE("errors take a cause") {
  CHECK(evaluate("[new TypeError('m', {cause: 1}).cause, 'cause' in Error('m', {})]") == "1,false");
  CHECK(evaluate(
            "const e = AggregateError(new Set([1, 2]), 'm', {cause: 3}); [e, e.errors, e.cause, e instanceof Error]") ==
        "AggregateError: m,1,2,3,true");
}

TEST_CASE("a symbol has its description") {
  CHECK(evaluate("JSON.stringify([Symbol(), Symbol(''), Symbol('é'), Symbol.for('k'), Symbol.split].map(s => "
                 "s.description))") == R"([null,"","é","k","Symbol.split"])");
}

TEST_CASE("Symbol can be extended but not constructed") {
  CHECK(evaluate("class S extends Symbol {} new S()") == "Uncaught TypeError: Symbol is not a constructor");
}

TEST_CASE("a lazy property is made once, on first look-up, and then looks ordinary") {
  TestRealm test;
  int made = 0;
  js::define_lazy_property(test.realm, test.realm.global(), "lazy", [&](js::Realm&) { return js::Value(++made); });
  CHECK(test.evaluate("Object.getOwnPropertyNames(globalThis).includes('lazy')") == "true");
  CHECK(made == 0);
  CHECK(test.evaluate("Object.values(Object.getOwnPropertyDescriptor(globalThis, 'lazy')) + ' ' + lazy") ==
        "1,true,false,true 1");
}

TEST_CASE("Duktape's extensions are gone") {
  CHECK(evaluate("[globalThis.Duktape, globalThis.Buffer, Uint8Array.allocPlain, Uint8Array.plainOf].every(v => v === "
                 "undefined)") == "true");
}

}  // namespace taskwheel::testing
