// taskwheel test, on cases with recordings.
#include <doctest/doctest.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <regex>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

struct Cases : Workspace {
  void add(const std::string& stem, const std::string& script, const std::string& expected) const {
    write(stem + ".js", script);
    write(stem + ".expected", expected);
  }
  void add_passing(std::initializer_list<const char*> stems) const {
    for (const char* stem : stems) add(stem, "console.log('a')", "a\n");
  }
  void check_refused(const std::string& arguments, const std::string& message) const {
    const Outcome outcome = taskwheel("test " + arguments);
    CHECK(outcome.err == "taskwheel: " + message + "\n");
    CHECK(outcome.status == 2);
  }
};

TEST_CASE_FIXTURE(Cases, "cases are found in folders, once each, and reported in order") {
  add_passing({"t/b", "t/a", "t/deep/中 文", "t/node_modules/x", "t/.hidden/x"});
  write("t/page.html", "<button>b</button><script src=page.js></script>");
  write("t/page.js", "document.querySelector('button').onclick = e => console.log(e.isTrusted)");
  write("t/page.steps", "click button\n");
  write("t/page.expected", "true\n");
  write("t/support/helper.js", "");
  const Outcome outcome = taskwheel("test t ./t/b.js t/a.expected");
  CHECK(outcome.out ==
        "ok      t/a.js\nok      t/b.js\nok      t/deep/中 文.js\nok      t/page.html\n\n4 passed, 0 failed\n");
  CHECK(outcome.err == "");
  CHECK(outcome.status == 0);
}

TEST_CASE_FIXTURE(Cases, "each case has a fresh realm") {
  for (const char* stem : {"a", "b"})
    add(stem, "console.log(typeof mark, localStorage.length, Date.now()); mark = localStorage.x = 1; setTimeout('', 9)",
        "undefined 0 1735689600000\n");
  CHECK(taskwheel("test . --jobs 1 --quiet").out == "2 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(Cases, "a failure shows the diff, and the task and source behind the first line that differs") {
  add("a",
      "console.log('one\\ntwo');\nsetTimeout(() => {\n  queueMicrotask(() => console.log('micro'));\n}, "
      "5);\nsetTimeout(() => console.log('timer'), 9);\nnull.x",
      "one\ntwo\ntimer\nmicro\n");
  const Outcome outcome = taskwheel("test .");
  CHECK(outcome.out == R"(FAILED  a.js

FAIL a.js
    the output differs from a.expected at line 3
    a.js:6:6: Uncaught TypeError: Cannot read properties of null (reading 'x')
    If the case expects that, put a part of the line above in a.errors.
    --- expected
    +++ actual
    @@ -1,4 +1,4 @@
     one
     two
    -timer
     micro
    +timer
    Line 3 was logged
      at a.js:3: queueMicrotask(() => console.log('micro'));
      in Microtask 1 (queueMicrotask at a.js:3), at 5 ms
      after Task 2 (timer; setTimeout at a.js:2)
    The expected line came later, as line 4,
      at a.js:5: setTimeout(() => console.log('timer'), 9);
      in Task 3 (timer; setTimeout at a.js:5), at 9 ms
    Errors and warnings:
      a.js:6:6: Uncaught TypeError: Cannot read properties of null (reading 'x')
      null.x
           ^
          at a.js:6:6

0 passed, 1 failed
)");
  CHECK(outcome.status == 1);
}

TEST_CASE_FIXTURE(Cases, "output that ends early is traced to its last line") {
  write("a.html", "<button>b</button><script>\naddEventListener('click', () => console.log('a'))</script>");
  write("a.steps", "click button");
  write("a.expected", "a\nb\n");
  CHECK(taskwheel("test .").out.ends_with(R"(    Line 1, the last, was logged
      at a.html:2: addEventListener('click', () => console.log('a'))
      in Task 2 (user input), at 3 ms
      by the click listener on window

0 passed, 1 failed
)"));
}

TEST_CASE_FIXTURE(Cases, "a first-line comment names the host, and --host serves the other scripts") {
  const std::string script = "console.log(typeof process == 'object' ? process.version.startsWith('v10.') : 'browser')";
  add("a", "\xEF\xBB\xBF//Host: Node10\r\n" + script, "true\n");
  add("b", "#!/usr/bin/env node\n/* host: node */\n" + script, "false\n");
  write("c.cjs", "// host: browser\n" + script);
  write("c.expected", "browser\n");
  write("d.html", "<script>" + script + "</script>");
  write("d.expected", "browser\n");
  add("e", "// The host: any.\n" + script, "false\n");
  CHECK(taskwheel("test . --host node --quiet").out == "5 passed, 0 failed\n");
  const std::string out = taskwheel("test . --quiet").out;
  CHECK(out.starts_with("FAIL e.js\n"));
  CHECK(out.ends_with("4 passed, 1 failed\n"));
}

TEST_CASE_FIXTURE(Cases, "a recording may be saved by any editor") {
  const std::string script = "console.log('é\\n'); console.log('b')";
  add("clean", script, "é\n\nb\n");
  add("windows", script, "\xEF\xBB\xBFé\r\n\r\nb\r\n\r\n \r\n");
  add("unended", script, "é\n\nb");
  add("utf16", script, std::string("\xFF\xFE\xE9\0\n\0\n\0b\0", 10));
  CHECK(taskwheel("test . --quiet").out == "4 passed, 0 failed\n");
}

TEST_CASE_FIXTURE(Cases, "a space at the end of a line counts, and can be seen in the diff") {
  add("a", "console.log('a ')", "a\n");
  const std::string out = taskwheel("test .").out;
  CHECK(out.find("at line 1, in the spaces around it\n") != std::string::npos);
  CHECK(out.find("    -a\n    +a ⏎\n") != std::string::npos);
}

TEST_CASE_FIXTURE(Cases, "a long diff starts at the first difference and is cut short") {
  std::string expected;
  for (int line = 0; line < 5000; ++line) expected += (line < 2000 ? "" : "not ") + std::to_string(line) + "\n";
  add("a", "for (let i = 0; i < 5000; i++) console.log(i)", expected);
  const std::string out = taskwheel("test . --quiet").out;
  CHECK(out.find("at line 2001\n") != std::string::npos);
  CHECK(out.find("     1999\n    -not 2000\n") != std::string::npos);
  CHECK(out.size() < 2000);
}

TEST_CASE_FIXTURE(Cases, "a race passes with any order that was seen, and --update leaves it alone") {
  write("a.js", "console.log('x'); console.log('y | z')");
  write("a.seen", "y | z | x\r\nx | y | z\r\n");
  CHECK(taskwheel("test .").status == 0);
  write("a.seen", "w | x\nx | w\n");
  const Outcome outcome = taskwheel("test . --update");
  CHECK(outcome.out.find("differs from the nearest order in a.seen at line 2") != std::string::npos);
  CHECK(outcome.status == 1);
  CHECK(read("a.seen") == "w | x\nx | w\n");
}

TEST_CASE_FIXTURE(Cases, "a case that cannot be run fails alone, with the cause") {
  add_passing({"bad-step", "fine", "no-target"});
  write("bad-step.steps", "wait soon");
  write("no-target.steps", "click #gone");
  write("orphan.expected", "");
  write("unrecorded.js", "");
  write("unrecorded.steps", "");
  add("wrong-host", "// host: deno", "");
  CHECK(taskwheel("test . --quiet").out == R"(FAIL bad-step.js
    bad-step.steps:1: 'soon' is not a number of milliseconds

FAIL no-target.js
    no-target.steps:1: '#gone' matches no element
    Logged until then:
      a

FAIL orphan.expected
    no .html, .htm, .js, .mjs or .cjs file has this name

FAIL unrecorded.js
    there is no unrecorded.expected; --update writes it

FAIL wrong-host.js
    wrong-host.js: the host 'deno' is not 'browser', 'node' or 'node10'

1 passed, 5 failed
)");
}

TEST_CASE_FIXTURE(Cases, "a runaway fails alone, though it logged what it should, and is never recorded") {
  add("a", "console.log('a');\nwhile (true) {}", "a\n");
  add_passing({"b"});
  write("c.js", "console.log('c'); setInterval(() => {}, 1)");
  const Outcome outcome = taskwheel("test . --jobs 1 --max-cpu 0.2 --update --quiet");
  CHECK(outcome.out.starts_with("FAIL a.js\n    a.js:2:"));
  CHECK(outcome.out.find("This code was still running") != std::string::npos);
  CHECK(outcome.out.find("more timers kept coming") != std::string::npos);
  CHECK(outcome.out.ends_with("1 passed, 2 failed\n"));
  CHECK(outcome.status == 1);
  CHECK(!std::filesystem::exists(folder / "c.expected"));
}

TEST_CASE_FIXTURE(Cases, "--timeout ends a case, and says where it was") {
  add("a", "function spin() {\n  for (;;);\n}\nspin()", "");
  const std::string out = taskwheel("test . --quiet --timeout 1000 --max-cpu inf").out;
  CHECK(out.starts_with("FAIL a.js\n    the case was still running after 1 s of real time\n      at spin (a.js:2:"));
  CHECK(out.ends_with("\n      at a.js:4:1\n\n0 passed, 1 failed\n"));
}

TEST_CASE_FIXTURE(Cases, "a case has its whole --timeout, though that is more than run's --max-cpu") {
  add("a", "for (;;);", "");
  const std::string out = taskwheel("test . --quiet --timeout 5000").out;
  CHECK(std::regex_search(out, std::regex("after 5 s of real time|--max-cpu 5 ")));
  CHECK(out.find("a.js:1:") != std::string::npos);
}

TEST_CASE_FIXTURE(Cases, "an error fails a case that logs what it should, in every report, unless it is listed") {
  for (const auto& [script, error] : std::initializer_list<std::pair<std::string, std::string>>{
           {"setTimeout(() => { throw new Error('lost') })", "Uncaught Error: lost"},
           {"Promise.reject(new Error('lost'))", "Uncaught (in promise) Error: lost"},
           {"// host: node\nthrow new Error('lost')", "Uncaught Error: lost"},
           {"// host: node\nprocess.exitCode = 3", "exit status 3"}}) {
    add("a", script, "");
    write("a.errors", "");
    for (const std::string reporter : {"text", "tap", "junit"}) {
      const Outcome outcome = taskwheel("test . --reporter " + reporter);
      CHECK(outcome.out.find(error) != std::string::npos);
      CHECK(outcome.status == 1);
    }
    write("a.errors", error + "\r\n");
    CHECK(taskwheel("test .").status == 0);
  }
  add("a", "setTimeout(() => null.x); throw new Error('known')", "");
  write("a.errors", "known");
  CHECK(taskwheel("test . --quiet").out.starts_with("FAIL a.js\n    a.js:1:23: Uncaught TypeError"));
  add("a", "onerror = () => true; throw new Error('known')", "");
  CHECK(taskwheel("test . --quiet")
            .out.starts_with("FAIL a.js\n    a.errors expects an error that did not happen: known"));
}

TEST_CASE_FIXTURE(Cases, "--update writes nothing for a run that went wrong, unless the case expects that") {
  write("a.expected", "old\n");
  for (const char* markup : {"<script src=gone.js></script>", "<script type=module>import './gone.js'</script>",
                             "<script>new Worker('gone.js')</script>", "<script>null.x</script>", "<script>(</script>",
                             "<script>Promise.reject()</script>", "<script>for (;;);</script>"}) {
    CAPTURE(markup);
    for (const char* page : {"a.html", "b.html"}) write(page, markup);
    CHECK(taskwheel("test . --update --max-cpu 0.2").out.ends_with("0 passed, 2 failed\n"));
    CHECK(read("a.expected") == "old\n");
    CHECK(!std::filesystem::exists(folder / "b.expected"));
  }
  write("a.html",
        "<script>console.log('new'); fetch('gone.json'); throw 'meant'</script><script src=gone.js></script>");
  write("a.errors", "meant\ngone.js\n");
  write("a.steps", "wait 100\neval console.log('step')");
  CHECK(taskwheel("test a.html --update --until 50").out.find("a.steps:2: the run ended before") != std::string::npos);
  CHECK(read("a.expected") == "old\n");
  CHECK(taskwheel("test a.html --update").status == 0);
  CHECK(read("a.expected") == "new\nstep\n");
}

TEST_CASE_FIXTURE(Cases, "a terminal gets a progress line, which is erased before the report") {
  add("a", "for (;;);", "");
  const std::string command = "cd '" + folder.string() +
                              "' && TERM=xterm timeout 120 script --quiet --command \"'" TASKWHEEL_PROGRAM
                              "' test . --quiet --timeout 150\" /dev/null </dev/null >screen";
  REQUIRE(std::system(command.c_str()) == 0);
  const std::string screen = read("screen");
  CHECK(screen.starts_with("\r\x1b[K["));
  CHECK(screen.find(" failed\r\x1b[KFAIL a.js") != std::string::npos);
}

TEST_CASE_FIXTURE(Cases, "--update writes what differs or is missing, and nothing else") {
  add("changed", "console.log('new')", "old\n");
  add("same", "console.log('a')", "a\r\n");
  add("stuck", "console.log('new')", "old\n");
  write("stuck.steps", "click #gone");
  write("fresh.html", "<script src='./helper.js'></script>");
  write("helper.js", "console.log('helped')");
  write("silent.js", "");
  write("support/other.js", "console.log('a')");
  CHECK(taskwheel("test .").err ==
        "taskwheel: not run: fresh.html and 1 more have no .expected file; --update writes them\n");
  CHECK(taskwheel("test . --update")
            .out.starts_with("updated changed.js (wrote changed.expected)\n"
                             "updated fresh.html (wrote fresh.expected)\n"
                             "ok      same.js\n"
                             "FAILED  stuck.js\n\n"));
  CHECK(read("changed.expected") == "new\n");
  CHECK(read("fresh.expected") == "helped\n");
  CHECK(read("same.expected") == "a\r\n");
  CHECK(read("stuck.expected") == "old\n");
  for (const char* absent : {"helper.expected", "silent.expected", "support/other.expected"})
    CHECK(!std::filesystem::exists(folder / absent));
}

TEST_CASE_FIXTURE(Cases, "filters pick cases, and shards share them out") {
  add_passing({"a1", "a2", "b1", "b2", "c1"});
  CHECK(taskwheel("test --list --filter 2 --filter c .").out == "a2.js\nb2.js\nc1.js\n");
  CHECK(taskwheel("test --list . --shard 1/2").out == "a1.js\nb1.js\nc1.js\n");
  CHECK(taskwheel("test --list . --shard 2/2").out == "a2.js\nb2.js\n");
  const Outcome spare = taskwheel("test . --shard 6/6");
  CHECK(spare.out == "0 passed, 0 failed\n");
  CHECK(spare.status == 0);
}

TEST_CASE_FIXTURE(Cases, "finding no cases is an error, and so is wrong usage") {
  write("t/notes.txt", "");
  check_refused("t",
                "no cases in t: a case is a program beside its .expected file, or a page that loads testharness.js");
  check_refused("gone", "cannot read gone: No such file or directory");
  check_refused("t/notes.txt", "t/notes.txt is not a case: name a folder, or a .html, .htm, .js, .mjs or .cjs file");
  write("t/a.js", "");
  check_refused("t", "no cases in t: t/a.js has no .expected file; --update writes one");
  check_refused("t --update", "no cases in t: no program there logs anything");
  add_passing({"t/a"});
  check_refused("t --filter b", "no cases in t match --filter");
  check_refused("t --root gone", "the root gone is not a folder");
  check_refused("t --shard 3/2", "--shard: '3/2' is not I/N with I from 1 to N, such as 2/4 (see taskwheel --help)");
  check_refused("t --jobs 0", "--jobs: '0' is not a whole number from 1 up (see taskwheel --help)");
  check_refused("t --reporter xml", "--reporter: 'xml' is not 'text', 'tap' or 'junit' (see taskwheel --help)");
  check_refused("t >/dev/full", "cannot write the output: No space left on device");
}

TEST_CASE_FIXTURE(Cases, "names and messages stay text in TAP and in XML") {
  write("a&b.any.js", R"(
test(() => { throw 'x' }, 'c # TODO\nok 9');
test(() => assert_implements_optional(false, '<why>'), '"d"\x1b\uffff\ud800');
test(() => {}, 'e');)");
  CHECK(taskwheel("test . --reporter tap").out ==
        "TAP version 13\nnot ok 1 - a&b.any.js > c \\# TODO\\\\nok 9\n# \"x\"\n"
        "ok 2 - a&b.any.js > \"d\"\\\\u001b\\\\uffff\ufffd # SKIP <why>\nok 3 - a&b.any.js > e\n1..3\n"
        "# 1 passed, 1 failed, 1 skipped\n");

  Outcome junit = taskwheel("test . --reporter junit");
  for (std::size_t at = 0; (at = junit.out.find(" time=\"")) != std::string::npos;)
    junit.out.erase(at, junit.out.find('>', at) - at);
  CHECK(junit.out == R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="taskwheel" tests="3" failures="1" errors="0" skipped="1">
  <testsuite name="a&amp;b.any.js" tests="3" failures="1" errors="0" skipped="1">
    <testcase classname="a&amp;b.any.js" name="c # TODO\nok 9" file="a&amp;b.any.js"><failure message="&quot;x&quot;">&quot;x&quot;
</failure></testcase>
    <testcase classname="a&amp;b.any.js" name="&quot;d&quot;\u001b\uffff�" file="a&amp;b.any.js"><skipped message="&lt;why&gt;"/></testcase>
    <testcase classname="a&amp;b.any.js" name="e" file="a&amp;b.any.js"></testcase>
  </testsuite>
</testsuites>
)");
  CHECK(junit.err == "1 passed, 1 failed, 1 skipped\n");
  CHECK(junit.status == 1);
}

TEST_CASE_FIXTURE(Cases, "nothing in a path, a name or a message ends a line or opens a subtest") {
  write("a\u2028.any.js",
        R"(test(() => assert_implements(false, 'd\u2029\x85\v\f\x1e\rSubtest: e'), 'b\u2028\r\x85c {'))");
  CHECK(taskwheel("test . --reporter tap").out.starts_with(R"(TAP version 13
not ok 1 - a\\u2028.any.js > b\\u2028\\n\\u0085c \u007b
# assert_implements: d\u2029\u0085\u000b\u000c\u001e
#  Subtest: e)"));
  for (const std::string reporter : {"text", "tap", "junit"}) {
    const std::string out = taskwheel("test . --reporter " + reporter).out;
    CHECK(std::ranges::all_of(out, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
  }
}

TEST_CASE_FIXTURE(Cases, "--watch runs the cases again after a change, even in a new folder") {
  add_passing({"t/a"});
  const std::string command =
      "cd '" + folder.string() + "' && echo $$ && exec timeout 120 '" TASKWHEEL_PROGRAM "' test t --watch --quiet 2>&1";
  const std::unique_ptr<std::FILE, decltype(&pclose)> reports(popen(command.c_str(), "r"), &pclose);
  const auto next_line = [&] {
    char line[200];
    return std::string(std::fgets(line, sizeof line, reports.get()) ? line : "");
  };
  const auto next_summary = [&] {
    std::string summary;
    for (std::string line; !(line = next_line()).empty() && !line.starts_with("taskwheel: waiting");) summary = line;
    return summary;
  };
  const pid_t process = std::stoi(next_line());
  CHECK(next_summary() == "1 passed, 0 failed\n");

  // Moved into place, so that each is one change.
  add_passing({"new/b"});
  std::filesystem::rename(folder / "new", folder / "t/new");
  CHECK(next_summary() == "2 passed, 0 failed\n");
  write("b.js", "console.log('changed')");
  std::filesystem::rename(folder / "b.js", folder / "t/new/b.js");
  CHECK(next_summary() == "1 passed, 1 failed\n");
  kill(process, SIGTERM);
}

}  // namespace
}  // namespace taskwheel::testing
