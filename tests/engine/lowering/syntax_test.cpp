#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include "engine/lowering/lowering.h"
#include "engine/lowering/source_text.h"

namespace taskwheel::lowering {
namespace {

/// "LINE:COLUMN MESSAGE", or nothing if the source is valid.
std::string error_in(const std::string& source, Goal goal = Goal::Script) {
  try {
    lower(source, {.goal = goal});
    return "";
  } catch (const SyntaxError& error) {
    const LineAndColumn place = LineIndex(source).locate(error.offset());
    return std::to_string(place.line) + ':' + std::to_string(place.column) + ' ' + error.what();
  }
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

TEST_CASE("a syntax error has its line and column") {
  CHECK(error_in("let a = 1;\n  a +* 2") == "2:6 Unexpected token '*'");
  CHECK(error_in("f(1,\r\n2") == "2:2 Unexpected end of input");
  CHECK(error_in("'😀' x") == "1:6 Unexpected identifier 'x'");
  CHECK(error_in("let a;\n{ var a; }") == "2:7 Identifier 'a' has already been declared");
  CHECK(error_in("x = 'open\n'") == "1:5 Unterminated string");
  CHECK(error_in("function f() { await g(); }") ==
        "1:16 await is only valid in async functions and the top level bodies of modules");
  CHECK(error_in("import a from 'b'") == "1:1 Cannot use import statement outside a module");
}

TEST_CASE("characters from word processors and input methods are named") {
  CHECK(error_in("log(“hi”)") == "1:5 Invalid or unexpected token: the typographic quote “ (U+201C); write \" instead");
  CHECK(error_in("log（1）") ==
        "1:4 Invalid or unexpected token: the full-width character （ (U+FF08); write ( instead");
  CHECK(error_in("a = 1；") ==
        "1:6 Invalid or unexpected token: the full-width character ； (U+FF1B); write ; instead");
  CHECK(error_in("a。b") == "1:2 Invalid or unexpected token: the ideographic full stop 。 (U+3002); write . instead");
  CHECK(error_in("a = \xff") == "1:5 Invalid or unexpected token: the character U+FFFD");
}

TEST_CASE("what is not supported is refused by name") {
  CHECK(error_in("x = 10n") == "1:5 BigInt is not supported");
  CHECK(error_in("x = 0xFFn") == "1:5 BigInt is not supported");
  CHECK(error_in("@tracked class A {}") == "1:1 Decorators are not supported");
  CHECK(error_in("import a from 'a' with { type: 'css' }", Goal::Module) ==
        "1:24 The only import attribute is { type: \"json\" }");
}

TEST_CASE("early errors are found") {
  for (const char* source : {
           "let a, a",
           "const a",
           "let [a]",
           "let let",
           "function f(a) { let a }",
           "try {} catch (e) { let e }",
           "(a, a) => 1",
           "'use strict'; function f(a, a) {}",
           "function f(a = 1) { 'use strict' }",
           "function eval() { 'use strict' }",
           "'use strict'; with (a) {}",
           "'use strict'; 010",
           "'\\01'; 'use strict'",
           "'use strict'; delete a",
           "a ?? b || c",
           "-a ** b",
           "a?.b = 1",
           "new a?.b()",
           "a?.`b`",
           "1++",
           "({ a = 1 })",
           "[{ a = 1 }.b] = c",
           "({ __proto__: 1, __proto__: 2 })",
           "[...a, b] = c",
           "([a]) = b",
           "({ a() {} } = b)",
           "()",
           "(a,)",
           "a + b => c",
           "a\n=> b",
           "() => {} ? 1 : 2",
           "async (await) => 1",
           "function* g(a = yield) {}",
           "function* g() { var yield }",
           "break",
           "a: { continue a }",
           "a: a: ;",
           "return",
           "new.target",
           "super.a",
           "({ a() { super() } })",
           "class A { constructor() {} constructor() {} }",
           "class A { #a; #a }",
           "class A { get #a() {} static set #a(v) {} }",
           "class A { a() { this.#b } }",
           "class A { a = arguments }",
           "class A { static prototype() {} }",
           "class A { #a; b() { delete this.#a } }",
           "({ get a(b) {} })",
           "if (a) class B {}",
           "while (a) function f() {}",
           "for (let a = 1 of b);",
           "for (let a of b) { var a }",
           "for (async of b);",
           "switch (a) { default: default: }",
           "`\\u{`",
           "1__0",
           "0_1",
           "/a/gg",
           "v\\u0061r a",
       }) {
    CAPTURE(source);
    CHECK(error_in(source) != "");
  }
  for (const char* source : {"export { a }", "export let a; export { a }", "import { a } from 'm'; let a", "var await",
                             "function f() {} function f() {}", "{ export let a }", "<!-- a"}) {
    CAPTURE(source);
    CHECK(error_in(source, Goal::Module) != "");
  }
}

TEST_CASE("odd but valid source is accepted") {
  for (const char* source : {
           "",
           "#!/usr/bin/env node\na",
           "\uFEFFvar a",
           "var let, async, of, yield, await, static",
           "let\nin a",
           "for (async.a of b);",
           "a ? .5 : 1",
           "a = b\n++c",
           "do ; while (a) b",
           "a: b: while (c) continue a",
           "if (a) function f() {}",
           "{ function f() {} function f() {} }",
           "try {} catch (e) { var e }",
           "({ __proto__: a, __proto__: b } = c)",
           "[(a), (b.c)] = d",
           "({ get, set, async, await: 1, if() {} })",
           "class A { static; get\n*b() {} static static() {} 'c' = 1; static async *#d() {} }",
           "a = /[/]/ / 2",
           "tag`\\u{`",
           "<!-- a\n--> b",
           "变量 = \\u{61}𠮷",
           "for (var a = 1 in b);",
           "async\nfunction f() {}",
       }) {
    CAPTURE(source);
    CHECK(error_in(source) == "");
  }
}

TEST_CASE("deep nesting is refused instead of overflowing the stack") {
  for (const char* opener : {"(", "[", "{", "!", "a=", "a=>", "a?b:", "new ", "`${", "if(a)", "a**", "({a:", "f(",
                             "function f(){", "class A extends ", "a.b().", "var["}) {
    CAPTURE(opener);
    const std::string prefix =
        std::string_view(opener) == "var[" ? "var" + repeated("[", 100'000) : repeated(opener, 100'000);
    CHECK(error_in(prefix).ends_with("Code is nested more than 1000 levels deep"));
  }
  CHECK(error_in(repeated("[", 900) + repeated("]", 900)) == "");
}

TEST_CASE("long flat source has no limit") {
  for (const char* link : {"a+", "a||", "a??", "a,", "a;", "{let a}"}) {
    CAPTURE(link);
    CHECK(error_in(repeated(link, 50'000) + "a") == "");
  }
}

}  // namespace
}  // namespace taskwheel::lowering
