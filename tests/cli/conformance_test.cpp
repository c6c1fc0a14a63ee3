// scripts/conformance, on made-up checkouts.
#include <doctest/doctest.h>

#include "tests/cli/program.h"

namespace taskwheel::testing {
namespace {

struct Checkout : Workspace {
  [[nodiscard]] Outcome conformance(const std::string& options) const {
    return shell("node '" TASKWHEEL_SOURCE_DIR "/scripts/suites/main.mjs' --program taskwheel " + options);
  }
  void add_test262(const std::string& name, const std::string& metadata, const std::string& source) const {
    write("test/" + name, "/*---\n" + metadata + "\n---*/\n" + source);
  }
  [[nodiscard]] std::string failed_files() const { return shell("cut -f1 failures | xargs -n1 basename | xargs").out; }
};

TEST_CASE_FIXTURE(Checkout, "each file of test262 is counted, and run as its metadata asks") {
  write("harness/assert.js", "function assert(holds) { if (!holds) throw new Error('no') }");
  write("harness/sta.js", "");
  write("harness/one.js", "var one = 1");
  write("harness/doneprintHandle.js", "function $DONE() { print('Test262:AsyncTestComplete') }");
  const std::string negative = "negative:\n  phase: parse\n  type: SyntaxError";
  add_test262("language/async.js", "flags: [async]", "Promise.reject(); Promise.resolve().then($DONE)");
  add_test262("language/includes.js", "includes:\n  - one.js\nflags: [noStrict]", "with ({}) assert(one)");
  add_test262("language/module.js", "flags: [module]", "import a from './a_FIXTURE.js'; assert(a)");
  write("test/language/a_FIXTURE.js", "export default 1");
  add_test262("language/negative.js", negative, "export {}");
  add_test262("language/raw.js", "flags: [raw]", "if (this.assert) throw 1");
  add_test262("language/host.js", "",
              "var b = new ArrayBuffer(1); $262.detachArrayBuffer(b); $262.evalScript('let c = b.byteLength');"
              "try { $262.evalScript('let c') } catch (e) { c += e.name } assert(c == '0SyntaxError')");
  add_test262("built-ins/lacking.js", "features: [Symbol, Temporal]", "assert(false)");
  add_test262("built-ins/parses.js", negative, "");
  add_test262("built-ins/sloppy.js", "", "with ({});");
  add_test262("built-ins/unfinished.js", "flags: [async]", "");
  add_test262("built-ins/wrong-error.js", negative, "null.a");
  add_test262("intl402/a.js", "", "");
  CHECK(conformance("--test262 . --failures failures").out ==
        R"(test262: a file passes if it does in each mode that it asks for

Not in this checkout: test/annexB, test/harness, test/staging
      13  files
       1  are helpers or data
      12  are tests
       1  are left out: they test Intl, which is another standard
      11  are in scope

By folder:
       0  of 5 (0.0%) test/built-ins
       6  of 6 (100.0%) test/language

By what a test needs and taskwheel lacks (a test may need several):
       0  of 1 (0.0%) Temporal

In all:
       6  of 11 (54.5%) pass
       6  of 10 (60.0%) pass among those that need nothing of that list

)");
  CHECK(failed_files() == "lacking.js parses.js sloppy.js unfinished.js wrong-error.js\n");
  CHECK(conformance("--test262 . --only test/lang --every 4").out.find("2  are run: this is a sample of one in 4") !=
        std::string::npos);
}

TEST_CASE_FIXTURE(Checkout, "a file of web-platform-tests passes only if all its subtests do") {
  std::filesystem::create_directory(folder / "resources");
  std::filesystem::copy(TASKWHEEL_SOURCE_DIR "/cli/test/resources/testharness.js", folder / "resources");
  write("dom/page.html", "<script src=/resources/testharness.js></script><script>test(() => {})</script>");
  write("url/half.any.js", "test(() => {}); test(assert_unreached)");
  write("url/skips.any.js", "test(() => assert_implements_optional(false))");
  write("url/server.any.js", "fetch('echo.py')");
  write("url/worker.any.js", "// META: global=worker");
  write("url/resources/helper.html", "");
  write("css/elsewhere.any.js", "");
  const std::string out = conformance("--wpt . --failures failures").out;
  for (const char* line : {"6  files\n", "5  are tests\n", "1  are left out: they need the suite's server",
                           "1  are left out: they need the page", "1  of 1 (100.0%) dom\n", "1  of 3 (33.3%) pass\n"})
    CHECK_MESSAGE(out.find(line) != std::string::npos, out);
  CHECK(failed_files() == "half.any.js skips.any.js\n");

  CHECK(conformance("--wpt . --failures dom/page.html").status == 2);
  CHECK(conformance("--wpt . --only nothing").status == 2);
  CHECK(conformance("--test262 .").err == "conformance: . is not a checkout of test262: it has no harness/assert.js\n");
}

}  // namespace
}  // namespace taskwheel::testing
