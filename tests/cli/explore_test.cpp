#include <doctest/doctest.h>

#include <regex>
#include <set>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

using Orders = std::set<std::string>;

struct ExploreWorkspace : Workspace {
  ExploreWorkspace() { write("data.txt", ""); }

  /// The outputs of a complete search, each with its lines run together. Every one must replay.
  [[nodiscard]] Orders orders(const std::string& name, const std::string& source,
                              const std::string& options = "") const {
    write(name, source);
    const std::string json = taskwheel("explore --max-time 1000 --json " + name + ' ' + options).out;
    CHECK(json.find("\"complete\":true") != std::string::npos);
    const auto letters = [](const std::string& text) { return std::regex_replace(text, std::regex("[\",\n]"), ""); };
    const std::regex outcome(R"re("schedule":"([^"]*)","output":\[([^\]]*)\])re");
    const std::string replay = "run " + name + ' ' + options + " --schedule ";
    Orders found;
    for (std::sregex_iterator match(json.begin(), json.end(), outcome), end; match != end; ++match) {
      found.insert(letters(match->str(2)));
      CHECK(letters(taskwheel(replay + match->str(1)).out) == letters(match->str(2)));
    }
    return found;
  }
  /// `say('a')` makes a function that logs a.
  [[nodiscard]] Orders orders_of(const std::string& script, const std::string& options = "") const {
    return orders("a.js", "const say = (text) => () => console.log(text);\n" + script, options);
  }
};

TEST_CASE_FIXTURE(ExploreWorkspace, "explore reorders nothing that is guaranteed") {
  CHECK(orders_of("setTimeout(say('c')); setTimeout(say('d'), 2); queueMicrotask(say('b')); say('a')()") ==
        Orders{"abcd"});
  CHECK(orders_of("for (const text of 'abc') postMessage(text); onmessage = (event) => say(event.data)()") ==
        Orders{"abc"});
  CHECK(orders_of("requestAnimationFrame(say('a')); requestAnimationFrame(say('b')); setTimeout(say('c'), 30)") ==
        Orders{"abc"});
  CHECK(orders_of("scheduler.postTask(say('b')); scheduler.postTask(say('a'), { priority: 'user-blocking' })") ==
        Orders{"ab"});
  CHECK(orders_of("console.log(Date.now())").size() == 1);
  CHECK(orders_of("require('fs').stat('.', () => { setTimeout(say('b')); setImmediate(say('a')) })", "--host node") ==
        Orders{"ab"});
}

TEST_CASE_FIXTURE(ExploreWorkspace, "explore finds each kind of race") {
  const Orders both{"ab", "ba"};
  CHECK(orders_of("setTimeout(say('a')); onmessage = say('b'); postMessage(0)") == both);
  CHECK(orders_of("setTimeout(say('a'), 1); onmessage = say('b'); postMessage(0)") == both);
  CHECK(orders_of("setTimeout(say('a')); requestAnimationFrame(say('b'))") == both);
  CHECK(orders_of("setTimeout(() => { requestAnimationFrame(say('a')); setTimeout(say('b'), 10) }, 15)") == both);
  CHECK(orders_of("fetch('data.txt').then(say('a')); setTimeout(say('b'), 500)") == both);
  CHECK(orders_of("for (const text of 'abc') fetch('data.txt').then(say(text))").size() == 6);
  CHECK(orders_of("for (const text of 'ab') fetch(document.currentScript.src).then(say(text))") == both);
  CHECK(orders_of("setTimeout(say('a')); setImmediate(say('b'))", "--host node") == both);
  CHECK(orders_of("setTimeout(say('a'), 2); setTimeout(say('b'), 1)", "--host node") == both);
  CHECK(orders_of("for (const text of 'ab') require('fs').readFile('data.txt', say(text))", "--host node10") == both);

  write("first.js", "console.log('a')");
  write("second.js", "console.log('b')");
  CHECK(orders("a.html", "<script async src=first.js></script><script async src=second.js></script>") == both);
  CHECK(orders("a.html", "<script defer src=first.js></script><script defer src=second.js></script>") == Orders{"ab"});
}

TEST_CASE_FIXTURE(ExploreWorkspace, "a worker's messages race a timer, and keep their own order") {
  write("worker.js", "for (const text of name) postMessage(text)");
  CHECK(orders_of("new Worker('worker.js', { name: 'ab' }).onmessage = (event) => say(event.data)(); "
                  "setTimeout(say('c'), 50)") == Orders{"abc", "acb", "cab"});
}

TEST_CASE_FIXTURE(ExploreWorkspace, "explore names the tasks that race, and counts an error as an outcome") {
  write("a.js", "let ready;\nsetTimeout(() => { ready = {} });\nsetImmediate(() => ready.x)");
  const Outcome outcome = taskwheel("explore --host node a.js");
  CHECK(outcome.out == R"(Outcome 1, the usual one: --schedule s1
    (no output)

Outcome 2: --schedule s1-0p1
    (no output)
  ! a.js:3:26: Uncaught TypeError: Cannot read properties of undefined (reading 'x')
  Two tasks race. In outcome 1 they come the other way round.
  first:  immediate (setImmediate at line 3)
          a.js:3: setImmediate(() => ready.x)
  second: timer (setTimeout at line 2)
          a.js:2: setTimeout(() => { ready = {} });

2 outcomes: the order is not guaranteed. The search was complete, after 2 schedules.
)");
  CHECK(outcome.status == 1);
}

TEST_CASE_FIXTURE(ExploreWorkspace, "a search that is cut short says so, alike for any number of jobs") {
  write("a.js", "for (let i = 0; i < 8; i++) fetch('data.txt').then(() => console.log(i))");
  const std::string report = taskwheel("explore a.js --max-time 1000 --max-schedules 30 --jobs 1").out;
  CHECK(
      report.ends_with("not complete: --max-schedules stopped it after 30 schedules, which cover all with up to 1 "
                       "departure from the usual.\n"));
  CHECK(taskwheel("explore a.js --max-time 1000 --max-schedules 30 --jobs 3").out == report);
}

TEST_CASE_FIXTURE(ExploreWorkspace, "a search that is cut short has status 3, unless it found a second outcome") {
  write("same.js", "for (let i = 0; i < 8; i++) fetch('data.txt').then(() => console.log('a'))");
  write("same.expected", "a\na\na\na\na\na\na\na\n");
  write("race.js", "for (let i = 0; i < 8; i++) fetch('data.txt').then(() => console.log(i))");
  write("race.expected", "0\n1\n2\n3\n4\n5\n6\n7\n");
  for (const std::string command : {"explore", "explore --json", "test --explore"}) {
    CHECK(taskwheel(command + " same.js --max-time 1000 --max-schedules 30").status == 3);
    CHECK(taskwheel(command + " race.js --max-time 1000 --max-schedules 30").status == 1);
  }
  CHECK(taskwheel("test --explore . --max-time 1000 --max-schedules 30").status == 1);
}

TEST_CASE_FIXTURE(ExploreWorkspace, "test --explore fails a case that throws only in some orders") {
  write("a.js", "let a; fetch('data.txt').then(() => a = {}); fetch('data.txt').then(() => a.b)");
  write("a.expected", "");
  CHECK(taskwheel("test .").status == 0);
  const Outcome outcome = taskwheel("test . --explore --max-time 1000");
  CHECK(
      std::regex_search(outcome.out, std::regex("passes only in some orders; .* Uncaught \\(in promise\\) TypeError")));
  CHECK(outcome.status == 1);
}

TEST_CASE_FIXTURE(ExploreWorkspace, "tasks that run no script do not multiply the search") {
  write("a.js", "for (let i = 0; i < 20; i++) setTimeout(console.log, 0, i)");
  CHECK(taskwheel("explore a.js --max-time 1000 --max-schedules 50").out.find("The search was complete") !=
        std::string::npos);
}

TEST_CASE_FIXTURE(ExploreWorkspace, "a runaway is an outcome, unless it is the usual one") {
  write("a.js", "let ready; setTimeout(() => { ready = true }); setImmediate(() => { while (!ready); })");
  CHECK(taskwheel("explore --host node --max-cpu 0.05 a.js").status == 1);
  write("a.js", "for (;;);");
  CHECK(taskwheel("explore --max-cpu 0.05 a.js").status == 3);
}

TEST_CASE_FIXTURE(ExploreWorkspace, "a token that is wrong, or for another run, is refused") {
  write("a.js", "setTimeout(() => {})");
  for (const std::string token : {"", "1", "s0", "s1-", "s1-1x1", "s1-1t0", "s1-2t1-1t1", "s1-99999999999t1"})
    CHECK(taskwheel("run a.js --schedule '" + token + "'").err ==
          "taskwheel: '" + token + "' is not a schedule that explore gave, such as s1-4l1\n");
  CHECK(taskwheel("run a.js --schedule s2").err == "taskwheel: the schedule 's2' is from a later taskwheel\n");
  for (const std::string token : {"s1-0l1", "s1-0t9", "s1-50t1"}) {
    const Outcome outcome = taskwheel("run a.js --schedule " + token);
    CHECK(outcome.err.starts_with("taskwheel: the schedule " + token + " does not fit this run"));
    CHECK(outcome.status == 2);
  }
  CHECK(taskwheel("run a.js --schedule s1-0t1 --clock real").status == 2);
}

// Users keep tokens. If one of these stops giving its order, the format needs a new version and a migration.
TEST_CASE_FIXTURE(ExploreWorkspace, "tokens of version 1 keep their meaning") {
  write("a.js", R"(
    setTimeout(console.log, 1, 't');
    requestAnimationFrame(() => console.log('f'));
    fetch('data.txt').then(() => console.log('r'));
    onmessage = () => console.log('m');
    postMessage(0);)");
  for (const auto& [token, order] :
       std::initializer_list<std::pair<std::string, std::string>>{{"s1", "r\nm\nt\nf\n"},
                                                                  {"s1-3t2", "m\nr\nt\nf\n"},
                                                                  {"s1-0l1", "m\nt\nf\nr\n"},
                                                                  {"s1-1a1", "f\nr\nm\nt\n"},
                                                                  {"s1-2p1", "t\nr\nm\nf\n"},
                                                                  {"s1-0l1-2p1-3a1", "t\nf\nm\nr\n"}})
    CHECK(taskwheel("run a.js --schedule " + token).out == order);
}

TEST_CASE_FIXTURE(ExploreWorkspace,
                  "test --explore --max-time 1000 fails the stale search, which passes in the usual order") {
  const std::string demo = "'" TASKWHEEL_SOURCE_DIR "/scripts/demos/stale-search.html'";
  CHECK(taskwheel("test " + demo).status == 0);
  const Outcome outcome = taskwheel("test --explore --max-time 1000 " + demo);
  CHECK(outcome.status == 1);
  std::smatch token;
  REQUIRE(std::regex_search(outcome.out, token, std::regex("passes only in some orders; with --schedule (\\S+),")));
  CHECK(taskwheel("test " + demo + " --schedule " + token.str(1)).status == 1);
}

TEST_CASE_FIXTURE(ExploreWorkspace, "test --explore --max-time 1000 covers subtests") {
  const auto page = [](const std::string& body) {
    return "<script src=/resources/testharness.js></script><script>promise_test(async () => {" + body +
           "}, 'it')</script>";
  };
  write("sure.html", page("await fetch('data.txt')"));
  write("lucky.html", page("assert_equals(await Promise.race([1, 2].map((n) => fetch('data.txt').then(() => n))), 1)"));
  CHECK(taskwheel("test sure.html lucky.html").status == 0);
  CHECK(taskwheel("test --explore --max-time 1000 sure.html").status == 0);
  CHECK(taskwheel("test --explore --max-time 1000 lucky.html").out.find("passes only in some orders") !=
        std::string::npos);
}

}  // namespace
}  // namespace taskwheel::testing
