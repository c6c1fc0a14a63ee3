// Threads, other programs' loops, and stopping.
#include <taskwheel/asio.h>

#include <boost/asio/strand.hpp>
#include <semaphore>
#include <thread>

#include "tests/embed/logged_runtime.h"

namespace taskwheel::testing {
namespace {

constexpr const char* kWorkerScript = R"(
const worker = new Worker('double.js');
worker.onmessage = ({data}) => data < 8 ? worker.postMessage(data) : log('worker', data);
worker.postMessage(1);)";

TEST_CASE_FIXTURE(LoggedRuntime, "a runtime that is kept alive takes posts in order until it is let go") {
  const std::jthread poster([this, hold = runtime.keep_alive()] {
    for (int n = 0; n < 3; ++n) runtime.post([this, n] { runtime.call("log", n); });
  });
  runtime.run();
  CHECK(log == "0 | 1 | 2");
}

TEST_CASE_FIXTURE(LoggedRuntime, "what a posted task throws leaves run, which can go on") {
  runtime.post([this] { runtime.run(); });
  runtime.post([this] { note("next"); });
  CHECK_THROWS_AS(runtime.run(), std::logic_error);
  runtime.run();
  CHECK(log == "next");
}

TEST_CASE("resolvers, holds, posts and futures may outlive the runtime") {
  std::optional<Resolver> kept;
  std::shared_ptr<void> hold;
  std::future<int> future;
  const auto witness = std::make_shared<int>();
  {
    Runtime runtime;
    runtime.bind("later", [&](const Resolver& resolver) { kept = resolver; });
    future = runtime.evaluate<std::future<int>>("setInterval(later, 1); later()");
    hold = runtime.keep_alive();
    runtime.post([witness, kept] {});
  }
  if (kept) kept->resolve(1);
  hold.reset();
  CHECK(witness.use_count() == 1);
  CHECK(error_of([&] { future.get(); }).kind == Error::Kind::Stopped);
}

TEST_CASE_FIXTURE(LoggedRuntime, "one turn is one task, and says when the next is due") {
  CHECK(!runtime.run_one_turn());
  runtime.evaluate("setTimeout(log, 0, 'a'); setTimeout(log, 0, 'b'); var late = setTimeout(log, 2e9)");
  while (log.empty()) runtime.run_one_turn();
  CHECK(log == "a");
  while (log == "a") runtime.run_one_turn();
  CHECK(runtime.run_one_turn() > std::chrono::hours(24));
  runtime.evaluate("clearTimeout(late)");
  CHECK(!runtime.run_one_turn());
  CHECK(runtime.is_idle());
}

TEST_CASE("a program's own loop is woken for whatever comes from other threads") {
  for (const bool is_virtual : {false, true}) {
    std::counting_semaphore<> signal(0);
    LoggedRuntime logged({.root = TASKWHEEL_SOURCE_DIR "/tests/embed/cases", .virtual_clock = is_virtual});
    Runtime& runtime = logged.runtime;
    std::jthread worker;
    runtime.on_wake([&] { signal.release(); });
    runtime.bind("work", [&](const Resolver& resolver) { worker = std::jthread([=] { resolver.resolve(); }); });
    runtime.evaluate(std::string("work().then(() => setTimeout(() => {") + kWorkerScript + "}, 1))");
    for (auto delay = runtime.run_one_turn(); delay || !runtime.is_idle(); delay = runtime.run_one_turn())
      delay ? void(signal.try_acquire_for(*delay)) : signal.acquire();
    CHECK(logged.log == "worker 8");
  }
}

TEST_CASE("runtimes share an io_context with the program's handlers, which ends when all are idle") {
  boost::asio::io_context io;
  LoggedRuntime a;
  LoggedRuntime b({.root = TASKWHEEL_SOURCE_DIR "/tests/embed/cases"});
  const AsioDriver drive_a(a.runtime, io);
  const AsioDriver drive_b(b.runtime, boost::asio::make_strand(io));
  std::jthread worker;
  a.runtime.bind("viaAsio",
                 [&](const Resolver& resolver) { boost::asio::post(io, [=] { resolver.resolve("asio"); }); });
  a.runtime.bind("viaThread",
                 [&](const Resolver& resolver) { worker = std::jthread([=] { resolver.resolve("thread"); }); });
  a.runtime.evaluate("setTimeout(async () => log(await viaAsio(), await viaThread()), 2)");
  b.runtime.evaluate(kWorkerScript);
  io.run();
  CHECK(a.log == "asio thread");
  CHECK(b.log == "worker 8");

  a.runtime.evaluate("setTimeout(log, 1, 'again')");
  io.restart();
  io.run();
  CHECK(a.log == "asio thread | again");
}

TEST_CASE_FIXTURE(LoggedRuntime, "endless tasks leave the io_context its turns, and a driver can go at any time") {
  boost::asio::io_context io;
  std::optional<AsioDriver> driver(std::in_place, runtime, io);
  runtime.bind("started", [&] { boost::asio::post(io, [&] { driver.reset(); }); });
  runtime.evaluate(
      "const {port1, port2} = new MessageChannel; (port1.onmessage = () => port2.postMessage(started()))()");
  io.run();
  CHECK(!driver);
  CHECK(!runtime.is_idle());
}

TEST_CASE("runtimes on different threads have nothing in common") {
  std::vector<std::future<std::string>> logs;
  for (const char* name : {"a", "b", "c"}) {
    logs.push_back(std::async(std::launch::async, [name] {
      return LoggedRuntime().run(std::string("Array.prototype.owner ||= '") + name + "'; setTimeout(log, 1, [].owner)");
    }));
  }
  CHECK(logs[0].get() + logs[1].get() + logs[2].get() == "abc");
}

TEST_CASE_FIXTURE(LoggedRuntime, "another thread can stop a script, whatever it catches") {
  std::jthread stopper;
  runtime.bind("begun", [&] { stopper = std::jthread([&] { runtime.stop(); }); });
  const Error error =
      error_of([&] { runtime.evaluate("setTimeout(log); begun(); for (;;) try { for (;;); } catch {}"); });
  CHECK(error.kind == Error::Kind::Stopped);
  runtime.run();
  CHECK(log == "");
  CHECK(runtime.is_stopped());
  CHECK(error_of([&] { runtime.evaluate("1"); }).kind == Error::Kind::Stopped);
}

TEST_CASE("a limit stops a runaway, and says what and where") {
  const RuntimeOptions options{.virtual_clock = true, .cpu_limit = std::chrono::milliseconds(200)};
  LoggedRuntime direct(options);
  const Error error = error_of([&] { direct.runtime.evaluate("\nwhile (true) {}"); });
  CHECK(error.kind == Error::Kind::Limit);
  CHECK(error.message.starts_with("This code was still running"));
  CHECK(error.line == 2);

  LoggedRuntime later(options);
  CHECK(later.run("setTimeout(async () => { for (;;) await null })").find("The microtask queue") != std::string::npos);
  CHECK(later.runtime.is_stopped());

  LoggedRuntime greedy({.memory_limit_megabytes = 16});
  CHECK(error_of([&] {
          greedy.runtime.evaluate("for (const all = []; ; ) all.push(new ArrayBuffer(1e5))");
        }).message.starts_with("Out of memory"));
}

}  // namespace
}  // namespace taskwheel::testing
