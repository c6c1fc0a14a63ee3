#include <doctest/doctest.h>

#include "tests/engine/web/test_global.h"

namespace taskwheel::testing {
namespace {

std::string run_with_workers(loop::ClockMode clock, const std::string& script) {
  TestGlobal global;
  global.clock = clock;
  return global.run("const start = (main) => new Worker(URL.createObjectURL(new Blob([`(${main})()`])));" + script);
}

void check_on_both_clocks(const std::string& script, const std::string& expected) {
  CHECK(run_with_workers(loop::ClockMode::Virtual, script) == expected);
  CHECK(run_with_workers(loop::ClockMode::Real, script) == expected);
}

}  // namespace

TEST_CASE("a run lasts until its workers are idle, and no longer") {
  check_on_both_clocks("start(() => { onmessage = () => {}; setTimeout(console.log, 5, typeof document); })",
                       "undefined");
}

TEST_CASE("no message is lost between threads") {
  check_on_both_clocks(R"(
    const worker = start(() => { onmessage = ({data}) => postMessage(data + 1); });
    worker.onmessage = ({data}) => (data < 500 ? worker.postMessage(data) : log(data));
    worker.postMessage(0))",
                       "500");
}

TEST_CASE("terminating a worker ends its script, and the workers that it started") {
  check_on_both_clocks(R"(
    const worker = start(() => {
      new Worker(URL.createObjectURL(new Blob(['postMessage(0); for (;;) try { for (;;); } catch {}'])))
          .onmessage = () => { postMessage(0); for (;;); };
    });
    worker.onmessage = () => { worker.terminate(); log('ended'); })",
                       "ended");
}

TEST_CASE("workers share ports, broadcast channels and blob URLs") {
  check_on_both_clocks(R"(
    const heard = new BroadcastChannel('all');
    let total = 0;
    heard.onmessage = () => { if (++total === 4 * 20) log(total); };
    for (let pair = 0; pair < 2; pair++) {
      const {port1, port2} = new MessageChannel();
      for (const port of [port1, port2]) {
        start(() => {
          const all = new BroadcastChannel('all');
          onmessage = ({ports: [port]}) => {
            port.onmessage = async ({data}) => all.postMessage(await (await fetch(data)).text());
            for (let i = 0; i < 20; i++) port.postMessage(URL.createObjectURL(new Blob([i])));
          };
        }).postMessage(0, [port]);
      }
    })",
                       "80");
}

TEST_CASE("a limit that one of several workers reaches ends them all") {
  for (const loop::ClockMode clock : {loop::ClockMode::Virtual, loop::ClockMode::Real}) {
    CHECK(run_with_workers(clock, R"(
      start(() => setInterval(() => postMessage(0)));
      start(() => { console.log('before'); try { new ArrayBuffer(1e9); } finally { console.log('after'); } });)") ==
          "before");
  }
}

TEST_CASE("what a worker leaves uncaught reaches the user") {
  check_on_both_clocks("start(() => { Promise.reject(new Error('a')); })", "Uncaught Error: a");
  check_on_both_clocks("start(() => { close(); throw new Error('b'); })", "Uncaught Error: b");
}

TEST_CASE("under the virtual clock, workers interleave by page time") {
  CHECK(run_with_workers(loop::ClockMode::Virtual, R"(
    start(() => { for (const delay of [20, 60]) setTimeout(console.log, delay, 'a', delay); });
    start(() => { for (const end = Date.now() + 50; Date.now() < end;); console.log('busy 50'); });
    setTimeout(log, 40, 'page 40'))") == "a 20 | page 40 | busy 50 | a 60");
}

}  // namespace taskwheel::testing
