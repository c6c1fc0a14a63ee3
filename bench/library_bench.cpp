// The loop alone, and the C++ API. Prints rows of a Markdown table.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <chrono>
#include <functional>
#include <random>

#include "engine/loop/event_loop.h"
#include "taskwheel/runtime.h"

namespace {

using taskwheel::loop::Duration;
using taskwheel::loop::EventLoop;
using taskwheel::loop::TaskSource;

constexpr int kMany = 1'000'000;

/// The median of five runs of `work`, which does `count` things.
void report(const char* name, int count, const std::function<void()>& work) {
  std::array<double, 5> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / count;
  }
  std::ranges::sort(times);
  fmt::print("| {} | {:.0f} |\n", name, times[times.size() / 2]);
}

/// A task that hands `queue` the next, until there have been enough.
template <typename Queue>
struct Chain {
  void operator()() const {
    if (left > 0) (*queue)(Chain{queue, left - 1});
  }

  const Queue* queue;
  int left = kMany;
};

void lift_limits(EventLoop& loop) { loop.meter().set_limits({.cpu_seconds = INFINITY, .memory_megabytes = INFINITY}); }

void time_tasks() {
  report("a bare `asio::post`", kMany, [] {
    boost::asio::io_context io;
    const auto post = [&io](auto task) { boost::asio::post(io, task); };
    Chain<decltype(post)>{&post}();
    io.run();
  });
  report("a task", kMany, [] {
    EventLoop loop;
    lift_limits(loop);
    const auto queue = [&loop](auto task) { loop.queue_task(TaskSource::PostedMessage, task); };
    Chain<decltype(queue)>{&queue}();
    loop.run();
  });
}

/// Each timer that fires sets another, at a random distance.
void time_timers(const char* name, int pending) {
  report(name, kMany + pending, [pending] {
    EventLoop loop;
    lift_limits(loop);
    std::minstd_rand random;  // NOLINT(cert-msc51-cpp, cert-msc32-c)
    int left = kMany + pending;
    const std::function<void()> set = [&] {
      if (left-- > 0) loop.queue_task_at(TaskSource::Timer, loop.clock().now() + Duration(random()), [&set] { set(); });
    };
    for (int count = 0; count < pending; ++count) set();
    loop.run();
  });
}

void time_api() {
  constexpr int kCalls = 100'000;
  constexpr int kRuntimes = 200;
  report("making a `Runtime`, and a script in it", kRuntimes, [] {
    for (int count = 0; count < kRuntimes; ++count) taskwheel::Runtime().evaluate("1 + 1");
  });
  taskwheel::Runtime runtime;
  runtime.bind("native", [](int value) { return value + 1; });
  runtime.evaluate("function scripted(value) { return value + 1 } function repeat(n) { while (n--) native(n) }");
  report("a call from C++", kCalls, [&] {
    for (int count = 0; count < kCalls; ++count) runtime.call<int>("scripted", count);
  });
  report("a call to C++", kCalls, [&] { runtime.call("repeat", kCalls); });
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  time_tasks();
  time_timers("a timer, among 1,000", 1000);
  time_timers("a timer, among 1,000,000", kMany);
  time_api();
}
