#include "engine/web/console.h"

#include <doctest/doctest.h>

#include "engine/js/bindings.h"
#include "engine/web/structured_clone.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

/// A line for each message, with "! " before a warning and "!! " before an error.
std::string console_output(const std::string& script) {
  std::string output;
  TestRealm test;
  web::install_console(test.realm, [&](web::LogLevel level, std::string_view message) {
    output.append(level == web::LogLevel::Log       ? ""
                  : level == web::LogLevel::Warning ? "! "
                                                    : "!! ")
        .append(message) += '\n';
  });
  js::ObjectBuilder(test.realm, test.realm.global()).function<&web::structured_clone>("structuredClone");
  CHECK(test.run(script).empty());
  return output;
}

}  // namespace

TEST_CASE("the console prints strings bare and other values inspected") {
  CHECK(console_output("console.log('a', -0, ['a'], '\\ud800'); console.log()") == "a -0 [ 'a' ] \uFFFD\n\n");
}

TEST_CASE("each console method has its level") {
  CHECK(console_output("for (const name of ['info', 'debug', 'warn', 'error']) console[name](name)") ==
        "info\ndebug\n! warn\n!! error\n");
  CHECK(console_output("console.assert(1, 'no'); console.assert(0, '%s!', 'yes')") == "!! Assertion failed: yes!\n");
  CHECK(console_output("function f() { console.trace('here'); }\nf()")
            .starts_with("!! Trace: here\n    at f (test.js:1:"));
}

TEST_CASE("format specifiers take arguments in turn") {
  CHECK(console_output("console.log('%s|%d|%f|%O|%c|%%|%z', '%s', 4.7, '1.5x', [1], 'color: red', 'rest')") ==
        "%s|4|1.5|[ 1 ]||%|%z rest\n");
  CHECK(console_output("console.log('%s %s %', 1); console.log('100%%'); console.log('%s', {toString: () => 'own'})") ==
        "1 %s %\n100%%\nown\n");
}

TEST_CASE("a group indents every line") {
  CHECK(console_output(
            "console.group('g'); console.log('a\\nb'); console.groupEnd(); console.groupEnd(); console.log('c')") ==
        "g\n  a\n  b\nc\n");
}

TEST_CASE("counts are kept by label") {
  CHECK(console_output(
            "console.count(); console.count(); console.countReset(); console.count(); console.countReset('x')") ==
        "default: 1\ndefault: 2\ndefault: 1\n! Count for 'x' does not exist\n");
}

TEST_CASE("console timers read the page's clock") {
  const std::string output = console_output(
      "console.time('t'); for (const end = Date.now() + 5000; Date.now() < end;); console.timeEnd('t'); "
      "console.timeEnd('t')");
  CHECK(std::stod(output.substr(output.find(' '))) >= 4999);
  CHECK(output.ends_with("ms\n! Timer 't' does not exist\n"));
}

TEST_CASE("dir takes a depth") {
  CHECK(console_output("console.dir({a: {b: 1}}, {depth: 0}); console.dir('s')") == "{ a: [Object] }\n's'\n");
}

TEST_CASE("a table aligns wide characters") {
  CHECK(console_output("console.table([5, {a: '中'}])") ==
        "┌─────────┬──────┬────────┐\n"
        "│ (index) │ a    │ Values │\n"
        "├─────────┼──────┼────────┤\n"
        "│ 0       │      │ 5      │\n"
        "│ 1       │ '中' │        │\n"
        "└─────────┴──────┴────────┘\n");
}

TEST_CASE("structuredClone throws a DOMException, which can itself be cloned") {
  CHECK(console_output("try { structuredClone(Symbol()); } catch (e) { console.log(structuredClone(e).name); }") ==
        "DataCloneError\n");
}

}  // namespace taskwheel::testing
