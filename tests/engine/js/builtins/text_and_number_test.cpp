#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {

TEST_CASE("a capital sigma that ends a word becomes a final sigma") {
  CHECK(evaluate(R"('A\u180eΣ AΣ\u180eB 𝒢Σ AΣ𝒢 A.Σ Σ'.toLowerCase())") == "a\u180eς aσ\u180eb 𝒢ς aσ𝒢 a.ς σ");
}

TEST_CASE("the newer string methods count code units") {
  CHECK(
      evaluate("['5'.padStart(4, 'éa'), '😀'.padEnd(3, '.'), 'é😀'.at(-1).length, ' \\u3000a '.trimStart()].join('|')") ==
      "éaé5|😀.|1|a ");
  CHECK(evaluate("['é😀b'.startsWith('b', 3), 'é😀b'.endsWith('\\ud83d', 2), [...'a😀\\ud800'].length]") == "true,true,3");
  CHECK(evaluate("'a'.padEnd(2 ** 40)") == "Uncaught RangeError: Invalid string length");
}

TEST_CASE("Unicode in strings") {
  CHECK(
      evaluate(
          "['e\\u0301'.normalize(), 'ﬁ'.normalize('NFKC'), 'ß𐐨'.toUpperCase(), '\\ud800é'.normalize('NFD').length]") ==
      "é,fi,SS𐐀,3");
  CHECK(evaluate("['a\\ud800'.isWellFormed(), 'a\\ud800'.toWellFormed()]") == "false,a\uFFFD");
}

TEST_CASE("localeCompare orders by letter, then accent, then case") {
  CHECK(evaluate("['f', 'É', 'B', 'é', 'e', 'a', '1', '_'].sort((a, b) => a.localeCompare(b))") == "_,1,a,B,e,é,É,f");
  CHECK(
      evaluate(
          "['a10'.localeCompare('a2', 'en', {numeric: true}), 'a'.localeCompare('Á', 'en', {sensitivity: 'base'})]") ==
      "1,0");
}

TEST_CASE("digits are exact, and a tie rounds away from zero") {
  CHECK(evaluate("[2.5.toFixed(), 1.005.toFixed(2), (-0.001).toFixed(1), 99.9.toPrecision(2), 0.1.toFixed(22), "
                 "1234.5.toExponential()]") == "3,1.00,-0.0,1.0e+2,0.1000000000000000055511,1.2345e+3");
  CHECK(evaluate("[1e21, 1e20, 1e-7, 0.1 + 0.2, 5e-324]") ==
        "1e+21,100000000000000000000,1e-7,0.30000000000000004,5e-324");
  CHECK(evaluate("[Math.round(0.49999999999999994), 1 / Math.round(-0.5), Math.round(2 ** 52 + 1)]") ==
        "0,-Infinity,4503599627370497");
}

TEST_CASE("text is read as the nearest number, and a tie as the even one") {
  CHECK(
      evaluate("[Number('9007199254740993'), Number('-0x1'), parseInt('-0x1'), parseInt('12e3'), parseFloat('1e+')]") ==
      "9007199254740992,NaN,-1,12,1");
}

TEST_CASE("only a decimal number has a fraction") {
  CHECK(evaluate("[Number('0x1.8'), Number('0b1.1'), parseInt('0x1.8'), Number('1.5')]") == "NaN,NaN,1,1.5");
}

TEST_CASE("toLocaleString is en-US, and names an option that it lacks") {
  CHECK(evaluate("[1234567.8912.toLocaleString(), 5..toLocaleString('en', {minimumFractionDigits: 2})].join(' ')") ==
        "1,234,567.891 5.00");
  CHECK(evaluate("5..toLocaleString('en', {style: 'percent'})").find(R"(the option "style" needs Intl)") !=
        std::string::npos);
}

TEST_CASE("JSON") {
  CHECK(evaluate("JSON.stringify({a: '😀\\ud800', b: 1}, ['a', 'a'])") == R"({"a":"😀\ud800"})");
  CHECK(
      evaluate("JSON.stringify(JSON.parse('{\"a\":[1],\"b\":2}', (k, v) => v === 2 ? undefined : v === 1 ? k : v))") ==
      R"({"a":["0"]})");
}

TEST_CASE("dates print as in a browser in UTC") {
  CHECK(evaluate("new Date(1e12)") == "Sun Sep 09 2001 01:46:40 GMT+0000 (Coordinated Universal Time)");
  CHECK(evaluate("new Date(1e12).toUTCString()") == "Sun, 09 Sep 2001 01:46:40 GMT");
  CHECK(evaluate("new Date(0).toLocaleString()") == "1/1/1970, 12:00:00 AM");
  CHECK(evaluate("[new Date(NaN), +new Date(new Date(123)), Date.UTC(1970)]") == "Invalid Date,123,0");
}

TEST_CASE("dates are read in the forms that browsers accept") {
  for (const std::string text :
       {"2024-03-05T15:30+01:00", "2024-03-05 14:30:00", "2024/3/5 14:30", "3/5/24 2:30 pm", "March 5, 2024 14:30",
        "Tue, 05 Mar 2024 09:30:00 EST", "Tue Mar 05 2024 15:30:00 GMT+0100 (CET)"}) {
    CHECK(evaluate("new Date('" + text + "').toISOString()") == "2024-03-05T14:30:00.000Z");
  }
  CHECK(evaluate("['2024-13-45', 'soon', '', '2024-03-05T25:00'].map(Date.parse)") == "NaN,NaN,NaN,NaN");
}

}  // namespace taskwheel::testing
