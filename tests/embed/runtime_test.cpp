// Scripts, values and bound functions.
#include <duktape.h>

#include <cmath>
#include <map>
#include <thread>

#include "tests/embed/logged_runtime.h"

namespace taskwheel::testing {
namespace {

TEST_CASE_FIXTURE(LoggedRuntime, "evaluate runs microtasks, and run does the rest") {
  runtime.evaluate("setTimeout(log, 0, 'timer'); (async () => log(await 'await'))(); log('script')");
  CHECK(log == "script | await");
  CHECK(!runtime.is_idle());
  runtime.run();
  CHECK(log == "script | await | timer");
  CHECK(runtime.is_idle());
  CHECK(run("setTimeout(log, 1, 'again')") == "script | await | timer | again");
}

TEST_CASE_FIXTURE(LoggedRuntime, "values arrive as the type that is asked for") {
  CHECK(runtime.evaluate<int>("6 * 7") == 42);
  CHECK(runtime.evaluate<std::vector<double>>("[0.1 + 0.2, 5e-324]") == std::vector{0.1 + 0.2, 5e-324});
  CHECK(std::isnan(runtime.evaluate<double>("NaN")));
  CHECK(runtime.evaluate<std::string>("'中😀\\0\\ud800'") == std::string("中😀\0\uFFFD", 11));
  CHECK(!runtime.evaluate<std::optional<int>>("undefined"));
  CHECK(runtime.evaluate<boost::json::value>("({a: [1, null], b: undefined, c: new Date(0)})") ==
        boost::json::value{{"a", {1, nullptr}}, {"c", "1970-01-01T00:00:00.000Z"}});
}

TEST_CASE_FIXTURE(LoggedRuntime, "a value that would lose something is refused, unless nobody asked for it") {
  const auto problem = [&](const char* script) {
    runtime.evaluate(script);
    return error_of([&] { runtime.evaluate<boost::json::value>(script); }).message;
  };
  CHECK(problem("var a = {}; a.a = a") == "TypeError: a value that contains itself cannot be passed to C++");
  CHECK(problem("({f() {}})") == "TypeError: a function cannot be passed to C++");
  CHECK(problem("new Map") == "TypeError: an object of the class Map cannot be passed to C++");
  CHECK(problem("Promise.resolve()").ends_with("await it, or ask for a std::future"));
  CHECK(problem("for (var b, i = 0; i < 999; i++) b = [b]").find("nested") != std::string::npos);
  CHECK(problem("Array(1e9)").find("ten million") != std::string::npos);
  CHECK(error_of([&] { runtime.evaluate<int>("1.5"); }).message.starts_with("the result has the wrong type: "));
}

TEST_CASE_FIXTURE(LoggedRuntime, "call finds any function by its path, and passes data as data") {
  runtime.evaluate("const app = {n: 1, show(...items) { return this.n + JSON.stringify(items) }}");
  CHECK(runtime.call<std::string>("app.show", "'); x('", true, std::map<std::string, int>{{"__proto__", 2}}) ==
        R"(1["'); x('",true,{"__proto__":2}])");
  CHECK(error_of([&] { runtime.call("gone"); }).message == "ReferenceError: gone is not defined");
}

TEST_CASE_FIXTURE(LoggedRuntime, "an error goes to the caller if there is one, with its place") {
  const Error error =
      error_of([&] { runtime.evaluate("\nconst f = () => { throw new RangeError('no') };\nf()", "a.js"); });
  CHECK(std::string(error.what()) == "a.js:2:25: RangeError: no");
  CHECK(error.stack == "    at f (a.js:2:25)\n    at a.js:3:1");
  CHECK(error_of([&] { runtime.evaluate("let let"); }).message.starts_with("SyntaxError"));
  CHECK(run("setTimeout(() => { throw new Error('later') }); setTimeout(() => Promise.reject(new Error('lost')))") ==
        "! script:1:26: Error: later | ! script:1:81: Error: lost");
}

TEST_CASE_FIXTURE(LoggedRuntime, "a future takes what a promise settles with") {
  auto fulfilled = runtime.evaluate<std::future<int>>("new Promise(done => setTimeout(done, 1, 7))");
  auto rejected = runtime.evaluate<std::future<void>>("(async () => { await null; throw new Error('no') })()");
  auto never = runtime.evaluate<std::future<void>>("new Promise(() => {})");
  runtime.run();
  CHECK(fulfilled.get() == 7);
  CHECK(error_of([&] { rejected.get(); }).kind == Error::Kind::Rejection);
  CHECK(log == "");
  runtime.stop();
  runtime.run();
  CHECK(error_of([&] { never.get(); }).kind == Error::Kind::Stopped);
}

TEST_CASE_FIXTURE(LoggedRuntime, "a bound function's signature decides its conversions") {
  runtime.bind("repeat", [](const std::string& text, std::optional<int> count) {
    return std::vector<std::string>(count.value_or(1), text);
  });
  runtime.bind("count", [calls = 0]() mutable { return ++calls; });
  runtime.bind("fail", [] { throw std::runtime_error("no disk"); });
  runtime.bind("odd", [] { throw 1; });  // NOLINT(hicpp-exception-baseclass)
  runtime.bind("nested", [&](std::string_view source) { return runtime.evaluate<int>(source); });
  CHECK(run(R"(log(repeat('é', 2).join(), repeat('b').join(), count(), count(), nested('1 + 1'), repeat.name);
    for (const f of [() => repeat('a', 'b'), fail, odd, () => nested('throw 5')]) try { f() } catch (e) { log(`${e}`) })") ==
        "é,é b 1 2 2 repeat | TypeError: repeat: argument 2 has the wrong type: not a number | Error: no disk | "
        "Error: odd threw a C++ exception | Error: script:1:1: 5");
}

TEST_CASE_FIXTURE(LoggedRuntime, "a function with a resolver settles its promise later, from any thread") {
  std::jthread worker;
  runtime.bind("twice",
               [&](const Resolver& resolver, int n) { worker = std::jthread([=] { resolver.resolve(2 * n); }); });
  runtime.bind("first", [](Resolver resolver) {  // NOLINT(performance-unnecessary-value-param)
    resolver.reject("first");
    resolver.resolve();
  });
  runtime.bind("drop", [](const Resolver&) {});
  runtime.bind("fail", [](const Resolver&) { throw std::runtime_error("thrown"); });
  CHECK(run(R"((async () => {
    log(await twice(21));
    for (const f of [first, drop, fail, twice, () => twice(log)]) await f().catch(e => log(e.message));
  })())") ==
        "42 | first | drop ended without a result | thrown | twice: argument 1 has the wrong type: not a number | "
        "a function cannot be passed to C++");
}

TEST_CASE_FIXTURE(LoggedRuntime, "a program's own Duktape stays its own") {
  const std::unique_ptr<duk_context, decltype(&duk_destroy_heap)> own(duk_create_heap_default(), &duk_destroy_heap);
  runtime.bind("own", [&](const std::string& source) {
    duk_eval_string(own.get(), source.c_str());
    return std::string(duk_get_string(own.get(), -1));
  });
  CHECK(run("log(typeof Promise, own('typeof Promise'))") == "function undefined");
}

TEST_CASE("scripts can read only under a root") {
  const char* script = R"((async () => {
    log(typeof document, typeof crypto, (await fetch('cases/answer.mjs')).status);
    log(await import('./cases/answer.mjs').then(module => module.default, () => 'refused'));
  })())";
  const std::string without_root = LoggedRuntime().run(script);
  CHECK(without_root.find("undefined undefined 404") != std::string::npos);
  CHECK(without_root.ends_with("refused"));
  CHECK(LoggedRuntime({.root = TASKWHEEL_SOURCE_DIR "/tests/embed"}).run(script).ends_with("200 | 42"));
  CHECK(LoggedRuntime({.root = TASKWHEEL_SOURCE_DIR "/tests/embed/cases"})
            .run("fetch('%2e%2e%2fCMakeLists.txt').then(response => log(response.status))")
            .ends_with("404"));
}

TEST_CASE("the virtual clock skips waits, but not one for C++") {
  LoggedRuntime logged({.virtual_clock = true});
  std::jthread worker;
  logged.runtime.bind("work",
                      [&](const Resolver& resolver) { worker = std::jthread([=] { resolver.resolve("done"); }); });
  CHECK(logged.run("setTimeout(() => log(new Date().toJSON()), 86_400_000); work().then(log)") ==
        "done | 2025-01-02T00:00:00.000Z");
}

}  // namespace
}  // namespace taskwheel::testing
