// The expected values are what Node gives.
#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

TEST_CASE("elements are set up in order") {
  CHECK(evaluate(R"js(
    const order = [];
    class A { [order.push('key')] = order.push('field'); static { order.push('block'); }
      static b = order.push('static'); constructor() { order.push('constructor'); } }
    new A(); order
  )js") == "key,block,static,field,constructor");
}

TEST_CASE("super and new.target") {
  CHECK(evaluate(R"js(
    class A { constructor() { this.made = new.target.name; } get b() { return this.made; } static c() { return 1; } }
    class B extends A { get b() { return (() => super.b)() + '!'; } static c() { return super.c() + 1; } }
    [new B().b, B.c()]
  )js") == "B!,2");
  CHECK(evaluate("const a = { __proto__: { b: 1 }, c() { super.b += 1; return [this.b, super.b]; } }; a.c()") == "2,1");
  CHECK(evaluate("class A extends Object { constructor() { (() => super())(); this.b = 1; } } new A().b") == "1");
}

TEST_CASE("constructors check how they are used") {
  CHECK(evaluate("class A {} A()") == "Uncaught TypeError: Class constructor A cannot be invoked without 'new'");
  CHECK(evaluate("new (class extends Object { constructor() { this.a = 1; } })()") ==
        "Uncaught ReferenceError: Must call super constructor in derived class before accessing 'this' or returning "
        "from derived constructor");
  CHECK(evaluate("new (class extends Object { constructor() { super(); super(); } })()") ==
        "Uncaught ReferenceError: Super constructor may only be called once");
  CHECK(evaluate("new (class extends Object { constructor() { try { return 1; } catch {} } })()") ==
        "Uncaught TypeError: Derived constructors may only return object or undefined");
}

TEST_CASE("built-ins can be subclassed") {
  CHECK(evaluate("class A extends Array { get last() { return this[this.length - 1]; } } const a = new A(); a.push(4); "
                 "[a.length, a.last]") == "1,4");
  CHECK(
      evaluate("class A extends Error { name = 'A'; } const a = new A('b'); [a instanceof A, a instanceof Error, a]") ==
      "true,true,A: b");
}

TEST_CASE("private elements") {
  CHECK(evaluate(R"js(
    class A { #a = 1; get #b() { return this.#a++; } #c() { return this.#b; } static has = (o) => #a in o;
      d() { return this.#c() + this?.#c(); } }
    const a = Object.freeze(new A()); [a.d(), A.has(a), A.has({}), Reflect.ownKeys(a).length]
  )js") == "3,true,false,0");
  CHECK(evaluate("const make = () => class { #a; static read(o) { return o.#a; } }; make().read(new (make())())") ==
        "Uncaught TypeError: Cannot read private member #a from an object whose class did not declare it");
}

}  // namespace
}  // namespace taskwheel::testing
