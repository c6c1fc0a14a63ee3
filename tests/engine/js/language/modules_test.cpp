// The expected orders are what Node gives for the same files.
#include "engine/js/language/modules.h"

#include <doctest/doctest.h>

#include <map>

#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

using Files = std::map<std::string, std::string>;

class FilesHost final : public js::ModuleHost {
 public:
  FilesHost(loop::EventLoop& loop, Files files) : loop_(loop), files_(std::move(files)) {}

  std::string resolve(std::string_view specifier, const std::string& /*base_url*/) override {
    return std::string(specifier);
  }
  void fetch(const std::string& url, js::ModuleType /*type*/,
             std::function<void(std::optional<js::Source>)> done) override {
    loop_.queue_task(loop::TaskSource::Networking, [this, url, done = std::move(done)] {
      done(files_.contains(url) ? std::optional(js::Source{files_[url], {url, 1, 1}}) : std::nullopt);
    });
  }

 private:
  loop::EventLoop& loop_;
  Files files_;
};

/// Runs the module "main".
std::string run_modules(Files files) {
  TestRealm test;
  js::set_module_host(test.realm, std::make_unique<FilesHost>(test.loop, std::move(files)));
  js::fetch_module_graph(test.realm, "main",
                         [&](const js::ModuleGraph& graph) { js::run_module_graph(test.realm, graph); });
  return test.run("");
}

TEST_CASE("imports are live and read-only") {
  CHECK(run_modules({{"main", "import bump, { n as m } from 'a'; bump(); log(m, bump.name); m = 5;"},
                     {"a", "export let n = 0; export default function () { n++; }"}}) ==
        "1 default | Uncaught TypeError: Assignment to constant variable.");
}

TEST_CASE("a namespace lists what is exported without ambiguity") {
  CHECK(run_modules(
            {{"main", "import * as all from 'a'; log(Object.keys(all), all.inner.z, all['a b'], this);"},
             {"a", "export * from 'b'; export * from 'c'; export * as inner from 'b'; export { z as 'a b' } from 'b';"},
             {"b", "export const z = 1, both = 2; export default 3;"},
             {"c", "export const both = 4;"}}) == "a b,inner,z 1 1 undefined");
}

TEST_CASE("in a cycle, functions work early and constants do not") {
  CHECK(run_modules({{"main", "import 'a'; export function f() { return 'f'; } export const c = 1; log('main');"},
                     {"a", "import { f, c } from 'main'; log(f()); try { c; } catch (e) { log(e.name); }"}}) ==
        "f | ReferenceError | main");
}

TEST_CASE("top-level await holds back importers but not siblings") {
  CHECK(run_modules({{"main", "import 'a'; import 'c'; log('main');"},
                     {"a", "import 'b'; log('a');"},
                     {"b", "log('b waits'); await 0; log('b');"},
                     {"c", "log('c');"}}) == "b waits | c | b | a | main");
  CHECK(run_modules({{"main", "import 'a'; log('main');"}, {"a", "await 0; throw 'late';"}}) == "Uncaught late");
}

TEST_CASE("nothing runs unless the whole graph links") {
  CHECK(run_modules({{"main", "import { b } from 'a';"}, {"a", "log('a');"}}) ==
        "Uncaught SyntaxError: The requested module 'a' does not provide an export named 'b'");
  CHECK(run_modules({{"main", "import 'a'; import 'b';"}, {"a", "log('a');"}, {"b", "}"}}) ==
        "Uncaught SyntaxError: Unexpected token '}'");
}

TEST_CASE("import() evaluates a module once, and remembers its failure") {
  CHECK(run_modules({{"main", R"(const failure = (name) => import(name).catch((e) => e);
                                 log(await failure('a') === await failure('a'), (await failure('absent')).name);)"},
                     {"a", "log('a'); throw new Error();"}}) == "a | true TypeError");
}

}  // namespace
}  // namespace taskwheel::testing
