#include <doctest/doctest.h>

#include "tests/engine/trace/traced_page.h"

namespace taskwheel::testing {
namespace {

using Type = trace::Event::Type;
using Why = trace::Reason::Kind;

int line_of(const std::optional<trace::Frame>& frame) { return frame ? frame->line : 0; }

TEST_CASE("a log line leads to its task, and that to where it was queued") {
  const TracedPage page(R"(
    setTimeout(function later() {
      log('late');
    }, 30);)");
  REQUIRE(page.history.lines().size() == 1);
  const trace::History::Line& line = page.history.lines()[0];
  CHECK(line_of(line.place) == 3);
  CHECK(line.time == std::chrono::milliseconds(30));
  const trace::History::Entry& timer = *page.history.find(line.work);
  CHECK(timer.work->is(loop::TaskSource::Timer));
  CHECK(page.wording.origin(*timer.work) == "setTimeout at line 2");
  CHECK(trace::excerpt_of(*timer.work) == "function later() { log('late'); }");
  CHECK(timer.first_callback->frame.function == "later");
  CHECK(page.history.find(timer.work->cause)->first_callback->role == trace::Callback::Role::Script);
}

TEST_CASE("the queues keep what waits apart from what is queued") {
  const TracedPage page(R"(
    setTimeout(log, 50); setTimeout(log, 20); setTimeout(log);
    Promise.resolve().then(() => 1).then(() => 2);
    requestAnimationFrame(() => {});
    log('now');)");
  const trace::Queues queues = page.queues_after(page.logged("now"));
  CHECK(queues.tasks(loop::TaskSource::Timer).size() == 1);
  std::vector<std::uint64_t> delayed;
  for (const trace::WorkPtr& work : queues.delayed()) delayed.push_back(work->number);
  CHECK(delayed == std::vector<std::uint64_t>{0, 3, 2});  // The frame, then the timers by their deadlines.
  REQUIRE(queues.microtasks().size() == 1);
  CHECK(trace::excerpt_of(**queues.microtasks().begin()) == "() => 1");
  REQUIRE(queues.waits().size() == 2);
  CHECK(trace::excerpt_of(**queues.waits().begin()) == "() => 2");
}

TEST_CASE("nothing stays in the queues once it has run, been cancelled or become garbage") {
  const TracedPage page(R"(
    clearTimeout(setTimeout(log, 50));
    cancelAnimationFrame(requestAnimationFrame(log));
    requestAnimationFrame(log); requestIdleCallback(() => {});
    Promise.race([]).then(log);
    (async () => { await new Promise((done) => setTimeout(done, 5)); })();)");
  const trace::Queues queues = page.queues_after(page.events.back());
  CHECK(queues.delayed().empty());
  CHECK(queues.waits().empty());
  CHECK(queues.running().empty());
  CHECK(queues.callbacks().empty());
}

TEST_CASE("a frame callback that is a native function runs, and is not cancelled") {
  const TracedPage page("new Promise(requestAnimationFrame);");
  CHECK(page.told({Type::Entered, Type::Cancelled}) == "The script runs | The animation frame callback runs");
}

TEST_CASE("a task moves to the queue of its new priority") {
  const TracedPage page(R"(
    const controller = new TaskController();
    scheduler.postTask(() => {}, { signal: controller.signal });
    controller.setPriority('background');
    log('moved');)");
  const trace::Queues queues = page.queues_after(page.logged("moved"));
  CHECK(queues.tasks(loop::TaskSource::UserVisibleTask).empty());
  CHECK(queues.tasks(loop::TaskSource::BackgroundTask).size() == 1);
}

TEST_CASE("a function goes on from its await") {
  const TracedPage page(R"(
    async function steps() {
      await null;
      log('first');
      await new Promise((done) => setTimeout(done));
      log('second');
    }
    steps();)");
  CHECK(page.queues_after(page.logged("first")).callbacks().at(0)->frame.line == 3);
  CHECK(page.queues_after(page.logged("second")).callbacks().at(0)->frame.line == 5);
  CHECK(page.told({Type::Waiting, Type::Queued}) ==
        "await pauses the function, and queues the rest as Microtask 1 | setTimeout() queues Task 2 (timer) | "
        "await pauses the function until its promise settles | A promise settles, which queues Microtask 2");
}

TEST_CASE("the stack names native functions too") {
  const TracedPage page("function outer() { new Promise(function executor() { log('in'); }); } outer();");
  std::string names;
  for (const trace::Frame& frame : page.logged("in").stack) names += page.wording.name(frame) + ", ";
  CHECK(names == "console.log, executor, new Promise, outer, page.html, ");
}

TEST_CASE("each round of an interval points at the call that set it") {
  const TracedPage page("let n = 0;\nconst id = setInterval(() => { log(++n); if (n == 3) clearInterval(id); }, 10);");
  CHECK(page.wording.origin(*page.logged("3").work) == "setInterval at line 2");
  CHECK(page.logged("3").work->cause == page.logged("2").work->id);
}

TEST_CASE("listeners are named, and one that returns to a script leaves the microtasks waiting") {
  const TracedPage page("b.addEventListener('click', () => queueMicrotask(log)); b.click();",
                        "<p class=a id=b lang=en>text</p>");
  CHECK(page.told({Type::Entered}) == R"(The script runs | The click listener on <p id="b"> runs)");
  CHECK(page.reasons(Why::StackIsNotEmpty) == "no checkpoint: the stack was not empty, so 1 microtask waits");
}

TEST_CASE("a late task says what held it up") {
  const std::string spin = "const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };\n";
  CHECK(doctest::Contains("behind the callback at line 3")
            .checkWith(TracedPage(spin + "setTimeout(log, 10);\nsetTimeout(() => spin(300));")
                           .reasons(Why::BehindTask)
                           .c_str()));
  CHECK(
      doctest::Contains("behind the 100 microtasks of Task 1")
          .checkWith(TracedPage(spin + "setTimeout(log); for (let i = 0; i < 100; i++) queueMicrotask(() => spin(2));")
                         .reasons(Why::BehindMicrotasks)
                         .c_str()));
  CHECK(TracedPage("setTimeout(log, 10); setTimeout(log, 500);").reasons(Why::BehindTask).empty());
}

TEST_CASE("a clamped timer and a promise's extra turns are explained") {
  const TracedPage nested("(function again(n) { if (n) setTimeout(again, 0, n - 1); })(7);");
  CHECK(nested.reasons(Why::Clamped) == "clamped to 4 ms: timers are nested more than five deep");
  const TracedPage adopted("new Promise((resolve) => resolve(Promise.resolve())).then(() => {});");
  CHECK(adopted.reasons(Why::ResolvedWithPromise) == "extra turn: resolved with a promise");
  CHECK(adopted.reasons(Why::PassesResultOn) == "extra turn: it only passes the result on");
  CHECK(TracedPage("Promise.resolve().then(log);").reasons(Why::PassesResultOn).empty());
  CHECK(!TracedPage("Promise.resolve().finally(() => log('last'));").logged("last").work->only_forwards);
}

TEST_CASE("tracing runs no getter and does not move the clock") {
  const TracedPage page(R"(
    const callback = () => log(performance.now());
    Object.defineProperty(callback, 'name', { get() { log('getter'); return 'name'; } });
    for (let i = 0; i < 100; i++) queueMicrotask(() => {});
    queueMicrotask(callback);)");
  REQUIRE(page.history.lines().size() == 1);
  CHECK(page.history.lines()[0].time <= std::chrono::microseconds(10));  // The script's own reading.
}

TEST_CASE("a worker's log lines are tasks of the page's loop") {
  const TracedPage page("new Worker(URL.createObjectURL(new Blob(['console.log(1)'])));");
  CHECK(page.logged("1").work->is(loop::TaskSource::Worker));
}

TEST_CASE("a language is known by the first part of its tag") {
  CHECK(trace::parse_language("zh_CN.UTF-8") == trace::Language::Chinese);
  CHECK(trace::parse_language("EN-gb") == trace::Language::English);
  CHECK(!trace::parse_language("zhx"));
}

}  // namespace
}  // namespace taskwheel::testing
