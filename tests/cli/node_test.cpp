// Node's hosts and `compare`, as far as recordings cannot show them.
#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

struct NodeWorkspace : Workspace {
  [[nodiscard]] Outcome node(const std::string& source, const std::string& name = "a.js") const {
    return run(name, source, "--host node");
  }
};

TEST_CASE_FIXTURE(NodeWorkspace, "an uncaught error ends a Node program") {
  const Outcome outcome = node("setTimeout(() => console.log('late'), 5);\nsetTimeout(() => null.x)");
  CHECK(outcome.out == "");
  CHECK(outcome.err.starts_with("a.js:2:23: Uncaught TypeError"));
  CHECK(outcome.status == 1);
}

TEST_CASE_FIXTURE(NodeWorkspace, "an unhandled rejection ends today's Node, and not Node 10") {
  const std::string source = "Promise.reject(new Error('no')); setTimeout(() => console.log('on'), 5)";
  CHECK(node(source).status == 1);
  const Outcome old = run("a.js", source, "--host node10");
  CHECK(old.out == "on\n");
  CHECK(old.err.starts_with("(node) UnhandledPromiseRejectionWarning: Error: no"));
  CHECK(old.status == 0);
}

TEST_CASE_FIXTURE(NodeWorkspace, "the exit status is the script's") {
  CHECK(node("process.exitCode = 9").status == 9);
  CHECK(node("try { process.exit(4) } catch { process.exitCode = 5; for (;;); }").status == 4);
  CHECK(node("process.on('exit', () => { process.exitCode = 6 }); throw 1").status == 6);
  CHECK(node("process.on('uncaughtException', () => { throw 2 }); throw 1").status == 7);
  CHECK(node("await new Promise(() => {})").status == 13);
}

TEST_CASE_FIXTURE(NodeWorkspace, "an unfinished line is not lost") {
  CHECK(node("process.stdout.write('a')").out == "a\n");
  CHECK(node("process.stdout.write('a'); throw 1").out == "a\n");
  CHECK(node("process.stdout.write('a'); process.exit()").out == "a\n");
  CHECK(run("a.js", "process.stdout.write('a'); for (;;);", "--host node --max-cpu 0.05").out == "a\n");
  CHECK(run("a.js", "setInterval(() => process.stdout.write('.'), 10)", "--host node --until 30").out == "...\n");
}

TEST_CASE_FIXTURE(NodeWorkspace, "a script for another host gets a hint") {
  CHECK(run("a.js", "setImmediate(f)").err.ends_with("hint: setImmediate belongs to Node: pass --host node\n"));
  CHECK(run("a.mjs", "import fs from 'fs'").err.ends_with("hint: fs belongs to Node: pass --host node\n"));
  CHECK(run("a.mjs", "import fs from 'node:fs'").err.ends_with("it belongs to Node: pass --host node\n"));
  CHECK(node("document.title").err.ends_with("hint: document belongs to browsers: pass --host browser\n"));
  CHECK(node("other.title").err.find("hint") == std::string::npos);
  CHECK(node("<p>", "a.html").err == "taskwheel: Node has no page, so a.html needs --host browser\n");
}

TEST_CASE_FIXTURE(NodeWorkspace, "other modules are refused by name") {
  CHECK(node("require('http')")
            .err.starts_with("a.js:1:1: Uncaught Error: Cannot find module 'http': taskwheel loads only"));
  CHECK(node("import 'node:net'").err.starts_with("a.js:1:8: Uncaught Error: Cannot find module 'node:net'"));
}

TEST_CASE_FIXTURE(NodeWorkspace, "a syntax error is reported for the kind of module that was meant") {
  CHECK(node("import 'fs';\nlet = = 1").err.starts_with("a.js:2:"));
  CHECK(node("return;\nlet a = = 1").err.starts_with("a.js:2:9: Uncaught SyntaxError"));
}

TEST_CASE_FIXTURE(NodeWorkspace, "bad JSON is reported with its file and position") {
  write("bad.json", "{\n  \"😀\": 1,\n  oops\n}");
  const std::string import = "import './first.mjs'; import data from './bad.json' with { type: 'json' };";
  write("first.mjs", "console.log('ran')");
  for (const Outcome& outcome : {node("require('./bad')"), node(import, "a.mjs"), run("a.mjs", import)}) {
    CHECK(outcome.err.starts_with("bad.json:3:3: Uncaught SyntaxError: "));
    CHECK(outcome.err.find("bad.json: Unexpected text in JSON at line 3, column 3\n") != std::string::npos);
    CHECK(outcome.out == "");
  }
  for (const auto& [text, message] : {std::pair("", "end of JSON at line 1, column 1"),
                                      {"[1,", "end of JSON at line 1, column 4"},
                                      {"[1] x", "text in JSON at line 1, column 5"},
                                      {"[\"a\n\"]", "text in JSON at line 1, column 4"}}) {
    write("bad.json", text);
    CHECK(node("require('./bad')").err.find(std::string("bad.json: Unexpected ") + message) != std::string::npos);
  }
  write("package.json", "{,}");
  CHECK(node("").err.starts_with("package.json:1:2: Uncaught SyntaxError"));
}

TEST_CASE_FIXTURE(NodeWorkspace, "a package.json can make a script a module") {
  const std::string source = "process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('job'))";
  CHECK(node(source).out == "tick\njob\n");
  write("package.json", "\xEF\xBB\xBF{\"type\": \"module\"}\r\n");
  CHECK(node(source).out == "job\ntick\n");
  CHECK(node("#!/usr/bin/env node\r\n" + source, "a.cjs").out == "tick\njob\n");
}

TEST_CASE_FIXTURE(NodeWorkspace, "fs and require stay below the root, and nothing is written") {
  write("outside.json", "1");
  write("site/a.js", R"(
    const fs = require('fs');
    const attempts = [() => fs.readFileSync('../outside.json'), () => fs.readFileSync('../absent'), () => fs.statSync('link'),
      () => fs.readdirSync('..'), () => require('../outside.json'), () => require('./link'), () => fs.writeFileSync('b', '')];
    for (const attempt of attempts) try { attempt() } catch (error) { console.log(error.code) })");
  std::filesystem::create_symlink("../outside.json", folder / "site/link");
  CHECK(taskwheel("run --host node site/a.js").out ==
        "EACCES\nEACCES\nEACCES\nEACCES\nMODULE_NOT_FOUND\nMODULE_NOT_FOUND\nEROFS\n");
}

TEST_CASE_FIXTURE(NodeWorkspace, "a port that listens for ever ends the run with a warning") {
  const Outcome outcome = node("new MessageChannel().port1.onmessage = () => {}; process.on('exit', console.log)");
  CHECK(outcome.out == "");
  CHECK(outcome.err.starts_with("Node would now wait for ever"));
}

TEST_CASE_FIXTURE(NodeWorkspace, "Node's loop keeps its order under the real clock") {
  CHECK(run("a.js", "setTimeout(() => { setTimeout(console.log, 0, 't'); setImmediate(console.log, 'i') }, 5)",
            "--host node --clock real")
            .out == "i\nt\n");
}

TEST_CASE_FIXTURE(NodeWorkspace, "compare aligns wide text, keeps it text, and says when the hosts agree") {
  write("a.js", R"(console.log('中文中文中文'); console.log('\x1b[2J'))");
  CHECK(taskwheel("compare a.js").out ==
        "    │ browser      │ node         │ node10\n"
        "  1 │ 中文中文中文 │ 中文中文中文 │ 中文中文中文\n"
        "  2 │ \\x1b[2J      │ \\x1b[2J      │ \\x1b[2J\n\nAll three agree.\n");
  write("a.js", "throw 1");
  CHECK(taskwheel("compare - <a.js").status == 1);
}

TEST_CASE_FIXTURE(NodeWorkspace, "the examples in docs/node.md print what it says") {
  std::stringstream file;
  file << std::ifstream(TASKWHEEL_SOURCE_DIR "/docs/node.md").rdbuf();
  const std::string page = file.str();
  std::size_t at = 0;
  const auto next_block = [&](const std::string& fence) {
    const std::size_t start = page.find(fence, at) + fence.size();
    at = page.find("```", start);
    return page.substr(start, at - start);
  };
  int examples = 0;
  for (; page.find("```js\n", at) != std::string::npos; ++examples) {
    write("a.js", next_block("```js\n"));
    const Outcome outcome = taskwheel("compare a.js");
    CHECK(outcome.out.substr(0, outcome.out.find("\n\n") + 1) == next_block("```text\n"));
    CHECK(outcome.status == 0);
  }
  CHECK(examples == 4);
}

}  // namespace
}  // namespace taskwheel::testing
