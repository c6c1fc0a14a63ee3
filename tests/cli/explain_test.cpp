#include <doctest/doctest.h>

#include <algorithm>
#include <boost/json.hpp>
#include <cstdlib>
#include <map>
#include <sstream>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

namespace json = boost::json;

constexpr const char* kPuzzle = R"(setTimeout(() => console.log('timer'), 5);
Promise.resolve().then(() => console.log('then'));
console.log('script');
)";

struct Explainer : Workspace {
  Explainer() { setenv("LC_ALL", "C", 1); }

  [[nodiscard]] Outcome explain(const std::string& script, const std::string& options = "") const {
    write("a.js", script);
    return taskwheel("explain a.js " + options);
  }

  /// What a terminal of that many columns is sent.
  [[nodiscard]] std::string on_terminal(const std::string& script, const std::string& environment, int columns) const {
    write("a.js", script);
    const std::string command = "cd '" + folder.string() + "' && timeout 120 script -qc \"stty cols " +
                                std::to_string(columns) + "; " + environment +
                                " '" TASKWHEEL_PROGRAM "' explain a.js\" /dev/null </dev/null >.out";
    REQUIRE(std::system(command.c_str()) == 0);
    return read(".out");
  }
};

bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

/// Without the padding before the places.
std::string squeezed(std::string text) {
  text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
  return text;
}

/// For text that is ASCII, box drawing and Chinese.
std::size_t columns_of(std::string_view line) {
  std::size_t columns = 0;
  for (const unsigned char byte : line) columns += byte >= 0xE3 ? 2 : (byte & 0xC0U) != 0x80 && byte != '\r';
  return columns;
}

std::vector<json::value> events_of(const json::value& trace, const char* type) {
  std::vector<json::value> events;
  std::ranges::copy_if(trace.at("events").as_array(), std::back_inserter(events),
                       [&](const json::value& event) { return event.at("type") == type; });
  return events;
}

TEST_CASE_FIXTURE(Explainer, "the timeline nests microtasks under their task, with log lines in place") {
  CHECK(squeezed(explain(kPuzzle).out) == R"(a.js in a browser

 0 ms Task 1 · script line 1
 │ setTimeout() schedules Task 2 (timer) for 5 ms later line 1
 │ then() queues Microtask 1 line 2
 │ > script line 3
 │ ↳ the stack is empty, so microtasks run
 │ Microtask 1 · promise callback · from then() at line 2 line 2
 │ │ > then line 2

 5 ms Task 2 · timer · from setTimeout() at line 1 line 1
 │ > timer line 1

Nothing is left to do at 5 ms. In all: 2 tasks, 1 microtask, 3 log lines.
)");
}

TEST_CASE_FIXTURE(Explainer, "Node's timeline has phases and ticks") {
  const std::string script = R"(require('fs').stat('.', () => {
setTimeout(() => console.log('timer'));
setImmediate(() => {
Promise.resolve().then(() => {});
process.nextTick(() => {}); }); });)";
  CHECK(squeezed(explain(script, "--host node").out) == R"(a.js in Node

 0 ms Task 1 · script line 1
 │ stat() queues Task 2 (file read) line 1

 ── poll phase
 0 ms Task 2 · file read · from stat() at line 1
 │ setTimeout() schedules Task 3 (timer) for 1 ms later line 2
 │ ↳ raised to 1 ms, the shortest delay in Node
 │ setImmediate() queues Task 4 (immediate) line 3

 ── check phase
 0 ms Task 4 · immediate · from setImmediate() at line 3 line 3
 │ then() queues Microtask 1 line 4
 │ process.nextTick() queues Tick 1 line 5
 │ ↳ the nextTick queue is emptied first, so Microtask 1 waits
 │ Tick 1 · from process.nextTick() at line 5 line 5
 │ Microtask 1 · promise callback · from then() at line 4 line 4

 ── timers phase
 1 ms Task 3 · timer · from setTimeout() at line 2 line 2
 │ > timer line 2

Nothing is left to do at 1 ms. In all: 4 tasks, 1 microtask, 1 tick, 1 log line.
)");
  const std::string timers = "setTimeout(() => process.nextTick(() => {})); setTimeout(() => {});";
  CHECK(mentions(explain(timers, "--host node10").out, "did not drain"));
  CHECK(!mentions(explain(timers, "--host node").out, "did not drain"));
}

TEST_CASE_FIXTURE(Explainer, "what Node calls between tasks stays under the task that led to it") {
  const std::string script = "process.on('unhandledRejection', () => setImmediate(() => {})); Promise.reject(1);";
  CHECK(mentions(explain(script, "--host node --html a.html --json").out, "setImmediate"));
  CHECK(mentions(explain(script, "--host node").out, "│ setImmediate() queues Task 2"));
}

TEST_CASE_FIXTURE(Explainer, "the end of a module is not taken for an await") {
  write("a.mjs", "await 0;");
  CHECK(mentions(taskwheel("explain a.mjs").out, "In all: 1 task, 1 microtask."));
}

TEST_CASE_FIXTURE(Explainer, "a runaway is shown folded, and then named") {
  const Outcome outcome = explain("(function again() { queueMicrotask(again); })();", "--max-cpu 0.2");
  CHECK(outcome.status == 3);
  CHECK(std::ranges::count(outcome.out, '\n') < 30);
  CHECK(mentions(outcome.err, "The microtask queue was still running"));
}

TEST_CASE_FIXTURE(Explainer, "the host's own tasks are shown only on request") {
  CHECK(!mentions(explain(kPuzzle).out, "Host task"));
  CHECK(mentions(explain(kPuzzle, "--all").out, "Host task · page loading"));
}

TEST_CASE_FIXTURE(Explainer, "long repeats fold, and what follows them is shown") {
  const std::string script =
      "(async () => { for (let i = 0; i < 1000; i++) { await 0; console.log('round', i); } console.log('over'); })();";
  const std::string folded = explain(script).out;
  CHECK(std::ranges::count(folded, '\n') < 30);
  CHECK(mentions(folded, "more like these: 996 microtasks, 996 log lines"));
  for (const char* line : {"> round 0 ", "> round 999 ", "> over "}) CHECK(mentions(folded, line));
  CHECK(mentions(explain(script, "--all").out, "> round 500 "));
  CHECK(!mentions(explain("for (let i = 0; i < 10; i++) setTimeout(() => console.log(i));").out, "more like these: "));
}

TEST_CASE_FIXTURE(Explainer, "the language follows --lang, or else the locale") {
  CHECK(mentions(explain(kPuzzle, "--lang zh").out, "微任务 1"));
  setenv("LC_ALL", "zh_CN.UTF-8", 1);
  CHECK(mentions(explain(kPuzzle).out, "微任务 1"));
  CHECK(mentions(explain(kPuzzle, "--lang en").out, "Microtask 1"));
  setenv("LC_ALL", "C", 1);
  const Outcome unknown = explain(kPuzzle, "--lang fr");
  CHECK(unknown.status == 2);
  CHECK(mentions(unknown.err, "'fr' is not 'en' or 'zh'"));
}

TEST_CASE_FIXTURE(Explainer, "Chinese text wraps and aligns by its width on the terminal") {
  std::istringstream lines(
      on_terminal("console.log('事件循环'.repeat(20)); setTimeout(() => console.log('a b '.repeat(40)));",
                  "NO_COLOR=1 LC_ALL=zh_CN.UTF-8", 60));
  int placed = 0;
  for (std::string line; std::getline(lines, line);) {
    CHECK(columns_of(line) <= 60);
    if (line.ends_with("  第 1 行\r")) placed += columns_of(line) == 60 ? 1 : -100;
  }
  CHECK(placed == 5);
}

TEST_CASE_FIXTURE(Explainer,
                  "colour is for a terminal without NO_COLOR, and the page's escape codes never get through") {
  const std::string script =
      R"(console.log('\x1b[2J\x9b\r'); addEventListener('\x1b[2J', () => {}); dispatchEvent(new Event('\x1b[2J'));)";
  const std::string coloured = on_terminal(script, "TERM=xterm NO_COLOR=", 80);
  CHECK(mentions(coloured, "\x1b[1m"));
  CHECK(!mentions(coloured, "\x1b[2J"));
  CHECK(mentions(coloured, R"(\x1b[2J\x9b\x0d)"));
  CHECK(!mentions(on_terminal(script, "TERM=xterm NO_COLOR=1", 80), "\x1b"));
  CHECK(!mentions(explain(script).out, "\x1b"));
}

TEST_CASE_FIXTURE(Explainer, "an uncaught error is shown in place, and sets the status") {
  const Outcome outcome = explain("setTimeout(() => { throw new Error('oops'); });");
  CHECK(outcome.status == 1);
  CHECK(outcome.out.find("Uncaught Error: oops") > outcome.out.find("Task 2 · timer"));
  CHECK(mentions(outcome.out, "Uncaught Error: oops"));
}

TEST_CASE_FIXTURE(Explainer, "the JSON links a log line to its task, and that to its cause") {
  const json::value trace = json::parse(explain(kPuzzle, "--json").out);
  CHECK(trace.at("format") == "taskwheel-trace");
  CHECK(trace.at("version") == 1);
  CHECK(trace.at("idle") == true);
  std::map<std::int64_t, json::value> started;
  for (const json::value& event : events_of(trace, "started"))
    started[event.at_pointer("/work/id").as_int64()] = event.at("work");

  const std::vector<json::value> logs = events_of(trace, "log");
  REQUIRE(logs.size() == 3);
  CHECK(logs[2].at("text") == "timer");
  CHECK(logs[2].at("time_us") == 5000);
  CHECK(logs[2].at("at") == json::parse(R"({"function": "", "file": "a.js", "line": 1, "column": 26})"));
  const json::value& timer = started.at(logs[2].at_pointer("/work/id").as_int64());
  CHECK(timer.at("kind") == "timer");
  CHECK(timer.at("api") == "setTimeout");
  CHECK(timer.at("cause") == logs[0].at_pointer("/work/id"));
}

TEST_CASE_FIXTURE(Explainer, "the JSON is whole when the run is cut short") {
  const json::value until = json::parse(explain("setInterval(() => {}, 10)", "--json --until 35").out);
  CHECK(until.at("idle") == false);
  const Outcome failed = explain("console.log('\\ud800')", "--json --step 'click #none' --html a.html");
  CHECK(failed.status == 2);
  CHECK(json::parse(failed.out).at("status") == 2);
  CHECK(!std::filesystem::exists(folder / "a.html"));
}

TEST_CASE_FIXTURE(Explainer, "a paint comes at the frame after a change, and never between microtasks") {
  write("a.html", R"(<p>text<script>setTimeout(async () => {
    for (const end = Date.now() + 100; Date.now() < end; await 0) document.body.append('.');
  }, 40)</script>)");
  const std::vector<json::value> paints = events_of(json::parse(taskwheel("explain a.html --json").out), "painted");
  REQUIRE(paints.size() == 2);
  CHECK(paints[0].at("time_us") == 16'667);
  CHECK(paints[1].at("time_us").as_int64() >= 140'000);
}

TEST_CASE_FIXTURE(Explainer, "a Perfetto trace has nested slices, and an arrow to each task that a script queued") {
  CHECK(explain(kPuzzle, "--perfetto trace.json").out.empty());
  const json::value trace = json::parse(read("trace.json"));
  std::vector<std::string> open;
  std::map<std::string, std::string> sources;
  std::map<std::string, std::string> arrows;
  std::int64_t last = 0;
  for (const json::value& record : trace.at("traceEvents").as_array()) {
    const json::value& phase = record.at("ph");
    CHECK(std::exchange(last, record.at("ts").as_int64()) <= record.at("ts").as_int64());
    if (phase == "E" || phase == "s" || phase == "f") REQUIRE(!open.empty());
    if (phase == "B") open.emplace_back(record.at("name").as_string());
    if (phase == "E") open.pop_back();
    if (phase == "s") sources[json::serialize(record.at("id"))] = open.back();
    if (phase == "f") arrows[open.back()] = sources.at(json::serialize(record.at("id")));
  }
  CHECK(open.empty());
  CHECK(arrows["timer"] == "setTimeout() schedules Task 2 (timer) for 5 ms later");
  CHECK(arrows["promise callback"] == "then() queues Microtask 1");
}

TEST_CASE_FIXTURE(Explainer, "an output that cannot be written is named, and the program is never written over") {
  const Outcome missing = explain(kPuzzle, "--html none/a.html");
  CHECK(missing.status == 2);
  CHECK(mentions(missing.err, "cannot write none/a.html"));
  CHECK(explain(kPuzzle, "--html ./a.js").status == 2);
  CHECK(read("a.js") == kPuzzle);
}

}  // namespace
}  // namespace taskwheel::testing
