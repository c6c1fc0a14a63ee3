#include "engine/js/builtins/array.h"

#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {

TEST_CASE("sort is stable, and puts undefined and then holes last") {
  CHECK(evaluate(R"(
    const items = Array.from({length: 50}, (_, index) => ({key: index % 3, index}));
    items.sort((a, b) => a.key - b.key).every((item, at) => at == 0 || items[at - 1].key < item.key || items[at - 1].index < item.index)
  )") == "true");
  CHECK(evaluate("const a = [10, , undefined, 9, 1].sort(); [a.join(), 3 in a, 4 in a].join(' ')") ==
        "1,10,9,, true false");
  CHECK(evaluate("['\\uffff', '😀'].sort()[0].length") == "2");
}

TEST_CASE("sort keeps every element under an inconsistent or throwing order") {
  CHECK(evaluate("new Set(Array.from(Array(500).keys()).sort(() => Math.random() - 0.5)).size") == "500");
  CHECK(evaluate("const a = [3, 2, 1]; try { a.sort(() => { throw 1; }); } catch {} a") == "3,2,1");
}

TEST_CASE("array methods make their results with the species constructor") {
  CHECK(evaluate("class A extends Array {} const a = A.of(1, 2); [a.map(x => x), a.slice(), a.concat(), "
                 "a.flat()].every(r => r instanceof A)") == "true");
  CHECK(evaluate("class A extends Array {} A.of(1).toSorted() instanceof A") == "false");
}

TEST_CASE("a long array serves as a queue, whatever else it has") {
  for (const std::string twist : {"", "delete list[5]", "list.name = 1", "list.length = 900",
                                  "delete list[5]; Object.prototype[5] = 'inherited'"}) {
    CAPTURE(twist);
    CHECK(evaluate(R"(
      function drain(list) {
        const {push, shift, splice} = Array.prototype, seen = [];
        for (let i = 0; i < 200; i++) push.call(list, {i});
        )" + twist +
                   R"(;
        for (let i = 0; i < 500; i++) {
          seen.push(i % 50 ? shift.call(list) : splice.call(list, 0, 3), list.length, 4 in list);
          if (i % 4) push.call(list, {i});
        }
        return JSON.stringify([seen, Array.from(list)]);
      }
      drain([]) == drain({length: 0})
    )") == "true");
  }
}

TEST_CASE("splicing an array gives what splicing a plain object does") {
  CHECK(evaluate(R"(
    const same = [];
    for (const source of [[1, 2, 3, 4, 5], [1, , 3, , 5]])
      for (let start = 0; start <= 5; ++start) for (let removed = 0; removed < 4; ++removed) for (const items of [[], [7], [7, 8, 9]]) {
        const array = source.slice(), object = {...source, length: 5};
        array.splice(start, removed, ...items);
        Array.prototype.splice.call(object, start, removed, ...items);
        same.push(JSON.stringify({...array, length: array.length}) == JSON.stringify(object));
      }
    same.length + ' ' + same.every(Boolean)
  )") == "144 true");
}

TEST_CASE("array methods reach past 32 bits, and respect a frozen array") {
  CHECK(evaluate("const o = {length: 2 ** 32}; [].push.call(o, 'x') + o[2 ** 32]") == "4294967297x");
  CHECK(evaluate("Object.freeze([]).pop()").starts_with("Uncaught TypeError"));
}

TEST_CASE("the newer array methods") {
  CHECK(evaluate(
            "[[1, 2, 3].at(-1), [NaN].includes(NaN), [1, 2, 3].findLast(x => x < 3), [1, [2, [3]]].flat(9).length]") ==
        "3,true,2,3");
  CHECK(evaluate("[[1, 2, 3].with(-1, 9), [1, 2, 3].toSpliced(1, 1, 7, 8), [1, 2, 3].copyWithin(1, 0)].join(' ')") ==
        "1,2,9 1,7,8,3 1,1,2");
  CHECK(evaluate("Array.from('a😀', (c, i) => i + c)") == "0a,1😀");
}

TEST_CASE("an array that contains itself joins, and does not overflow when flattened") {
  CHECK(evaluate("const a = [1]; a.push(a); a.join('-')") == "1-");
  CHECK(evaluate("const a = []; a.push(a); a.flat(Infinity)").starts_with("Uncaught RangeError"));
}

TEST_CASE("another interface can borrow the array iterator") {
  TestRealm test;
  js::ObjectBuilder list(test.realm, js::make_object(test.realm));
  js::define_value_iterator(list);
  js::set(test.realm, test.realm.global(), "list", list.object());
  CHECK(test.evaluate(
            "Object.assign(list, {0: 'a', length: 1}); [...list, ...list.entries(), list.values === [].values]") ==
        "a,0,a,true");
}

TEST_CASE("typed arrays share the array methods") {
  CHECK(evaluate("new Float64Array([10, NaN, 9, -1]).sort()") == "-1,9,10,NaN");
  CHECK(evaluate("const a = Uint8Array.from(new Set([1, 2, 200])).map(x => x * 2).filter(x => x > 2); "
                 "a.constructor.name + a") == "Uint8Array4,144");
  CHECK(evaluate("const a = new Uint8Array(1); a[5] = 1; a[-1] = 1; Object.keys(a)") == "0");
  CHECK(evaluate("Uint8Array.prototype.map.call([], x => x)").starts_with("Uncaught TypeError"));
}

TEST_CASE("views share their buffer") {
  CHECK(evaluate("const a = new Uint8Array(4); new DataView(a.buffer, 1).setUint16(0, 0x102); a.subarray(1, 3)") ==
        "1,2");
  CHECK(evaluate("const a = Uint8Array.of(1, 2, 0, 0); new Uint16Array(a.buffer).set(a.subarray(0, 2)); new "
                 "Uint16Array(a.buffer)") == "1,2");
  CHECK(evaluate("new Uint32Array(new ArrayBuffer(8), 4, 2)").starts_with("Uncaught RangeError"));
  CHECK(evaluate("new DataView(new ArrayBuffer(2)).getUint32(0)").starts_with("Uncaught RangeError"));
}

TEST_CASE("detaching a buffer empties its views") {
  CHECK(evaluate("const a = Uint8Array.of(7), b = a.buffer.transfer(); a[0] = 1; [a.length, a[0], a.buffer.detached, "
                 "new Uint8Array(b)]") == "0,,true,7");
  CHECK(evaluate("const a = new Uint8Array(8); a.set([1], {valueOf() { a.buffer.transfer(); return 4; }})")
            .starts_with("Uncaught TypeError"));
}

}  // namespace taskwheel::testing
