// The expected texts follow Node's util.inspect.
#include "engine/js/inspect.h"

#include <doctest/doctest.h>

#include "engine/js/bindings.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

std::string inspect_by_default(js::Realm& realm, const js::Value& value) { return js::inspect(realm, value); }

struct Gauge final : js::Cell {
  static const js::Interface kInterface;
  int level = 3;
};

const js::Interface Gauge::kInterface{"Gauge", nullptr,
                                      [](js::InterfaceBuilder& gauge) { gauge.attribute<&Gauge::level>("level"); }};

std::string shown(const std::string& expression) {
  TestRealm test;
  js::ObjectBuilder(test.realm, test.realm.global())
      .function<&inspect_by_default>("inspect")
      .property("gauge", test.realm.make<Gauge>().value());
  return test.evaluate("inspect(" + expression + ")");
}

}  // namespace

TEST_CASE("inspecting primitives and keys") {
  CHECK(shown(R"([-0, null, Symbol('s'), "it's", 'a\n\ud800😀'])") ==
        R"([ -0, null, Symbol(s), "it's", 'a\n\ud800😀' ])");
  CHECK(shown("{a_1: 1, 'a-b': 2, [Symbol('k')]: 3}") == "{ a_1: 1, 'a-b': 2, Symbol(k): 3 }");
}

TEST_CASE("inspecting stops two levels down, and at a cycle") {
  CHECK(shown("{a: {b: {c: {d: 1}, e: [1], f: {}}}}") == "{ a: { b: { c: [Object], e: [Array], f: {} } } }");
  CHECK(shown("(o => (o.self = o))({})") == "<ref *1> { self: [Circular *1] }");
}

TEST_CASE("inspecting runs no getter or trap") {
  CHECK(shown("{get a() { throw 1; }, set b(v) {}}") == "{ a: [Getter], b: [Setter] }");
  CHECK(shown("new Proxy([1], new Proxy({}, {get() { throw 1; }}))") == "Proxy([ 1 ])");
}

TEST_CASE("inspecting functions and instances") {
  CHECK(shown("[class B extends Map {}, async function f() {}, () => {}]") ==
        "[ [class B extends Map], [AsyncFunction: f], [Function (anonymous)] ]");
  CHECK(shown("[new class P { x = 1 }, Object.create(null)]") == "[ P { x: 1 }, [Object: null prototype] {} ]");
  CHECK(shown("gauge") == "Gauge { level: 3 }");
}

TEST_CASE("inspecting built-in objects") {
  CHECK(shown("new Map([[1, new Set('a')]])") == "Map(1) { 1 => Set(1) { 'a' } }");
  CHECK(shown("new Map([[1, 2]]).keys()") == "[Map Iterator] { 1 }");
  CHECK(shown("[Promise.resolve(1), new Promise(() => {})]") == "[ Promise { 1 }, Promise { <pending> } ]");
  CHECK(shown("[new Date(0), /a/g, Object(1), new Uint8Array(1)]") ==
        "[ 1970-01-01T00:00:00.000Z, /a/g, [Number: 1], Uint8Array(1) [ 0 ] ]");
}

TEST_CASE("an error shows its stack and its cause") {
  CHECK(shown("new TypeError('bad', {cause: 1})") == "TypeError: bad\n    at test.js:1:9 {\n  [cause]: 1\n}");
}

TEST_CASE("long values break into lines and columns") {
  CHECK(shown("{a: 'x'.repeat(56), b: 1}").find('\n') == std::string::npos);
  CHECK(shown("{a: 'x'.repeat(57), b: 1}") == "{\n  a: '" + std::string(57, 'x') + "',\n  b: 1\n}");
  CHECK(shown("[1, 2, 3, 4, 5, 6, 7]") == "[\n  1, 2, 3, 4,\n  5, 6, 7\n]");
  CHECK(shown("Array(101).fill(0)").ends_with("... 1 more item\n]"));
  CHECK(shown("Object.assign(Array(4e9), {1: 1})") == "[ <1 empty item>, 1, <3999999998 empty items> ]");
}

}  // namespace taskwheel::testing
