#include "engine/web/missing_apis.h"

#include <doctest/doctest.h>

#include "engine/io/ascii.h"
#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

/// What the last line of the diagnostics says is not supported, or nothing.
std::string named_as_missing(const Outcome& outcome) {
  const std::string before = "\ntaskwheel does not support ";
  const std::size_t start = outcome.err.rfind(before);
  if (start == std::string::npos) return "";
  return outcome.err.substr(start + before.size(), outcome.err.size() - start - before.size() - 2);
}

}  // namespace

TEST_CASE_FIXTURE(Workspace, "an uncaught error that comes from a missing API names it") {
  const std::pair<std::string, std::string> kCases[] = {
      {"new WebSocket('ws://a')", "WebSocket"},
      {"new window.WebSocket('ws://a')", "WebSocket"},
      {"self['indexedDB'].open('a')", "indexedDB"},
      {"document.body instanceof window.ShadowRoot", "ShadowRoot"},
      {"class A extends globalThis.ReadableStream {}", "ReadableStream"},
      {"document.getSelection()", "Document.prototype.getSelection"},
      {"document.body.animate({}.frames)", "Element.prototype.animate"},
      {"customElements.define('a-b', class extends HTMLElement { x = this.attachShadow({}) }); new "
       "(customElements.get('a-b'))",
       "Element.prototype.attachShadow"},
      {"navigator.clipboard\n  .writeText('a')", "Navigator.prototype.clipboard"},
      {"const { clipboard } = navigator; setTimeout(() => clipboard.readText())", "Navigator.prototype.clipboard"},
      {"const stream = new Response('a').body\nif (stream == 1 || stream.locked);", "Response.prototype.body"},
      {"const { getReader } = new Response('a').body", "Response.prototype.body"},
      {"for (const file of document.createElement('input').files);", "HTMLInputElement.prototype.files"},
      {"const input = document.createElement('input'); Array.from(input.files)", "HTMLInputElement.prototype.files"},
      {"document.createElement('style').sheet.disabled = true", "HTMLStyleElement.prototype.sheet"},
      {"document.body.innerHTML = '<style></style>'; document.styleSheets[0].insertRule('')",
       "CSSStyleSheet.prototype.insertRule"},
      {"(async () => { await 0; crypto.subtle.digest(); })()", "Crypto.prototype.subtle"},
      {"Array.fromAsync([])", "Array.fromAsync"},
      {"new Set().union(new Set())", "Set.prototype.union"},
      {"[].values().map(String)", "Iterator.prototype.map"},
      {"'a'.bold()", "String.prototype.bold"},
      {"new Worker(URL.createObjectURL(new Blob(['new Blob().stream()'])))", "Blob.prototype.stream"},
  };
  for (const auto& each : kCases) {
    CAPTURE(each.first);
    const Outcome outcome = run("a.js", each.first);
    CHECK(outcome.status == 1);
    CHECK(named_as_missing(outcome) == each.second);
  }
  write("a.js", "document.createRange()");
  CHECK(taskwheel("explore a.js").err == "taskwheel does not support Document.prototype.createRange.\n");
  CHECK(named_as_missing(run("a.js", "Intl.Collator", "--host node")) == "Intl");
  CHECK(named_as_missing(run("a.js", "process.memoryUsage()", "--host node")) == "process.memoryUsage");
  CHECK(named_as_missing(run("a.js", "const { watch } = require('fs'); watch('a')", "--host node")) == "fs.watch");
}

TEST_CASE_FIXTURE(Workspace, "the program's own mistakes are not blamed on a missing API") {
  for (const std::string mistake :
       {"missing()", "document.getSelektion()", "({}).getSelection()", "document.body.play()",
        "let user; if (!navigator.clipboard) user.name", "document.createElement('input').files; ({}).files.length",
        "const clipboard = navigator.clipboard ?? null; clipboard.read()",
        "navigator.clipboard ||= {}; navigator.clipboard.read()",
        "let list = document.fonts; list = undefined; list.length",
        "if (!window.WebSocket) throw new TypeError('no sockets')"}) {
    CAPTURE(mistake);
    const Outcome outcome = run("a.js", mistake);
    CHECK(outcome.status == 1);
    CHECK(named_as_missing(outcome) == "");
  }
  CHECK(named_as_missing(run("a.js", "indexedDB.open('a')", "--host node")) == "");
}

TEST_CASE_FIXTURE(Workspace, "feature tests see each listed API as absent, on a holder that is there") {
  const std::string check = R"(
    const holders = {
      'Iterator.prototype': () => [].values(),
      'CSSStyleSheet.prototype': () => (document.body.innerHTML = '<style></style>', document.styleSheets[0]),
    };
    for (const name of names.split(' ')) {
      const [, path, member] = name.match(/(.*)\.(.*)/);
      const holder = holders[path]?.() ?? path.split('.').reduce((object, key) => object[key], globalThis) ?? require(path);
      if (member in holder) console.log(name);
    }
    console.log(names.includes('globalThis.WebSocket'));)";
  for (const auto& [platform, host] :
       {std::pair(web::Platform::Browser, "--host browser"), {web::Platform::Node, "--host node"}}) {
    const std::string names = ascii::join(web::list_missing_apis(platform), " ");
    const Outcome outcome = run("a.js", std::string("const names = '").append(names).append("';").append(check), host);
    CHECK(outcome.err == "");
    CHECK(outcome.out == "true\n");
  }
}

TEST_CASE_FIXTURE(Workspace, "markup and style that will have no effect are named, once") {
  CHECK(run("a.html", "<style>@keyframes a {}</style><iframe></iframe><iframe></iframe>").err ==
        "taskwheel does not support <iframe>.\ntaskwheel does not support CSS animation.\n");
  write("a.css", "a { -webkit-transition-duration : var(--slow) }");
  for (const std::string markup :
       {"<style>a { color: red; transition: color .3s }</style>", "<link rel=stylesheet href=a.css>",
        "<p style='transition: 1s'><p style='transition: 2s'>",
        "<body><script>document.body.style.transitionDuration = '1s'</script>"}) {
    CAPTURE(markup);
    CHECK(run("a.html", markup).err == "taskwheel does not support CSS transitions.\n");
  }
  CHECK(run("a.html", "<style>.transition:nth-child(2) { transition: none; order: 1 } a { transition: all 0s }</style>")
            .err == "");
}

}  // namespace taskwheel::testing
