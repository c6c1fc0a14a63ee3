#include <doctest/doctest.h>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

std::string json_of(const std::string& expression) { return evaluate("JSON.stringify(" + expression + ")"); }

}  // namespace

TEST_CASE("regular expression flags") {
  CHECK(json_of(R"([/^b$/m, /a.b/s, /a.b/, /b/y, /A/i].map(r => r.test('a\nb')))") == "[true,true,false,false,true]");
  CHECK(json_of("/(?<x>b)/d.exec('ab').indices.groups.x") == "[1,2]");
  CHECK(evaluate("new RegExp('/\\n', 'yg')") == R"(/\/\n/gy)");
}

TEST_CASE("Unicode mode matches code points, and positions stay in code units") {
  CHECK(json_of(R"([/^.$/u, /^.$/, /\ud83d/u, /\ud83d/, /\p{Emoji}/u].map(r => r.test('😀')))") ==
        "[true,false,false,true,true]");
  CHECK(json_of(R"([...'😀中\ud800'.matchAll(/\p{Script=Han}|\ud800/gu)].map(m => m.index))") == "[2,3]");
}

TEST_CASE("classes and case are JavaScript's, not PCRE2's") {
  CHECK(
      json_of(
          R"([/\s/.test('\ufeff'), /\w/.test('é'), /é/i.test('É'), /k/i.test('\u212a'), /k/iu.test('\u212a'), /a$/.test('a\n')])") ==
      "[true,false,true,false,true,false]");
  CHECK(json_of(
            R"([/[^]/.test('\n'), /[]/.test('a'), /\A\8{/.test('A8{'), /[[:alpha:]]/.test('b'), /é\b/i.test('é')])") ==
        "[true,false,true,false,false]");
}

TEST_CASE("each round of a repetition starts with no captures, and an optional one is never empty") {
  CHECK(json_of("/(?:(a)|(b))+/.exec('ab')") == R"(["ab",null,"b"])");
  CHECK(json_of("/(a*)*/.exec('b')") == R"(["",null])");
  CHECK(json_of("/(.*?)+/.exec('ab')") == R"(["ab","b"])");
}

TEST_CASE("a lookbehind may have any length, and matches backwards") {
  CHECK(json_of(R"(/(?<=(\d+)(\d+))$/.exec('1053'))") == R"(["","1","053"])");
  CHECK(json_of(R"('$10 20 $3'.match(/(?<!\$\d*)\d+/g))") == R"(["20"])");
  CHECK(evaluate("'ab,'.repeat(100).match(/(?:(?<=(?:a|b)+),|x)+/g).length") == "100");
}

TEST_CASE("what cannot be run is refused by name") {
  CHECK(evaluate("new RegExp('(')") == "Uncaught SyntaxError: Invalid regular expression: /(/: Unterminated group");
  CHECK(evaluate("new RegExp('a', 'v')").ends_with("The v flag is not supported"));
  CHECK(evaluate("new RegExp('(?i:a)')").ends_with("Modifiers such as (?i:a) are not supported"));
  CHECK(evaluate("new RegExp('(?<a>b)|(?<a>c)')").ends_with("Duplicate capture group names are not supported"));
  CHECK(evaluate(R"(/\p{scx=Common}/u)").ends_with("The property scx=Common is unknown or not supported"));
  CHECK(evaluate(R"(/\p{CWKCF}/u)").ends_with("The property CWKCF is unknown or not supported"));
  CHECK(evaluate("new RegExp('('.repeat(100000))").ends_with("Groups are nested too deeply"));
}

TEST_CASE("endless backtracking stops the run, and long honest matches do not") {
  // PCRE2 runs the first, and our own matcher the second.
  for (const std::string pattern : {"/^(a+)+$/", "/^(a*)*$/"}) {
    TestRealm endless;
    endless.loop.meter().set_limits({.cpu_seconds = 0.05});
    CHECK(endless.evaluate("try { " + pattern + ".test('a'.repeat(50) + '!') } catch { 'caught' }") == "");
    CHECK(endless.loop.meter().runaway().value_or(loop::Runaway()).kind == loop::Runaway::Kind::RegExp);
  }
  CHECK(evaluate("/^(a+)+$/.test('a'.repeat(22) + '!')") == "false");
  CHECK(evaluate("/^(?:a|b)*$/.test('ab'.repeat(200000))") == "true");
  CHECK(evaluate("/^(?:a|b?)*$/.test('ab'.repeat(200000))") == "true");
}

TEST_CASE("large counts take memory only as the match needs it") {
  CHECK(evaluate("/(((ab){500}){500}){500}/.test('abab')") == "false");
  CHECK(evaluate("/(?:){2000000000}/.test('')").ends_with("It backtracks too much (memory limit exceeded)"));
}

TEST_CASE("replacing") {
  CHECK(evaluate(R"('a-b'.replace(/(?<x>-)/, "[$1$<x>$&$`$'$$$2]"))") == "a[---ab$$2]b");
  CHECK(evaluate("'é1é22'.replace(/\\d+/g, (digits, at) => at)") == "é1é3");
  CHECK(evaluate("'aé'.replaceAll('', '-') + 'a.a'.replaceAll('.', '$&$&')") == "-a-é-a..a");
}

TEST_CASE("splitting") {
  CHECK(json_of("['a1b2'.split(/(\\d)/), 'ab'.split(/x*/), ''.split(/x*/), 'é,b,'.split(',', 2)]") ==
        R"([["a","1","b","2",""],["a","b"],[],["é","b"]])");
}

TEST_CASE("string methods defer to a pattern's own methods") {
  CHECK(evaluate("'a'.split({[Symbol.split]: text => text + '!'})") == "a!");
  CHECK(run("class R extends RegExp { exec(s) { log(this.lastIndex); return super.exec(s); } } log('a,b'.split(new "
            "R(',')))") == "0 | 1 | 2 | a,b");
}

TEST_CASE("the last match is on the constructor") {
  CHECK(evaluate("/(b)/.test('abc'); [RegExp.$1, RegExp.$2, RegExp.leftContext]") == "b,,a");
}

}  // namespace taskwheel::testing
