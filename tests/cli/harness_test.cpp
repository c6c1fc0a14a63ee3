// taskwheel test, on pages written with testharness.js.
#include <doctest/doctest.h>

#include <fstream>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

struct HarnessPage : Workspace {
  /// The report on a page that holds `markup` and runs `script`, whose first line is line 2.
  [[nodiscard]] std::string report(const std::string& script, const std::string& markup = "",
                                   const std::string& options = "--quiet") const {
    write("a.html",
          "<script src=/resources/testharness.js></script><script src=/resources/testharnessreport.js></script>" +
              markup + "<script>\n" + script + "</script>");
    return taskwheel("test . " + options).out;
  }
};

TEST_CASE_FIXTURE(HarnessPage, "each subtest is reported, and a failure names its line") {
  CHECK(report(R"(test(() => {}, 'sync');
promise_test(async () => {
  await null;
  assert_array_equals([1, 'b'], [1, 2], 'order');
}, 'promise');
async_test(t => { setTimeout(t.step_func_done(), 3_600_000) }, 'async');
console.log('hello');
setInterval(() => {}, 1000);)",
               "", "") == R"(ok      a.html > sync
FAILED  a.html > promise
ok      a.html > async

FAIL a.html > promise
    assert_array_equals: order: at index 1, expected [1, 2] but got [1, "b"]
    at a.html:5:3
    The page logged:
      hello

2 passed, 1 failed
)");
}

TEST_CASE_FIXTURE(HarnessPage, "each assertion takes what is right and refuses what is wrong") {
  CHECK(report(R"(
const error = new RangeError, raise = value => () => { throw value };
const dom = new DOMException('', 'NotFoundError');
for (const [name, right, ...wrongs] of [
  ['true', [true], [1]], ['false', [false], [0]], ['equals', [NaN, NaN], [0, -0], [1, '1']],
  ['not_equals', [0, -0], [NaN, NaN]], ['in_array', [1, [1]], [1, ['1']]],
  ['array_equals', [[NaN], [NaN]], [[1], [1, 2]], [[1, 2], [1]], [[,], [undefined]], ['a', ['a']]],
  ['array_approx_equals', [[1], [1.1], 0.2], [[1], [1.3], 0.2]],
  ['object_equals', [{a: [1]}, {a: [1]}], [{a: [1]}, {a: [2]}], [{a: 1}, {}], [{}, {a: undefined}]],
  ['approx_equals', [1, 2, 1], [1, 3, 1], ['1', 1, 1]],
  ['less_than', [1, 2], [2, 2], [null, 2]], ['less_than_equal', [2, 2], [3, 2]],
  ['greater_than', [2, 1], [1, 1]], ['greater_than_equal', [1, 1], [0, 1]],
  ['between_exclusive', [2, 1, 3], [1, 1, 3], [3, 1, 3]], ['between_inclusive', [1, 1, 1], [0, 1, 3], [4, 1, 3]],
  ['regexp_match', ['ab', /b/], ['ab', /c/]], ['class_string', [[], 'Array'], [[], 'Object']],
  ['own_property', [[], 'length'], [[], 'map']], ['not_own_property', [[], 'map'], [[], 'length']],
  ['inherits', [[], 'map'], [[], 'length'], [[], 'x']], ['idl_attribute', [document, 'body'], [document, 'x']],
  ['readonly', [Math, 'PI'], [{a: 1}, 'a']], ['implements', [1], [0]],
  ['throws_js', [RangeError, raise(error)], [Error, raise(error)], [Error, () => {}]],
  ['throws_dom', ['NotFoundError', raise(dom)], ['SyntaxError', raise(dom)], ['RangeError', raise(error)]],
  ['throws_dom', ['NOT_FOUND_ERR', DOMException, raise(dom)], [9, raise(dom)]],
  ['throws_exactly', [error, raise(error)], [error, raise(new RangeError)]],
  ['any', [assert_equals, 1, [2, 1]], [assert_equals, 1, [2, 3]]],
]) test(() => {
  self['assert_' + name](...right);
  for (const wrong of wrongs) {
    let thrown;
    try { self['assert_' + name](...wrong) } catch (e) { thrown = e }
    if (!(thrown instanceof AssertionError)) throw new Error('took ' + format_value(wrong));
  }
}, name + format_value(right));)") == "28 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(HarnessPage, "each script has the verdict that the real harness gave it") {
  std::ifstream verdicts(TASKWHEEL_SOURCE_DIR "/tests/cli/cases/harness_verdicts.txt");
  std::vector<std::string> lines;
  for (std::string line; std::getline(verdicts, line);) {
    if (line.starts_with('#')) continue;
    write(std::to_string(lines.size()) + ".any.js", line.substr(line.find(' ')));
    lines.push_back(line);
  }
  REQUIRE(!lines.empty());
  const std::string out = taskwheel("test .").out;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const auto has = [&](const char* label) {
      return out.find(label + std::to_string(index) + ".any") != std::string::npos;
    };
    const std::string verdict = has("FAILED  ") ? "fail" : has("skipped ") ? "skip" : has("ok      ") ? "pass" : "none";
    CHECK_MESSAGE(lines[index].starts_with(verdict), lines[index]);
  }
}

TEST_CASE_FIXTURE(HarnessPage, "a page that is done before a step has begun fails") {
  const std::string script = "async_test(t => { onkeydown = t.step_func_done() })";
  write("a.steps", "press a\nwait 100");
  CHECK(report(script) == "1 passed, 0 failed\n");
  write("a.steps", "press a\npress b");
  CHECK(report(script).starts_with("FAIL a.html\n    a.steps:2: the run ended before the step 'press b'"));
}

TEST_CASE_FIXTURE(HarnessPage, "promise tests run in turn, after setup and each other's cleanups") {
  CHECK(report(R"(
const log = [], later = text => new Promise(done => setTimeout(() => done(log.push(text)), 10));
promise_setup(() => later('setup'));
promise_test(t => { t.add_cleanup(() => later('cleanup')); return later('first') });
promise_test(t => promise_rejects_js(t, TypeError, Promise.reject(new TypeError)));
promise_test(async t => {
  const target = new EventTarget, watcher = new EventWatcher(t, target, ['a', 'b']);
  setTimeout(() => ['a', 'b'].forEach(type => target.dispatchEvent(new Event(type))));
  log.push((await watcher.wait_for(['a', 'b'])).type);
  later('polled');
  await t.step_wait(() => log.length == 5);
  assert_equals(log.join(), 'setup,first,cleanup,b,polled');
});)") == "3 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(HarnessPage, "a test that cannot have checked anything fails") {
  CHECK(report(R"(test(async () => {}, 'a');
promise_test(() => {}, 'b');
promise_test(t => promise_rejects_exactly(t, 1, Promise.resolve()), 'c');
promise_test(() => new Promise(() => {}), 'd');
promise_test(async () => {}, 'e');)") == R"(FAIL a.html > a
    a test that awaits must be a promise_test
    at a.html:2:1

FAIL a.html > b
    a promise_test must return a promise

FAIL a.html > c
    promise_rejects_exactly: expected 1 but there was no exception

FAIL a.html > d
    never finished: the page had nothing left to do

FAIL a.html > e
    never ran: the page had nothing left to do

0 passed, 5 failed
)");
}

TEST_CASE_FIXTURE(HarnessPage, "what goes wrong outside the subtests fails the page") {
  CHECK(report("").starts_with("FAIL a.html\n    the page ran no subtests\n"));
  CHECK(report("test(() => {}); Promise.reject(new Error('lost'))")
            .starts_with("FAIL a.html\n    Uncaught (in promise) Error: lost\n"));
  CHECK(report("test(() => {}); null.x").ends_with("1 passed, 1 failed\n"));
  CHECK(report("setup({allow_uncaught_exception: true}); test(() => {}); null.x") == "1 passed, 0 failed\n");
  CHECK(report("setup({explicit_done: true}); test(() => {})")
            .starts_with("FAIL a.html\n    the page never called done()"));
  CHECK(report("test(t => t.add_cleanup(() => null.x), 'a')")
            .starts_with("FAIL a.html\n    a cleanup of \"a\" failed: "));
  write("a.errors", "TypeError");
  CHECK(report("test(() => {}); null.x").starts_with("FAIL a.html\n    a.errors is for a recorded case"));
}

TEST_CASE_FIXTURE(HarnessPage, "a page that runs away keeps the results that it had") {
  const std::string out = report("test(() => {}, 'a'); test(() => { for (;;); }, 'b')", "", "--max-cpu 0.5");
  CHECK(out.starts_with("ok      a.html > a\nFAILED  a.html > b\nFAILED  a.html\n"));
  CHECK(out.find("never finished: the run was cut short") != std::string::npos);
  CHECK(out.find("This code was still running") != std::string::npos);
}

TEST_CASE_FIXTURE(HarnessPage, "a page can be one test, or collect a worker's") {
  CHECK(report("setup({single_test: true}); setTimeout(done, 5)", "<title>whole</title>", "")
            .starts_with("ok      a.html > whole\n"));
  write("w.js", "importScripts('/resources/testharness.js'); test(() => {}, 'x'); test(assert_unreached, 'y'); done()");
  CHECK(report("fetch_tests_from_worker(new Worker('w.js'))", "", "")
            .starts_with("ok      a.html > x\nFAILED  a.html > y\n"));
}

TEST_CASE_FIXTURE(HarnessPage, "a script named .any.js gets a page, with its META lines") {
  write("support/one.js", "const one = 1");
  write("b.any.js", "// META: title=A <b>\r\n// META: script=support/one.js\r\ntest(() => assert_equals(one, 1))");
  CHECK(taskwheel("test .").out == "ok      b.any.js > A <b>\n\n1 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(HarnessPage, "the root's own testharness.js is used, through its callbacks") {
  write("resources/testharness.js", R"(
var setup = () => {}, add_test_state_callback = setup, add_result_callback = setup;
var add_completion_callback = tell => setTimeout(tell, 1, [{name: 'theirs', status: 0}], {status: 0});)");
  write("resources/testharnessreport.js", "throw 'for another runner'");
  CHECK(report("", "", "") == "ok      a.html > theirs\n\n1 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(HarnessPage, "a test can await real input") {
  CHECK(report(R"(
promise_test(async () => {
  const log = [];
  for (const name of 'ab') go.addEventListener('click', e => {
    log.push(name + e.isTrusted);
    queueMicrotask(() => log.push('micro'));
  });
  await taskwheel.click('#go');
  assert_equals(log.join(), 'atrue,micro,btrue,micro');
});
promise_test(async () => {
  taskwheel.click(field);
  taskwheel.type('a 中x');
  await taskwheel.press('Backspace');
  assert_equals(field.value, 'a 中');
});
promise_test(async () => {
  await test_driver.send_keys(field, '\uE009a\uE000new\uE004');
  assert_equals(field.value, 'new');
  assert_equals(document.activeElement, go);
  await test_driver.click(field);
  assert_equals(document.activeElement, field);
});)",
               "<script src=/resources/testdriver.js></script><input id=field><button id=go>go</button>") ==
        "3 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(HarnessPage, "input that cannot be sent rejects, and later input still works") {
  CHECK(report(R"(promise_test(() => taskwheel.click('#gone'), 'a');
promise_test(async t => {
  await promise_rejects_js(t, Error, taskwheel.click(document.createElement('p')));
  for (const wrong of [taskwheel.click(null), taskwheel.press('Entr'), taskwheel.wait(-1)])
    await promise_rejects_js(t, TypeError, wrong);
  await taskwheel.press(' ');
});)") ==
        "FAIL a.html > a\n    Error: taskwheel.click: '#gone' matches no element\n    at a.html:2:30\n\n1 passed, 1 "
        "failed\n");
}

TEST_CASE_FIXTURE(HarnessPage, "a test can advance the clock, and wait for idle") {
  write("w.js", "setTimeout(() => postMessage('worker'), 5000)");
  CHECK(report(R"(
promise_test(async () => {
  let ticks = 0;
  const tick = () => { Date.now(); if (++ticks < 3) setTimeout(tick, 100) };
  setTimeout(tick, 100);
  await taskwheel.wait(299);
  assert_equals(ticks, 2);
  await taskwheel.wait(1);
  assert_equals(ticks, 3);
});
promise_test(async () => {
  const log = [];
  new Worker('w.js').onmessage = e => requestAnimationFrame(() => requestIdleCallback(() => log.push(e.data)));
  setTimeout(() => fetch('w.js').then(() => log.push('fetched')), 1000);
  await taskwheel.idle();
  assert_equals(log.join(), 'fetched,worker');
  await taskwheel.idle();
});)") == "2 passed, 0 failed\n");
}

}  // namespace
}  // namespace taskwheel::testing
