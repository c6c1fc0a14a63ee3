#include "engine/js/bindings.h"

#include <doctest/doctest.h>

#include "engine/js/collector.h"
#include "engine/js/exotic.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

struct Box final : js::Cell {
  static const js::Interface kInterface;
  static inline int alive = 0;

  Box() { ++alive; }
  ~Box() override { --alive; }
  void trace(js::Tracer& tracer) const override { tracer(content, next); }

  static js::Ref<Box> construct(js::Realm& realm) { return realm.make<Box>(); }
  void link(Box* other) { next = other; }
  std::string repeat(const std::string& text, std::optional<int> times) {
    std::string result;
    for (int left = times.value_or(2); left > 0; --left) result += text;
    return result;
  }

  js::Value content;
  js::Ref<Box> next;
};

const js::Interface Box::kInterface{"Box", nullptr, [](js::InterfaceBuilder& box) {
                                      box.constructor<&Box::construct>()
                                          .attribute<&Box::content>("content")
                                          .readonly<&Box::next>("next")
                                          .method<&Box::link>("link")
                                          .method<&Box::repeat>("repeat");
                                    }};

struct Squares final : js::ExoticCell {
  static constexpr js::Interface kInterface{"Squares", nullptr, [](js::InterfaceBuilder&) {}};

  std::uint32_t length() override { return 3; }
  js::Value indexed_property(std::uint32_t index) override { return index * index; }
};

struct BoxRealm : TestRealm {
  BoxRealm() { realm.expose(Box::kInterface); }
};

TEST_CASE_FIXTURE(BoxRealm, "signatures decide the conversions") {
  CHECK(evaluate("new Box().repeat(12)") == "1212");
  CHECK(evaluate("new Box().repeat('a', '3')") == "aaa");
  CHECK(evaluate("new Box().next") == "null");
  CHECK(evaluate("Box.prototype.repeat.length + Box.prototype.repeat.name") == "1repeat");
  CHECK(run("new Box().repeat({toString: function () { log(1) }}, {valueOf: function () { log(2) }})") == "1 | 2");
}

TEST_CASE_FIXTURE(BoxRealm, "a wrong call names its cause") {
  CHECK(evaluate("new Box().repeat()") ==
        "Uncaught TypeError: Failed to execute 'repeat': 1 argument required, but only 0 present.");
  CHECK(evaluate("new Box().link(7)") == "Uncaught TypeError: Failed to execute 'link': 7 is not of type 'Box'.");
  CHECK(evaluate("Box.prototype.link.call({}, null)") ==
        "Uncaught TypeError: Failed to execute 'link': Illegal invocation on #<Object>, which is not of type 'Box'.");
  CHECK(evaluate("Box()") == "Uncaught TypeError: Failed to execute 'Box': this constructor needs the 'new' operator.");
}

TEST_CASE_FIXTURE(BoxRealm, "emoji and lone surrogates survive a trip through C++") {
  CHECK(evaluate(R"(new Box().repeat('\ud83d\ude00', 1))") == "😀");
  CHECK(evaluate(R"(new Box().repeat('\ud83d\ude00', 1).length)") == "2");
  CHECK(evaluate(R"(new Box().repeat('a\udc00', 1) === 'a\udc00')") == "true");
}

TEST_CASE_FIXTURE(BoxRealm, "stray bytes never become a symbol") {
  const js::Value text = js::make_string(realm, "\x81Symbol.iterator\xff");
  REQUIRE(text.is_string());
  CHECK(js::to_string(realm, text) == "\uFFFDSymbol.iterator\uFFFD");
}

TEST_CASE_FIXTURE(BoxRealm, "a lazy global looks like a plain one") {
  CHECK(evaluate("Object.keys(Object.getOwnPropertyDescriptor(this, 'Box')).sort()") ==
        "configurable,enumerable,value,writable");
  CHECK(evaluate("Promise = 5; Promise") == "5");
}

TEST_CASE_FIXTURE(BoxRealm, "a cycle through C++ is collected, unless C++ holds it") {
  run("var kept = new Box(); kept.content = {box: kept, text: 'x' + 1};"
      "(function () { var lost = new Box(); lost.content = function () { return lost } })()");
  js::Value held = js::get(realm, realm.global(), "kept");
  const js::Value text = js::make_string(realm, "held only by C++");
  run("kept = null");
  js::collect_garbage(realm);
  CHECK(Box::alive == 1);
  CHECK(js::to_string(realm, js::get(realm, js::as<Box>(held)->content, "text")) == "x1");
  CHECK(js::to_string(realm, text) == "held only by C++");
  held = {};
  js::collect_garbage(realm);
  CHECK(Box::alive == 0);
}

TEST_CASE_FIXTURE(BoxRealm, "a long chain of cells is marked and freed without recursion") {
  run("var first = new Box();"
      "for (var i = 1, last = first; i < 100000; i++) { last.link(new Box()); last = last.next }");
  js::collect_garbage(realm);
  CHECK(Box::alive == 100000);
  run("first = last = null");
  CHECK(Box::alive == 0);
}

TEST_CASE_FIXTURE(TestRealm, "an exotic cell's indices act as properties") {
  js::define_property(realm, realm.global(), "squares", realm.make<Squares>().value());
  CHECK(evaluate("[squares[2], squares[3], 1 in squares, Object.keys(squares).join('')].join()") == "4,,true,012");
  CHECK(evaluate("squares[1] = 9; squares.own = 5; squares[1] + squares.own") == "6");
}

}  // namespace
}  // namespace taskwheel::testing
