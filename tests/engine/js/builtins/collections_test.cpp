#include <doctest/doctest.h>

#include "engine/js/bindings.h"
#include "engine/js/collector.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

struct CountedObject final : js::Cell {
  static constexpr js::Interface kInterface{"CountedObject"};
  static inline int alive = 0;

  CountedObject() { ++alive; }
  ~CountedObject() override { --alive; }
};

js::Ref<CountedObject> make_counted(js::Realm& realm) { return realm.make<CountedObject>(); }

/// A realm whose scripts can call `counted()`.
struct CountingRealm : TestRealm {
  CountingRealm() { js::ObjectBuilder(realm, realm.global()).function<&make_counted>("counted"); }

  int survivors_of(const std::string& script) {
    CHECK(run(script).empty());
    js::collect_garbage(realm);
    return CountedObject::alive;
  }
};

}  // namespace

TEST_CASE("keys are compared with SameValueZero") {
  CHECK(evaluate("new Set([NaN, NaN, 0, -0, '0', 1, true, null, undefined, false, {}, {}]).size") == "10");
  CHECK(evaluate("1 / [...new Map([[-0, 1]]).keys()][0]") == "Infinity");
}

TEST_CASE("an iterator sees additions, and survives removals and clearing") {
  CHECK(evaluate("const s = new Set([0]), seen = []; for (const n of s) { seen.push(n); s.delete(n); if (n < 40) "
                 "s.add(n + 1); } seen.length") == "41");
  CHECK(evaluate("const s = new Set(Array(100).keys()), i = s.values(); i.next(); for (let n = 0; n < 98; ++n) "
                 "s.delete(n); [...i]") == "98,99");
  CHECK(evaluate("const m = new Map([[1, 1], [2, 2]]), i = m.keys(); i.next(); m.clear(); m.set(3); [...i, "
                 "m.set(4).size, ...i]") == "3,2");
}

TEST_CASE("a subclass's own adder fills it") {
  CHECK(evaluate("class M extends Map { set(k, v) { return super.set(k, v * 2); } } new M([[1, 2]]).get(1)") == "4");
}

TEST_CASE("groupBy") {
  CHECK(evaluate("JSON.stringify(Object.groupBy([1, 2, 3], n => n % 2 ? 'odd' : 'even'))") ==
        R"({"odd":[1,3],"even":[2]})");
  CHECK(evaluate("Map.groupBy('abc', (_, index) => index > 0).get(true)") == "b,c");
}

TEST_CASE("a weak key is an object or an unregistered symbol") {
  CHECK(evaluate("const s = Symbol(); new WeakSet([s]).has(s)") == "true");
  CHECK(evaluate("new WeakMap().set(Symbol.for('s'))").starts_with("Uncaught TypeError"));
  CHECK(evaluate("const r = new FinalizationRegistry(() => {}), t = {}; r.register({}, 1, t); [r.unregister(t), "
                 "r.unregister(t)]") == "true,false");
}

TEST_CASE_FIXTURE(CountingRealm, "a weak entry lives as long as both its key and its map") {
  CHECK(survivors_of("var map = new WeakMap(), key = {}; map.set(key, counted()); map.set({}, counted());") == 1);
  CHECK(evaluate("map.has(key)") == "true");
  CHECK(survivors_of("key = null") == 0);
  CHECK(survivors_of("key = {}; map.set(key, counted()); map = null") == 0);
}

TEST_CASE_FIXTURE(CountingRealm, "a value that refers to its own key does not keep it") {
  CHECK(survivors_of("var map = new WeakMap(); (key => map.set(key, {key}))(counted())") == 0);
}

TEST_CASE_FIXTURE(CountingRealm, "a long chain of weak entries lives and dies with its head") {
  CHECK(survivors_of("var map = new WeakMap(), head = counted(); for (let n = 0; n < 20000; ++n) { const next = head; "
                     "map.set(head = {}, next); }") == 1);
  CHECK(survivors_of("head = null") == 0);
}

TEST_CASE_FIXTURE(CountingRealm, "a cycle through a Map is collected") {
  CHECK(survivors_of("(map => map.set(map, counted()))(new Map())") == 0);
}

TEST_CASE_FIXTURE(CountingRealm, "a WeakRef keeps its target only until the checkpoint ends") {
  js::ObjectBuilder(realm, realm.global()).function<&js::collect_garbage>("collect");
  CHECK(run("var ref = new WeakRef(counted()); collect(); log(typeof ref.deref())") == "object");
  CHECK(survivors_of("") == 0);
  CHECK(evaluate("ref.deref()") == "undefined");
}

}  // namespace taskwheel::testing
