// The figures here are those of docs/commands.md. The orders that they lead to are recorded in tests/ordering/time.
#include <doctest/doctest.h>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

/// Logs how many tenths of a millisecond `work` takes, in a task that has used up what is free.
std::string timed(const std::string& work) {
  return "const nothing = () => {}, list = new Array(1e5).fill(0), text = JSON.stringify('a'.repeat(99998));"
         "setTimeout(async () => { for (let i = 0; i < 1e6; i++); const start = performance.now();" +
         work + "; console.log(Math.round((performance.now() - start) * 10)); });";
}

}  // namespace

TEST_CASE_FIXTURE(Workspace, "computation takes the page time that its source gives") {
  const std::pair<const char*, int> kCases[] = {
      {"for (let i = 0; i < 1e5; i++);", 1},
      {"let i = 0; while (i++ < 1e5) continue;", 1},
      {"let i = 0; do; while (++i < 1e5);", 1},
      {"for (const item of list);", 1},
      {"for (const key in list);", 1},
      {"for (let i = 0; i < 1e5; i++) { const [a] = [i], b = () => a; }", 1},
      {"for (let i = 0; i < 1e5; i++) nothing();", 5},
      {"for (let i = 0; i < 1e5; i++) Math.abs?.(...[i]);", 5},
      {"for (let i = 0; i < 1e5; i++) new Object(...[]);", 5},
      {"class A extends Object { constructor() { super(); } } for (let i = 0; i < 1e5; i++) new A();", 9},
      {"for (let i = 0; i < 1e5; i++) await 0;", 21},
      {"list.fill(1)", 1},
      {"list.includes(1)", 1},
      {"list.forEach(nothing)", 5},
      {"Array.from(list, nothing)", 5},
      {"JSON.stringify(JSON.parse(text))", 8},
  };
  for (const auto& [work, tenths] : kCases) {
    const std::string source = work;
    CAPTURE(source);
    CHECK(run("a.js", timed(source), "--max-cpu 60").out == std::to_string(tenths) + '\n');
  }
}

TEST_CASE_FIXTURE(Workspace, "the rounds and calls inside Node's modules take no page time") {
  CHECK(run("a.js",
            "const events = new (require('events'))();" + timed("for (let i = 0; i < 1e5; i++) events.emit('a');"),
            "--host node --max-cpu 60")
            .out == "5\n");
}

TEST_CASE_FIXTURE(Workspace, "the first millisecond of each task's computation is free") {
  CHECK(run("a.js", R"(const start = Date.now();
    const work = (left) => { for (let i = 0; i < 9e5; i++); left ? setTimeout(work, 10, left - 1) : console.log(Date.now() - start); };
    work(4);)")
            .out == "40\n");
}

TEST_CASE_FIXTURE(Workspace, "explain shows the delay that computation causes, and explore takes it into account") {
  write("a.js", R"(setTimeout(() => console.log('early'), 10);
    setTimeout(function busy() { for (let i = 0; i < 21e6; i++); setTimeout(() => console.log('late'), 1); });)");
  CHECK(taskwheel("explain a.js --lang en --max-cpu 60").out.find("waited 10 ms behind") != std::string::npos);
  const Outcome explored = taskwheel("explore a.js --json --max-cpu 60");
  CHECK(explored.status == 0);
  CHECK(explored.out.find(R"(["early","late"])") != std::string::npos);
}

TEST_CASE_FIXTURE(Workspace, "a worker computes at the page's speed, on a clock of its own") {
  write("worker.js", timed("for (let i = 0; i < 2e7; i++);"));
  CHECK(run("a.js", "new Worker('worker.js'); setTimeout(() => console.log(Math.round(performance.now())), 10);",
            "--max-cpu 60")
            .out == "10\n200\n");
}

#ifndef __SANITIZE_ADDRESS__
TEST_CASE_FIXTURE(Workspace, "a page can end a worker that computes for ever, within the limit") {
  for (const std::string work : {"for (;;);", "for (let x = 1; ;) x = Math.sqrt(x + 2);"}) {
    write("worker.js", work);
    const Outcome outcome =
        run("a.js", "const worker = new Worker('worker.js'); setTimeout(() => console.log(worker.terminate()), 1000);");
    CHECK(outcome.status == 0);
    CHECK(outcome.out == "undefined\n");
  }
}
#endif

}  // namespace taskwheel::testing
