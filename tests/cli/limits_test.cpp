// The limits are lowered here, so that each runaway ends at once.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>

#include "cli/last_resort.h"
#include "engine/loop/event_loop.h"
#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

// More than start-up takes, which would otherwise get the blame.
#ifdef __SANITIZE_ADDRESS__
constexpr const char* kLittleTime = "--max-cpu 1";
constexpr const char* kTimeForMarkup = "--max-cpu 6";
#else
constexpr const char* kLittleTime = "--max-cpu 0.05";
constexpr const char* kTimeForMarkup = "--max-cpu 0.5";
#endif

/// `heading` is how the message starts: the place and the kind.
void check_stopped(const Outcome& outcome, const std::string& heading, const std::string& option) {
  INFO(outcome.err.substr(0, 2000));
  CHECK(outcome.status == 3);
  CHECK(outcome.err.starts_with(heading.substr(0, heading.find(' '))));
  CHECK(outcome.err.find(heading.substr(heading.find(' '))) != std::string::npos);
  CHECK(outcome.err.find(option) != std::string::npos);
  CHECK(outcome.err.find("ndless") == std::string::npos);
}

}  // namespace

TEST_CASE_FIXTURE(Workspace, "an endless loop is blamed at its head, and what was logged is kept") {
  const Outcome outcome = run("a.js",
                              "const help = (x) => Math.sqrt(x);\n"
                              "console.log('before'); setTimeout(() => console.log('never'));\n"
                              "for (let i = 0; i >= 0;) {\n"
                              "  help(i);\n"
                              "}",
                              kLittleTime);
  check_stopped(outcome, "a.js:3: This code was still running", "--max-cpu");
  CHECK(outcome.out == "before\n");
}

TEST_CASE_FIXTURE(Workspace, "a program is stopped only once it has had all of its processor time") {
  const auto used_by_children = [] {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
  };
  constexpr double kLimit = 0.25;
  for (const std::string runaway : {"for (;;);", "setInterval(() => {})", "/^(a+)+$/.test('a'.repeat(60) + '!')"}) {
    CAPTURE(runaway);
    const double before = used_by_children();
    const Outcome outcome = run("a.js", runaway, "--max-cpu " + std::to_string(kLimit));
    CHECK(outcome.status == 3);
    CHECK(outcome.err.find("was still running after 0.25 s of processor time") != std::string::npos);
    CHECK(used_by_children() - before >= kLimit);
  }

  write("a.js", "for (;;);");
  const double before = used_by_children();
  CHECK(taskwheel("compare a.js --max-cpu " + std::to_string(kLimit)).status == 3);
  CHECK(used_by_children() - before >= 3 * kLimit);
}

TEST_CASE_FIXTURE(Workspace, "no handler runs once a limit is reached") {
  for (const std::string runaway : {"for (;;);", "/^(a+)+$/.test('a'.repeat(60) + '!')", "new ArrayBuffer(1e9)",
                                    "new Array(2 ** 32 - 1).includes(1)"}) {
    CAPTURE(runaway);
    const Outcome outcome = run("a.js",
                                "onerror = onunhandledrejection = console.log;\n"
                                "const run = () => { try { " +
                                    runaway +
                                    " } catch { console.log('catch'); } finally { console.log('finally'); } };\n"
                                    "new Promise(run).catch(console.log); console.log('after');",
                                kLittleTime);
    CHECK(outcome.status == 3);
    CHECK(outcome.out == "");
    CHECK(outcome.err.starts_with("a.js:2:"));
  }
}

TEST_CASE_FIXTURE(Workspace, "endless microtasks are told from an endless loop") {
  check_stopped(run("a.js", "\nconst again = () => { Promise.resolve().then(again); };\nagain();", kLittleTime),
                "a.js:2: The microtask queue was still running", "--max-cpu");
  check_stopped(run("a.js", "\n(async () => { for (;;) await 0; })();", kLittleTime),
                "a.js:2: The microtask queue was still running", "--max-cpu");
}

TEST_CASE_FIXTURE(Workspace, "a page that never goes idle is told of --until, with which it succeeds") {
  check_stopped(run("a.js", "\nsetInterval(() => {}, 1000);", kLittleTime), "a.js:2: more timers kept coming",
                "--until");
  check_stopped(run("a.js", "\nconst draw = () => requestAnimationFrame(draw);\ndraw();", kLittleTime),
                "a.js:2: more animation frames kept coming", "--until");
  check_stopped(run("a.js", "setInterval(Function.prototype);", kLittleTime), "The event loop was still running",
                "--until");

  const std::string heavy = "setInterval(() => new ArrayBuffer(1e6), 1);";
  CHECK(run("a.js", heavy, kLittleTime).status == 3);
  CHECK(run("a.js", heavy, std::string(kLittleTime) + " --until 6000").status == 0);
  check_stopped(run("a.js", "\nsetTimeout(() => { for (;;); });", std::string(kLittleTime) + " --until 10"),
                "a.js:2: This code was still running", "--max-cpu");
}

TEST_CASE_FIXTURE(Workspace, "any number of tasks that start-up queued may run, since they end") {
  CHECK(run("a.js", "for (let i = 0; i < 20; i++) setTimeout(() => /^(a+)+$/.test('a'.repeat(22) + '!'), i);",
            "--max-cpu 1")
            .status == 0);
}

TEST_CASE_FIXTURE(Workspace, "native work that multiplies is stopped") {
  for (const std::string use :
       {"JSON.stringify(a)", "JSON.stringify(a, ['x'])", "a.flat(Infinity)", "console.dir(a, {depth: null})",
        "document.querySelector(':is('.repeat(40) + 'p' + ' *)'.repeat(40))"}) {
    CAPTURE(use);
    check_stopped(
        run("a.js",
            "let a = []; for (let i = 0; i < 60; i++) a = [a, a]; document.body.innerHTML = '<div>'.repeat(200);\n" +
                use,
            kLittleTime),
        "a.js:2: This code was still running", "--max-cpu");
  }
}

TEST_CASE_FIXTURE(Workspace, "a search that compares long strings at every place is stopped, or is linear") {
  const std::string strings = "const text = 'a'.repeat(1e7), wanted = 'a'.repeat(5e6) + 'b';\n";
  for (const std::string search : {"text.indexOf(wanted)", "text.lastIndexOf(wanted)"})
    check_stopped(run("a.js", strings + search, kLittleTime), "a.js:2: This code was still running", "--max-cpu");
  CHECK(run("a.js",
            strings + "console.log(text.includes(wanted), text.split(wanted).length, text.replace(wanted, '') == text)",
            "--max-cpu 60")
            .out == "false 1 true\n");
}

TEST_CASE_FIXTURE(Workspace, "native work that is quadratic is stopped, with its line") {
  for (const std::string use : {"'a'.replace(/(?<x>a)/, '$<'.repeat(3e6))",
                                "document.body.innerHTML = '<input type=radio name=a checked>'.repeat(3e4)",
                                "document.body.className = names.join(' '); document.body.classList.add('x')",
                                "document.body.style.cssText = names.join(':1;')",
                                "console.table(names.slice(0, 2e4).map((name) => ({[name]: 1})))"}) {
    CAPTURE(use);
    check_stopped(run("a.js", "const names = Array.from({length: 2e5}, (_, index) => '--a' + index);\n" + use,
                      std::string(kTimeForMarkup) + " --max-memory 4000"),
                  "a.js:2: This code was still running", "--max-cpu");
  }
}

TEST_CASE("work that never reports to the meter ends the process, and work that does is left to the meter") {
  const auto status_of = [](bool reports) {
    const pid_t child = fork();
    if (child == 0) {
      close(STDERR_FILENO);
      loop::EventLoop loop;
      loop.meter().set_limits({.cpu_seconds = INFINITY});
      const cli::LastResort last_resort({.cpu_seconds = 1});
      while (std::clock() < CLOCKS_PER_SEC * 5 / 2) {
        if (reports) loop.meter().check_clock();
      }
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  };
  CHECK(status_of(false) == 3);
  CHECK(status_of(true) == 0);
}

TEST_CASE_FIXTURE(Workspace, "integer keys that came out of order are enumerated within the limits") {
  const Outcome outcome = run("a.js", R"(const byId = {z: 0, a: 0};
    for (let i = 200000; i--;) byId[i] = i;
    let count = 0, inOrder = true;
    for (const key in byId) inOrder &&= key === (count < 200000 ? String(count) : 'za'[count - 200000]), count++;
    console.log(count, inOrder, JSON.stringify(byId).slice(0, 13));)",
                              "--max-cpu 20");
  CHECK(outcome.out == "200002 true {\"0\":0,\"1\":1,\n");
}

TEST_CASE_FIXTURE(Workspace, "layout answers to the limits, wherever it is asked for") {
  write("floats.html",
        "<style>div { float: left; width: 100px; height: 20px }</style><body>"
        "<script>document.body.innerHTML = '<div></div>'.repeat(20000)</script>");
  for (const std::string use : {"--step 'eval try { document.body.scrollHeight } finally { console.log(1) }'",
                                "--step 'click div'", "--step 'screenshot a.png'", "--screenshot a.png",
                                "--step 'eval new ResizeObserver(console.log).observe(document.body)'"}) {
    CAPTURE(use);
    const Outcome outcome = taskwheel(std::string("run floats.html ") + kTimeForMarkup + ' ' + use);
    CHECK(outcome.status == 3);
    CHECK(outcome.out == "");
    CHECK(outcome.err.find("Layout or painting was still running") != std::string::npos);
    CHECK_FALSE(std::filesystem::exists(folder / "a.png"));
  }
  const Outcome stepper = taskwheel(std::string("explain floats.html --html steps.html ") + kTimeForMarkup);
  CHECK(stepper.err.find("the stepper lacks the page's later pictures. Layout") != std::string::npos);
  CHECK_FALSE(read("steps.html").empty());
}

TEST_CASE_FIXTURE(Workspace, "a picture can be taken of a page whose script was stopped") {
  const Outcome outcome =
      run("a.html", "<p>a<script>for (;;);</script>", std::string(kTimeForMarkup) + " --screenshot a.png");
  CHECK(outcome.status == 3);
  CHECK(read("a.png").starts_with("\x89PNG"));
}

TEST_CASE_FIXTURE(Workspace, "a regular expression that backtracks for ever is named") {
  check_stopped(run("a.js", "\n/^(a+)+$/.test('a'.repeat(60) + '!');", kLittleTime),
                "a.js:2: A regular expression was still running", "--max-cpu");
  // By then PCRE2 has given up, which must not become an error that the script can catch.
  check_stopped(run("a.js", "\ntry { /^(a+)+$/.test('a'.repeat(60) + '!'); } catch {}", "--max-cpu 3"),
                "a.js:2: A regular expression was still running", "--max-cpu");
}

TEST_CASE_FIXTURE(Workspace, "runaway allocation is stopped, in script or in native code") {
  for (const std::string runaway :
       {"for (const list = []; ;) list.push('x'.repeat(1e4) + list.length);", "for (let text = 'x'; ;) text += text;",
        "new Array(4e9).fill(0);", "for (const {body} = document; ;) body.append(body.cloneNode(true));",
        "for (let blob = new Blob(['x']); ;) blob = new Blob([blob, blob]);"}) {
    CAPTURE(runaway);
    check_stopped(run("a.js", '\n' + runaway, "--max-memory 4 --max-cpu 60"), "a.js:2: Out of memory", "--max-memory");
  }
}

TEST_CASE_FIXTURE(Workspace, "endless microtasks that fill the memory first are named as microtasks") {
  for (const std::string megabytes : {"8", "9", "10"}) {
    check_stopped(run("a.js", "\nconst again = () => Promise.resolve().then(again);\nagain();",
                      "--max-cpu 60 --max-memory " + megabytes),
                  "a.js:2: Out of memory: the microtask queue", "--max-memory");
  }
}

// AddressSanitizer itself needs more address space than any cap leaves.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE_FIXTURE(Workspace, "memory that the system refuses ends the run like the limit") {
  write("timers.js", "for (const f = () => {}; ;) try { setTimeout(f, 10); } catch {}");
  write("nodes.js", "for (;;) document.body.append(document.createElement('p'));");
  write("tasks.js", "const fork = () => { setTimeout(fork); setTimeout(fork); }; fork();");
  write("worker.js", "new Worker('timers.js');");
  for (const std::string name : {"timers.js", "nodes.js", "tasks.js", "worker.js"}) {
    CAPTURE(name);
    const Outcome outcome = shell("ulimit -v 150000; taskwheel run --max-cpu 60 " + name);
    CHECK(outcome.status == 3);
    CHECK(outcome.err.find("more than the system allows") != std::string::npos);
    CHECK(outcome.err.find("--max-memory") == std::string::npos);
  }
}

TEST_CASE_FIXTURE(Workspace, "workers for which the system has no memory end the run, and do not crash it") {
  write("a.js", "for (let i = 0; i < 100; i++) new Worker(URL.createObjectURL(new Blob(['postMessage(1)'])));");
  for (const std::string cap : {"-v 4000000", "-d 4000000", "-v 1000000", "-d 500000", "-d 100000"}) {
    for (const std::string clock : {"virtual", "real"}) {
      CAPTURE(cap);
      const Outcome outcome =
          shell(std::string("ulimit ").append(cap).append("; taskwheel run a.js --clock ").append(clock));
      CHECK(outcome.status == 3);
      CHECK(outcome.err.find("more than the system allows") != std::string::npos);
    }
  }
}

// AddressSanitizer's own memory would pass the limit before layout began.
TEST_CASE_FIXTURE(Workspace, "a picture that needs too much memory is given up") {
  const Outcome outcome = run(
      "a.html", "<body><script>document.body.innerHTML = '<table>' + '<tr><td>1<td><b>b</b>'.repeat(10000)</script>",
      "--max-memory 50 --screenshot a.png");
  check_stopped(outcome, "Out of memory: laying out the page", "--max-memory");
  CHECK_FALSE(std::filesystem::exists(folder / "a.png"));
}
#endif

TEST_CASE_FIXTURE(Workspace, "garbage does not count against the memory limit, even in cycles") {
  const Outcome outcome = run("a.js",
                              "for (let i = 0; i < 60; i++) { const o = {data: new ArrayBuffer(1e6)}; o.o = o; }\n"
                              "console.log('done');",
                              "--max-memory 50");
  CHECK(outcome.out == "done\n");
}

TEST_CASE_FIXTURE(Workspace, "a flood of output is cut at the same line in every run") {
  const Outcome outcome = run("a.js", "\nfor (let i = 100; ; i++) console.log(i);", "--max-output 0.01");
  check_stopped(outcome, "a.js:2: Flood of output", "--max-output");
  CHECK(outcome.out.starts_with("100\n101\n"));
  CHECK(outcome.out.ends_with("398\n399\n"));
  check_stopped(run("a.js", "\nsetInterval(() => console.log('tick'), 1000);", "--max-output 0.01"),
                "a.js:2: from timers that kept coming", "--until");
  CHECK(run("a.js", "setInterval(() => { throw 1; });", "--max-output 0.01").err.find("Flood") != std::string::npos);
}

TEST_CASE_FIXTURE(Workspace, "a worker's runaway ends the page, after what it logged") {
  write("worker.js", "console.log('started');\nfor (;;);");
  for (const std::string clock : {" --clock virtual", " --clock real"}) {
    const Outcome outcome = run("a.js", "new Worker('worker.js');", kLittleTime + clock);
    check_stopped(outcome, "worker.js:2: This code was still running", "--max-cpu");
    CHECK(outcome.out == "started\n");
  }
}

TEST_CASE_FIXTURE(Workspace, "Node's hosts have the same limits, and no exit listener outlasts one") {
  for (const std::string host : {" --host node", " --host node10"}) {
    const auto check = [&](const std::string& queue, const std::string& kind, const std::string& option) {
      const Outcome outcome = run("a.js",
                                  "process.on('exit', console.log).on('uncaughtException', console.log);\n"
                                  "const again = () => { " +
                                      queue + "; };\nagain();",
                                  kLittleTime + host);
      check_stopped(outcome, "a.js:2: " + kind, option);
      CHECK(outcome.out == "");
    };
    check("process.nextTick(again)", "The nextTick queue was still running", "--max-cpu");
    check("setImmediate(again)", "more immediates kept coming", "--until");
    check("require('fs').readFile(__filename, again)", "more tasks kept coming", "--until");
    CHECK(run("a.js", "process.stdout.write('kept'); for (;;);", kLittleTime + host).out.starts_with("kept"));
    check("for (;;) require('path').join('a', 'b')", "This code was still running", "--max-cpu");
  }
}

TEST_CASE_FIXTURE(Workspace, "a limit is a positive number") {
  for (const std::string value : {"0", "-1", "nan", "4s"}) CHECK(run("a.js", "", "--max-cpu=" + value).status == 2);
  CHECK(run("a.js", "console.log(1)", "--max-cpu inf --max-memory inf --max-output inf").out == "1\n");
}

}  // namespace taskwheel::testing
