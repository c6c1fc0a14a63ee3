#include "engine/js/builtins/structured_clone.h"

#include <doctest/doctest.h>

#include "engine/js/errors.h"
#include "engine/js/language/script.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

/// Runs `sending`, which sets `value` and perhaps `moved`, and then `receiving` on the copy in another realm.
std::string clone_between(TestRealm& sender, const std::string& sending, const std::string& receiving) {
  std::optional<js::SerializedValue> message;
  std::string failure = sender.run(sending);
  sender.realm.run_script([&] {
    const js::Value moved = js::get(sender.realm, sender.realm.global(), "moved");
    message.emplace(sender.realm, js::get(sender.realm, sender.realm.global(), "value"),
                    moved.is_object() ? std::vector{moved} : std::vector<js::Value>(), &js::throw_type_error);
  });
  if (!message) return failure + sender.run("");
  TestRealm receiver;
  js::set(receiver.realm, receiver.realm.global(), "value", message->deserialize(receiver.realm).value);
  return receiver.evaluate(receiving);
}

std::string clone(const std::string& sending, const std::string& receiving = "") {
  TestRealm sender;
  return clone_between(sender, sending, receiving);
}

struct Baton final : js::Cell, js::Transferable {
  static constexpr js::Interface kInterface{"Baton"};

  [[nodiscard]] bool is_detached() const override { return is_passed; }
  js::Reviver transfer() override {
    is_passed = true;
    return [](js::Realm& realm) { return js::make_string(realm, "baton"); };
  }

  bool is_passed = false;
};

}  // namespace

TEST_CASE("a clone keeps cycles and sharing") {
  CHECK(clone("value = {}; value.self = value; value.map = new Map([[value, new Set([value])]])",
              "value.self === value && value.map.get(value).has(value)") == "true");
  CHECK(clone("const b = new ArrayBuffer(4); value = [new Uint16Array(b, 2), new DataView(b)]",
              "[value[0].buffer === value[1].buffer, value[0].byteOffset]") == "true,2");
}

TEST_CASE("a clone keeps built-in types, and drops classes and getters") {
  CHECK(clone("value = [new Date(5), /a/g, Object('\\ud800'), new RangeError('m', {cause: 1}), [, 1]]",
              "[+value[0], value[1], value[2].charCodeAt(0), value[3], value[3].cause, 0 in value[4]]") ==
        "5,/a/g,55296,RangeError: m,1,false");
  CHECK(clone("value = Object.defineProperty(new class A {}, 'a', {get: () => 1, enumerable: true})",
              "[value.constructor.name, Object.getOwnPropertyDescriptor(value, 'a').value]") == "Object,1");
}

TEST_CASE("what cannot be cloned is refused") {
  for (const std::string value : {"() => {}", "Symbol()", "new WeakMap()", "Promise.resolve()", "new Proxy({}, {})"}) {
    CHECK(clone("value = [" + value + "]").ends_with("could not be cloned."));
  }
  CHECK(clone("value = []; for (let n = 0; n < 100000; ++n) value = [value]").starts_with("Uncaught RangeError"));
}

TEST_CASE("a buffer is transferred only if the whole value can be cloned") {
  TestRealm sender;
  CHECK(
      clone_between(sender, "moved = Uint8Array.of(7).buffer; value = [moved, Symbol()]", "").starts_with("Uncaught"));
  CHECK(clone_between(sender, "value = new Uint8Array(moved)", "value") == "7");
  CHECK(sender.evaluate("moved.byteLength + ' ' + value.length") == "0 0");
}

TEST_CASE("a platform object is transferred once") {
  TestRealm sender;
  js::set(sender.realm, sender.realm.global(), "moved", sender.realm.make<Baton>().value());
  CHECK(clone_between(sender, "value = [moved]", "value") == "baton");
  CHECK(clone_between(sender, "", "").ends_with("is already detached."));
}

}  // namespace taskwheel::testing
