#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {

TEST_CASE("a string built by appending is the same string as one made at once") {
  CHECK(evaluate(R"(
    const pieces = [], keys = {};
    let text = '', faults = 0;
    for (let i = 0; text.length < 20000; i++) {
      const piece = ['', 'é', '\ud83d', '\ude00', '\0'][i % 50] ?? 'x'.repeat(i % 23);
      pieces.push(piece);
      text = i % 2 ? text + piece : `${text}${piece}`;
      keys[text] = i;
      const whole = pieces.join('');
      if (whole !== text || keys[whole] !== i || text.length != pieces.reduce((sum, each) => sum + each.length, 0)) faults++;
    }
    faults
  )") == "0");
}

TEST_CASE("appending changes no other string") {
  CHECK(evaluate(R"(
    const base = 'x'.repeat(600) + '-', a = base + 'a', b = base + 'b', again = base + 'a', longer = again + 'c';
    [base, a, b, again, longer, a + 'd'].map((text) => text.slice(599))
  )") == "x-,x-a,x-b,x-a,x-ac,x-ad");
}

TEST_CASE("a string that has been appended to is parsed only to its own end") {
  CHECK(evaluate(R"(
    const kept = [];
    const extended = (text) => { text += '1'; kept.push(text + '2'); return text; };
    [JSON.parse(extended(' '.repeat(600))), Number(extended('0'.repeat(600))), parseInt(extended('0'.repeat(600)), 7)]
  )") == "1,1,1");
}

}  // namespace taskwheel::testing
