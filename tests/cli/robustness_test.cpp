// Depth and size, the root, files as people save them, interruptions and determinism.
#include <doctest/doctest.h>

#include <cstdlib>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (; count > 0; --count) result += text;
  return result;
}

bool mentions(const Outcome& outcome, const std::string& text) { return outcome.err.find(text) != std::string::npos; }

/// Defines `show`, which logs what a function returns or the name of what it throws.
const std::string kShow = "const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name); } };\n";

}  // namespace

TEST_CASE_FIXTURE(Workspace, "5,000 calls deep works, also through native code, and no end of them is a RangeError") {
  const Outcome outcome = run("a.js", kShow + R"(
    const plain = (n) => n ? 1 + plain(n - 1) : 0;
    const mapped = (n) => n ? 1 + [n - 1].map(mapped)[0] : 0;
    function* nested(n) { return n ? 1 + (yield* nested(n - 1)) : 0; }
    for (const depth of [5000, Infinity])
      for (const f of [plain, mapped, (n) => nested(n).next().value]) show(() => f(depth));)",
                              "--max-cpu 60");
  CHECK(outcome.out == "5000\n5000\n5000\nRangeError\nRangeError\nRangeError\n");
}

TEST_CASE_FIXTURE(Workspace, "an event that dispatches itself without end is reported as the RangeError that it is") {
  const Outcome outcome = run("a.js", "onclick = () => dispatchEvent(new Event('click'));\nonclick();", "--max-cpu 60");
  CHECK(mentions(outcome, "Uncaught RangeError: Maximum call stack size exceeded"));
}

TEST_CASE_FIXTURE(Workspace, "values may nest 3,000 deep, and far deeper ones are refused") {
  const Outcome outcome = run("a.js", kShow + R"(
    const text = (depth) => '['.repeat(depth) + ']'.repeat(depth);
    show(() => JSON.stringify(structuredClone(JSON.parse(text(3000)))) === text(3000));
    show(() => JSON.parse(text(1e6)));
    show(() => document.querySelector(':is('.repeat(1e5)));
    show(() => document.querySelector(Array(3000).fill('body').join()).localName);)",
                              "--max-cpu 60");
  CHECK(outcome.out == "true\nRangeError\nSyntaxError\nbody\n");
}

TEST_CASE_FIXTURE(Workspace, "markup that gumbo cannot parse is refused, with the cause") {
  for (const auto& [markup, cause] :
       {std::pair<std::string, std::string>(repeated("<span>", 100'000), "5,000 elements are open"),
        {"<table><svg><select><foreignObject><select><td>", "tags are nested"},
        {"<table><math><td><mi><select></table>", "tags are nested"},
        {"<table><svg><desc><![CDATA[x]]>a", "tags are nested"}}) {
    const Outcome outcome = run("a.html", "\n\n" + markup);
    CHECK(outcome.status == 2);
    CHECK(mentions(outcome, "line 3"));
    CHECK(mentions(outcome, cause));
    std::string script = kShow + "show(() => new DOMParser().parseFromString('";
    CHECK(run("a.js", script.append(markup).append("', 'text/html'))")).out == "NotSupportedError\n");
  }
}

TEST_CASE_FIXTURE(Workspace, "markup that multiplies as it is parsed meets the limits") {
  std::string markup;
  for (int id = 0; id < 20'000; ++id) markup += "<p><b id=" + std::to_string(id) + ">x</p>";
  CHECK(run("a.html", markup, "--max-cpu 0.02").status == 3);
}

TEST_CASE_FIXTURE(Workspace, "a long selector in a style sheet fails to match at once") {
  CHECK(run("a.html", "<style>p" + repeated(" *", 30) + ", p" + repeated(" ~ *", 30) +
                          " { width: 1px } body div div div div { width: 7px }</style>" + repeated("<div>", 60) +
                          repeated("<i></i>", 60) + "<div id=a></div><script>console.log(a.offsetWidth)</script>")
            .out == "7\n");
}

TEST_CASE_FIXTURE(Workspace, "no way of loading reads outside the root") {
  write("out.js", "console.log('escaped')");
  write("out.css", "p { width: 123px }");
  write("site/sub/keep", "");
  std::filesystem::create_symlink("../out.js", folder / "site/link.js");
  std::filesystem::create_symlink("../out.css", folder / "site/link.css");
  std::filesystem::create_directory_symlink("..", folder / "site/up");
  REQUIRE(run("site/blank.js", "", "--screenshot out.png").status == 0);
  std::filesystem::create_symlink("../out.png", folder / "site/link.png");
  write("site/worker.js", "onmessage = ({data}) => { try { importScripts(data); } catch {} };");
  write("site/a.html", "<p></p><script>const folder = '" + folder.string() + R"(';
    const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
    const worker = new Worker('worker.js');
    const names = ['../out', '..%2Fout', '%2e%2e/out', 'sub/..%2f..%2fout', '..\\out', '..%5Cout', 'link', 'up/out',
                   folder + '/out', 'file://' + folder + '/out', '/%2F' + folder + '/out', 'out%00/..%2F..%2Fout'];
    for (const name of names) {
      add('script', {src: name + '.js'});
      import(new URL(name + '.js', location.href).href).catch(() => {});
      for (const type of ['classic', 'module']) try { new Worker(name + '.js', {type}); } catch {}
      worker.postMessage(name + '.js');
      fetch(name + '.js').then((response) => response.ok && console.log('fetched'), () => {});
      add('link', {rel: 'stylesheet', href: name + '.css'});
      add('style', {textContent: `@import "${name}.css";`});
      add('img', {src: name + '.png', onload() { console.log('image'); }});
    }
    setTimeout(() => console.log(document.querySelector('p').offsetWidth, document.images[6].offsetWidth === 800), 100);
  </script>)");
  CHECK(taskwheel("run site/a.html").out == "784 false\n");
  // The same page gets out wherever it may.
  const std::string allowed = taskwheel("run site/a.html --root .").out;
  for (const char* line : {"escaped\n", "fetched\n", "image\n", "123 true\n"})
    CHECK(allowed.find(line) != std::string::npos);
}

TEST_CASE_FIXTURE(Workspace, "Node's hosts read nothing outside the root, write nothing and see no environment") {
  write("out.js", "console.log('escaped')");
  write("node_modules/outer/index.js", "console.log('escaped')");
  write("site/package/package.json", R"({"main": "../../out.js"})");
  std::filesystem::create_symlink("../out.js", folder / "site/link.js");
  std::filesystem::create_directory_symlink("..", folder / "site/up");
  write("site/a.js", "const folder = '" + folder.string() + R"(';
    const fs = require('fs');
    const attempt = async (name, f) => { try { if (await f()) console.log(name); } catch {} };
    for (const path of ['../out.js', './link.js', './up/out.js', folder + '/out.js', './package', 'outer']) {
      attempt('require', () => require(path));
      attempt('import', () => import(path));
    }
    for (const path of [__dirname + '/../out.js', __dirname + '/link.js', __dirname + '/up/out.js', folder + '/out.js', '/dev/stdin']) {
      for (const name of ['readFileSync', 'statSync', 'existsSync', 'realpathSync']) attempt(name, () => fs[name](path));
      attempt('promise', () => fs.promises.readFile(path));
    }
    attempt('readdir', () => fs.readdirSync(folder));
    attempt('write', () => fs.writeFileSync(__dirname + '/made.txt', 'x'));
    attempt('environment', () => process.env.PATH);)");
  CHECK(taskwheel("run site/a.js --host node").out == "");
  const std::string allowed = taskwheel("run site/a.js --host node --root .").out;
  for (const char* line : {"escaped\n", "require\n", "import\n", "readFileSync\n", "promise\n", "readdir\n"})
    CHECK(allowed.find(line) != std::string::npos);
  CHECK(!std::filesystem::exists(folder / "site/made.txt"));
}

TEST_CASE_FIXTURE(Workspace, "a script cannot reach the engine's own names") {
  const Outcome outcome = run("a.js", kShow + R"(
    show(() => [typeof Duktape, typeof CBOR, typeof Buffer, typeof process, typeof Uint8Array.allocPlain].join());
    show(() => eval('@key(1)'));
    show(() => Reflect.ownKeys(class extends Error { #a; }).concat(Reflect.ownKeys(new Error)).filter((key) => !/^[a-z]+$/.test(key)).length);
    show(() => ['\x82Source', '\xffSource', '\x82Value'].some((key) => key in (() => {}) || key in new Date));)");
  CHECK(outcome.out == "undefined,undefined,undefined,undefined,undefined\nSyntaxError\n0\nfalse\n");
}

TEST_CASE_FIXTURE(Workspace, "a file may have any name") {
  for (const std::string name : {"作业 1.JS", "Q&amp;A #2 100%.js", "a?b \"c\".MJS"}) {
    const Outcome outcome = run(name, "console.log(1);\nmissing();");
    CHECK(outcome.out == "1\n");
    CHECK(outcome.err.starts_with(name + ":2:1:"));
  }
}

TEST_CASE_FIXTURE(Workspace, "a byte-order mark overrules a declared encoding, and so does one that is not the web's") {
  write("a.js", "console.log('中', document.characterSet)");
  for (const std::string start : {"\xEF\xBB\xBF<meta charset=gbk>", "<meta charset=ucs-2>", "<meta charset=ebcdic-us>"})
    CHECK(run("a.html", start + "<script src=a.js></script>").out == "中 UTF-8\n");

  write("a.js", "\nconsole.log('\xD6\xD0', document.characterSet)");
  CHECK(run("a.html", "<meta charset=unknown><meta charset=gb2312><script src=a.js></script>").out == "中 GBK\n");
  CHECK(taskwheel("run a.js").err.starts_with("a.js:2: this is not UTF-8 text"));

  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string("<meta charset=gbk><script>console.log(document.characterSet)</script>"))
    utf16 += {c, '\0'};
  CHECK(run("a.html", utf16).out == "UTF-16LE\n");
}

TEST_CASE_FIXTURE(Workspace, "a style sheet is in the encoding that it names, or else in the page's") {
  write("named.css", "@charset \"koi8-r\"; #\xD6 { width: 1px }");
  write("imported.css", "#\xD6\xD0 { width: 2px }");
  CHECK(run("a.html", R"(<meta charset=gbk><link rel=stylesheet href=named.css><style>@import "imported.css";</style>
    <p id=&#x436;><p id=&#x4E2D;>
    <script>console.log([...document.querySelectorAll('p')].map((p) => p.offsetWidth).join())</script>)")
            .out == "1,2\n");
}

TEST_CASE_FIXTURE(Workspace, "the links of a page write their queries in its encoding") {
  for (const std::string tag : {"a", "area"}) {
    CHECK(run("a.html", "<meta charset=latin1><" + tag + R"( id=link><script>
      console.log(document.characterSet, link.protocol, `[${link}]`);
      for (const href of ['http://a b/', 'http://b\u00FCcher.example/\u20AC?\u20AC\u4E2D#\u20AC', 'foo://a/?\u20AC']) {
        link.href = href;
        link.port = '1';
        console.log(String(link));
      }</script>)")
              .out ==
          "windows-1252 : []\nhttp://a b/\nhttp://xn--bcher-kva.example:1/%E2%82%AC?%80%26%2320013%3B#%E2%82%AC\n"
          "foo://a:1/?%E2%82%AC\n");
  }
}

TEST_CASE_FIXTURE(Workspace, "many changes to a URL's searchParams stay within the default limits") {
  CHECK(run("a.js", R"(const url = new URL('http://a/');
    for (let i = 0; i < 100000; i++) url.searchParams.append('k', 'v');
    console.log(url.search.length))")
            .out == "400000\n");
}

TEST_CASE_FIXTURE(Workspace, "a typographic quote that fails to close a string is named") {
  CHECK(mentions(run("a.js", "console.log('it’)"), "not closed by the typographic quote ’ (U+2019)"));
}

TEST_CASE_FIXTURE(Workspace, "an error in a script that a script made is blamed on the line that ran it") {
  const Outcome outcome = run("a.html", R"(<body><script>
    const made = Object.assign(document.createElement('script'), {text: '\n\n\n\nmissing()'});
    document.body.append(made);</script>)");
  CHECK(outcome.err.starts_with("a.html:3:"));
  CHECK(mentions(outcome, "at <anonymous>:5:1"));
}

TEST_CASE_FIXTURE(Workspace, "a closed pipe and a full disk end the run with their cause") {
  write("a.js", "for (;;) console.log('line');");
  CHECK(mentions(taskwheel("run a.js >/dev/full"), "cannot write the output: No space left on device"));
  CHECK(shell("(taskwheel run a.js; echo $? >&2) | head -n 1").err ==
        "taskwheel: cannot write the output: Broken pipe\n2\n");
}

TEST_CASE_FIXTURE(Workspace, "Ctrl-C keeps what was logged, and leaves an output file alone") {
  write("a.js", "console.log('ready'); setInterval(() => {}, 10);");
  const std::string old = "\x89PNG\r\n\x1a\n";
  write("a.png", old);
  // The subshell becomes the program, and the reader interrupts it once it has logged.
  const Outcome outcome =
      shell(R"(sh -c 'echo $$; exec env --default-signal=INT taskwheel run a.js --clock real --screenshot a.png' |
                                   (read id; read line; kill -INT $id; echo $line; cat))");
  CHECK(outcome.out == "ready\n");
  CHECK(mentions(outcome, "taskwheel: interrupted"));
  CHECK(read("a.png") == old);
}

TEST_CASE_FIXTURE(Workspace, "the locale, the time zone and the stack's size change nothing") {
  write("a.js", R"(
    console.log(String(new Date), new Date(2025, 6).toLocaleString(), (1234.5).toLocaleString(), 'I'.toLocaleLowerCase());
    console.log(Math.random(), crypto.randomUUID(), performance.now(), navigator.language, navigator.hardwareConcurrency);
    let depth = 0;
    const deeper = () => { depth++; deeper(); };
    try { deeper(); } catch { console.log(depth); })");
  const std::string usual = shell("LC_ALL=C TZ=UTC taskwheel run a.js").out;
  CHECK(usual.starts_with("Wed Jan 01 2025 00:00:00 GMT+0000"));
  CHECK(shell("ulimit -S -s 1024; LC_ALL=tr_TR.UTF-8 TZ=XYZ-9 taskwheel run a.js").out == usual);
}

}  // namespace taskwheel::testing
