#include <doctest/doctest.h>

#include <regex>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

void check_refusal(const Outcome& outcome, const std::string& message) {
  CHECK(outcome.err == "taskwheel: " + message + "\n");
  CHECK(outcome.status == 2);
}

TEST_CASE_FIXTURE(Workspace, "only log, info and debug reach standard output") {
  const Outcome outcome =
      run("a.js", "for (const level of ['log', 'warn', 'info', 'error', 'debug']) console[level](level)");
  CHECK(outcome.out == "log\ninfo\ndebug\n");
  CHECK(outcome.err == "warn\nerror\n");
  CHECK(outcome.status == 0);
}

TEST_CASE_FIXTURE(Workspace, "the console shows nodes as markup") {
  CHECK(run("a.html", "<p id=a>hi</p><ul><li>x</ul><script>console.log(a, a.firstChild, a.nextSibling)</script>").out ==
        "<p id=\"a\">hi</p> #text \"hi\" <ul>…</ul>\n");
}

TEST_CASE_FIXTURE(Workspace, "a script can come from standard input") {
  write("input", "console.log('中文 😀', document.body.localName)");
  CHECK(taskwheel("run - <input").out == "中文 😀 body\n");
}

TEST_CASE_FIXTURE(Workspace, "input that cannot be used gets one message and status 2") {
  check_refusal(taskwheel("run gone.js"), "cannot read gone.js: No such file or directory");
  check_refusal(taskwheel("run gone/a.js"), "cannot read gone/a.js: No such file or directory");
  check_refusal(run("a.txt", ""), "cannot tell what a.txt is: its name must end in .html, .htm, .js or .mjs");
  check_refusal(run("a.js", "", "--fast"), "The following argument was not expected: --fast (see taskwheel --help)");
  check_refusal(run("a.js", "", "--until soon"),
                "--until: 'soon' is not a number of milliseconds (see taskwheel --help)");
  check_refusal(run("a.js", "", "--now 2025-02-30"),
                "--now: '2025-02-30' is not a date such as 2025-03-01 or 2025-03-01T09:30:00Z (see taskwheel --help)");
  check_refusal(run("a.js", "", "--root gone"), "the root gone is not a folder");
  check_refusal(run("a.js", "", "--step 'wait -1'"), "--step: '-1' is not a number of milliseconds");
  check_refusal(run("a.js", "", "--step click"), "--step: the step needs an argument: click SELECTOR");
  check_refusal(run("a.js", "console.log(1)", ">/dev/full"), "cannot write the output: No space left on device");
}

TEST_CASE_FIXTURE(Workspace, "an unknown step is refused, with its line, before the page runs") {
  write("a.steps", "wait 1\n\ntap button\n");
  const Outcome outcome = run("a.js", "console.log('ran')", "--steps a.steps");
  CHECK(outcome.err.starts_with("taskwheel: a.steps:3: unknown step 'tap'; the steps are click SELECTOR, "));
  CHECK(outcome.out.empty());
  CHECK(outcome.status == 2);
}

TEST_CASE_FIXTURE(Workspace, "a click that cannot happen says why, and keeps what was logged") {
  write("a.html", "<button hidden>x</button><i></i><script>console.log('before')</script>");
  const Outcome missing = taskwheel("run a.html --step 'click #no'");
  check_refusal(missing, "--step: '#no' matches no element");
  CHECK(missing.out == "before\n");
  check_refusal(taskwheel("run a.html --step 'click a['"), "--step: 'a[' is not a valid selector");
  check_refusal(taskwheel("run a.html --step 'click button'"), "--step: 'button' is hidden, so it cannot be clicked");
  check_refusal(taskwheel("run a.html --step 'click i'"), "--step: 'i' has no size, so it cannot be clicked");
}

TEST_CASE_FIXTURE(Workspace, "a click scrolls to its target, and names what covers it") {
  write("a.html",
        "<body onclick='console.log(event.target.id, scrollY > 0)'><button id=near>x</button>"
        "<div id=cover style='position: absolute; top: 0; left: 0; width: 99px; height: 99px'></div>"
        "<div style='height: 2000px'></div><button id=far>x</button>");
  const Outcome outcome = taskwheel("run a.html --step 'click #near' --step 'click #far'");
  CHECK(outcome.out == "cover false\nfar true\n");
  CHECK(outcome.err.starts_with(
      "--step: '#near' is covered or takes no pointer events; the click goes to <div id=\"cover\""));
}

TEST_CASE_FIXTURE(Workspace, "a syntax error shows its place in the page, and later scripts still run") {
  const Outcome outcome =
      run("site/a.html", "<p>\n<script>\nlet x = (1;\n</script><script>console.log('next')</script>");
  CHECK(outcome.err.starts_with(
      "site/a.html:3:11: Uncaught SyntaxError: Unexpected token ';'\nlet x = (1;\n          ^\n"));
  CHECK(outcome.out == "next\n");
  CHECK(outcome.status == 1);
}

TEST_CASE_FIXTURE(Workspace, "an uncaught error gives status 1 and does not stop the loop") {
  const Outcome outcome = run(
      "我 的.js", "setTimeout(() => {\n  throw new RangeError('far');\n});\nsetTimeout(() => console.log('after'));");
  CHECK(first_line(outcome.err) == "我 的.js:2:9: Uncaught RangeError: far");
  CHECK(outcome.out == "after\n");
  CHECK(outcome.status == 1);
}

TEST_CASE_FIXTURE(Workspace, "an error in a handler attribute points into the attribute") {
  CHECK(first_line(run("a.html", "<p>\n<body onload=\"missing()\">").err) ==
        "a.html:2:15: Uncaught ReferenceError: missing is not defined");
  CHECK(first_line(run("a.html", "<p>\n<body onload=\"open(\">").err) ==
        "a.html:2:20: Uncaught SyntaxError: Unexpected end of input");
}

TEST_CASE_FIXTURE(Workspace, "an unhandled rejection gives status 1, unless the page deals with it") {
  const Outcome outcome = run("a.js", "Promise.reject(new Error('no'))");
  CHECK(first_line(outcome.err) == "a.js:1:16: Uncaught (in promise) Error: no");
  CHECK(outcome.status == 1);
  CHECK(run("a.js", "onunhandledrejection = () => false; onerror = () => true; Promise.reject(1); throw 2").status ==
        0);
}

TEST_CASE_FIXTURE(Workspace, "steps run in the order given, from either option") {
  write("a.steps",
        "\xEF\xBB\xBF# a comment\r\nwait 1000\r\n  eval console.log('file', performance.now() >= 1000)\r\n\r\n");
  const Outcome outcome =
      run("a.html", "<img onload=console.log('image')><script>onload = () => console.log('window')</script>",
          "--step load --steps a.steps --step 'load img'");
  CHECK(outcome.out == "window\nwindow\nfile true\nimage\n");
}

TEST_CASE_FIXTURE(Workspace, "typed text keeps its spaces, and a chord holds its modifiers") {
  write("a.html", "<input id=a oninput='console.log(`[${value}]`)' onfocus='console.log(id)'><input id=b>");
  CHECK(taskwheel("run a.html --step 'click #b' --step 'press Shift+Tab' --step 'type  A+' --step 'press ctrl+a' "
                  "--step 'press +'")
            .out == "a\n[ ]\n[ A]\n[ A+]\n[+]\n");
  check_refusal(taskwheel("run a.html --step 'press Entre'"),
                "--step: 'Entre' is not a key; keys are written like a, Enter, Space, ArrowUp or Shift+Tab");
}

TEST_CASE_FIXTURE(Workspace, "a timer never seems early, even when timed from the first instant") {
  CHECK(run("a.js", R"(const start = performance.now();
    let early = 0;
    for (let delay = 0; delay < 200; delay++) setTimeout(() => { early += performance.now() - start < delay; }, delay);
    setTimeout(() => console.log(early), 200))")
            .out == "0\n");
}

TEST_CASE_FIXTURE(Workspace, "a busy-wait on the stamps of new events ends") {
  CHECK(run("a.js", "while (new Event('x').timeStamp < 50); console.log('over')").out == "over\n");
}

TEST_CASE_FIXTURE(Workspace, "--until ends a page that never goes idle") {
  const Outcome outcome =
      run("a.js", "setInterval(() => console.log(Math.round(performance.now())), 100)", "--until 300");
  CHECK(outcome.out == "100\n200\n300\n");
  CHECK(outcome.status == 0);
}

TEST_CASE_FIXTURE(Workspace, "the date and chance are fixed, and options change them") {
  write("date.js", "console.log(new Date().toISOString())");
  CHECK(taskwheel("run date.js").out == "2025-01-01T00:00:00.000Z\n");
  CHECK(taskwheel("run date.js --now 1999-12-31").out == "1999-12-31T00:00:00.000Z\n");
  CHECK(taskwheel("run date.js --now 2030-06-01T08:00:01.5+08:00").out == "2030-06-01T00:00:01.500Z\n");
  const std::string usual = run("dice.js", "console.log(Math.random())").out;
  CHECK(usual.starts_with("0."));
  CHECK(taskwheel("run dice.js").out == usual);
  CHECK(taskwheel("run dice.js --seed 7").out != usual);
}

TEST_CASE_FIXTURE(Workspace, "under the real clock a timer really waits") {
  CHECK(run("a.js", "const start = Date.now(); setTimeout(() => console.log(Date.now() - start >= 20), 20)",
            "--clock real")
            .out == "true\n");
}

TEST_CASE_FIXTURE(Workspace, "--dump-dom and pictures show the page as scripts left it") {
  const Outcome outcome =
      run("a.html", "<!doctype html><p>a &amp; b</p>",
          "--step 'screenshot before.png' --step 'eval document.body.append(`中`)' --screenshot after.png --dump-dom");
  CHECK(outcome.out == "<!DOCTYPE html><html><head></head><body><p>a &amp; b</p>中</body></html>\n");
  CHECK(read("before.png").starts_with("\x89PNG"));
  CHECK(read("after.png").starts_with("\x89PNG"));
  CHECK(read("before.png") != read("after.png"));
}

TEST_CASE_FIXTURE(Workspace, "a page reads below its root and nowhere else") {
  write("secret.txt", "secret");
  write("site/open.txt", "open");
  std::filesystem::create_symlink("../secret.txt", folder / "site/link.txt");
  write("site/a.js", R"(for (const url of ['open.txt', '../secret.txt', '..%2Fsecret.txt', 'link.txt']) {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    console.log(request.status, request.responseText);
  })");
  CHECK(taskwheel("run site/a.js").out == "200 open\n404 \n404 \n404 \n");
  CHECK(taskwheel("run site/a.js --root .").out == "200 open\n200 secret\n200 secret\n200 secret\n");
}

TEST_CASE_FIXTURE(Workspace, "files as people save them run like clean ones") {
  CHECK(run("A.JS", "\xEF\xBB\xBF#!/usr/bin/env taskwheel\r\nconsole.log(`a\r\nb`.length)\r\n").out == "3\n");
  CHECK(run("a.HTM",
            "<META CHARSET=gbk><P>\xD6\xD0<SCRIPT>console.log(document.body.firstChild.firstChild.data)</SCRIPT>")
            .out == "中\n");
}

TEST_CASE_FIXTURE(Workspace, "a script cannot catch a failure of the renderer") {
  write("fonts.conf", "<fontconfig/>");
  setenv("FONTCONFIG_FILE", (folder / "fonts.conf").c_str(), 1);
  const Outcome outcome = run("a.js", R"(
    document.body.append('text');
    try { document.body.offsetWidth; } catch { console.log('caught'); })");
  unsetenv("FONTCONFIG_FILE");
  CHECK(outcome.out.empty());
  CHECK(outcome.err.find("no font is installed") != std::string::npos);
  CHECK(outcome.status == 2);
}

TEST_CASE_FIXTURE(Workspace, "deep trees need no deep stack") {
  const Outcome outcome = run("a.js", R"(
    let root = document.createElement('b');
    for (let i = 0; i < 50000; i++) { const parent = document.createElement('b'); parent.append(root); root = parent; }
    document.body.append(root.cloneNode(true));
    console.log(root.outerHTML.length, document.querySelectorAll('b > b').length, root.isEqualNode(document.body.lastChild));
    document.body.innerHTML = '<div>'.repeat(2000);
    console.log(document.querySelectorAll('div').length))");
  CHECK(outcome.out == "350007 50000 true\n2000\n");
}

TEST_CASE_FIXTURE(Workspace, "standard input may be a socket, a non-blocking pipe or a file that is partly read") {
  write("spawn.cjs", R"(
const {stdout} = require('child_process').spawnSync('taskwheel', process.argv.slice(2), {input: 'console.log(6 * 7)'});
process.stdout.write(stdout))");
  for (const std::string command : {"run", "explain", "compare", "explore"})
    CHECK(shell("node spawn.cjs " + command + " -").out.find("42") != std::string::npos);
  CHECK(shell("(printf 'console.log(4'; sleep 0.2; echo '2)') | (dd iflag=nonblock count=0; taskwheel run -)").out ==
        "42\n");
  write("input", "not a script\nconsole.log(42)");
  CHECK(shell("(read -r line; taskwheel run -) <input").out == "42\n");
}

TEST_CASE_FIXTURE(Workspace, "a run that ends before its steps fails, and names the step") {
  write("a.html", "<input autofocus>");
  write("a.steps", "wait 100\nclick input");
  for (const std::string command : {"run", "explain", "explore"}) {
    check_refusal(taskwheel(command + " a.html --steps a.steps --until 50"),
                  "a.steps:2: the run ended before the step 'click input' was carried out; raise --until");
  }
  for (const std::string step : {"type abcdefghijklmnopqrstuvwxyz", "wait 100"}) {
    check_refusal(taskwheel("run a.html --until 30 --step '" + step + "'"),
                  "--step: the run ended before the step '" + step + "' was carried out; raise --until");
  }
  CHECK(taskwheel("run a.html --steps a.steps --step 'wait 10' --step 'wait 0' --until 200").status == 0);
}

TEST_CASE_FIXTURE(Workspace, "crypto repeats only under the virtual clock or with a seed") {
  const std::string script =
      "console.log(crypto.randomUUID()); console.log(...crypto.getRandomValues(new Int32Array(4)))";
  write("a.js", script);
  write("worker.js", "new Worker('a.js')");
  for (const std::string command : {"run a.js", "run worker.js", "run a.js --host node"}) {
    const std::string first = taskwheel(command + " --clock real").out;
    const std::string second = taskwheel(command + " --clock real").out;
    CHECK(std::regex_match(first_line(first),
                           std::regex("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}")));
    CHECK(first_line(first) != first_line(second));
    CHECK(first.substr(first.find('\n')) != second.substr(second.find('\n')));
    CHECK(taskwheel(command + " --clock real --seed 1").out == taskwheel(command).out);
    CHECK(taskwheel(command + " --seed 2").out != taskwheel(command).out);
  }
}

TEST_CASE_FIXTURE(Workspace, "a lone script that parses only as a module runs as one") {
  write("b.js", "export default 'b'");
  const std::string start =
      "console.log(this === undefined, document.readyState); setTimeout(console.log, 0, 'timer');"
      "addEventListener('DOMContentLoaded', () => console.log('loaded'));\n";
  for (const char* syntax : {"console.log(await Promise.resolve('a'))", "import b from './b.js'; console.log(b)",
                             "export {}", "import.meta.url", "for await (const a of [1]) console.log(a)", "await {}"}) {
    const Outcome module = run("a.mjs", start + syntax);
    CHECK(module.out.starts_with("true interactive\n"));
    const Outcome script = run("a.js", start + syntax);
    CHECK(script.out == module.out);
    CHECK(script.status == 0);
    CHECK(taskwheel("run - <a.js").out == module.out);
    CHECK(run("a.cjs", start + syntax).status == 1);
    CHECK(run("a.html", "<script src=a.js></script>").status == 1);
  }
  CHECK(run("a.js", start).out.starts_with("false loading\n"));
  CHECK(run("a.js", "console.log('once'); eval('export {}')").out == "once\n");
}

TEST_CASE_FIXTURE(Workspace, "a lone script that parses as neither gets the error of what it was meant as") {
  for (const std::string host : {"browser", "node"}) {
    const auto error_of = [&](const char* script) { return first_line(run("a.js", script, "--host " + host).err); };
    CHECK(error_of("await 1;\nf(;") == "a.js:2:3: Uncaught SyntaxError: Unexpected token ';'");
    CHECK(error_of("let a, a;\nawait 1") == "a.js:1:8: Uncaught SyntaxError: Identifier 'a' has already been declared");
    CHECK(error_of("with (a);\nf(;") == "a.js:2:3: Uncaught SyntaxError: Unexpected token ';'");
    CHECK(
        error_of("with (a);\nfunction f() { await 1 }").starts_with("a.js:2:16: Uncaught SyntaxError: await is only"));
    CHECK(error_of("import a from 'a';\nlet b: B") ==
          "a.js:2:6: Uncaught SyntaxError: Unexpected token ':'. A type annotation is TypeScript, which taskwheel does "
          "not run: compile it to JavaScript first");
  }
  check_refusal(run("a.ts", ""), "a.ts is TypeScript, which taskwheel does not run: compile it to JavaScript first");
}

// This is Chromium's answer. Firefox has these events only on a touch screen, so it is no ordering case.
TEST_CASE_FIXTURE(Workspace, "touch and mousewheel listeners on the window are passive by default") {
  CHECK(run("a.js", R"(
    for (const type of ['mousewheel', 'touchstart', 'touchmove', 'touchend']) {
      addEventListener(type, (event) => event.preventDefault());
      console.log(dispatchEvent(new Event(type, { cancelable: true })));
    })")
            .out == "true\ntrue\ntrue\nfalse\n");
}

}  // namespace
}  // namespace taskwheel::testing
