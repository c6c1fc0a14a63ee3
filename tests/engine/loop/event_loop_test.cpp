#include "engine/loop/event_loop.h"

#include <doctest/doctest.h>

#include <array>
#include <string>
#include <thread>

#include "engine/loop/supervisor.h"

namespace taskwheel::loop {
namespace {

using namespace std::chrono_literals;

struct Fixture {
  explicit Fixture(EventLoop::Options options = {}) : loop(std::move(options)) {}

  Job say(const char* word) {
    return [this, word] { log += word; };
  }

  std::string log;
  EventLoop loop;
};

TEST_CASE_FIXTURE(Fixture, "microtasks drain after each task, those that they queue included") {
  loop.queue_task(TaskSource::Timer, [this] {
    loop.queue_microtask(MicrotaskKind::QueueMicrotask, [this] {
      loop.queue_microtask(MicrotaskKind::QueueMicrotask, say("c"));
      loop.perform_microtask_checkpoint();  // Not re-entered.
      log += "b";
    });
    loop.at_end_of_checkpoint(say("d"));
    log += "a";
  });
  loop.queue_task(TaskSource::Networking, say("e"));
  loop.run();
  CHECK(log == "abcde");
}

TEST_CASE_FIXTURE(Fixture, "the virtual clock jumps to each deadline, and ties go to the older task") {
  loop.queue_task_at(TaskSource::Timer, 1h, say("c"));
  loop.queue_task_at(TaskSource::Timer, 5ms, say("a"));
  loop.queue_task_at(TaskSource::Timer, 5ms, say("b"));
  loop.run();
  CHECK(log == "abc");
  CHECK(loop.clock().now() == 1h);
}

TEST_CASE_FIXTURE(Fixture, "a cancelled task neither runs nor moves the clock, and a stale handle is harmless") {
  const TaskHandle queued = loop.queue_task(TaskSource::Timer, say("queued"));
  loop.cancel(loop.queue_task_at(TaskSource::Timer, 1s, say("waiting")));
  loop.cancel(queued);
  loop.queue_task(TaskSource::Timer, say("kept"));  // Takes over the slot.
  loop.cancel(queued);
  loop.cancel({});
  loop.run();
  CHECK(log == "kept");
  CHECK(loop.clock().now() == 0s);
}

TEST_CASE_FIXTURE(Fixture, "a run until some time includes that time and can be continued") {
  loop.queue_task_at(TaskSource::Timer, 10ms, say("a"));
  loop.queue_task_at(TaskSource::Timer, 30ms, say("b"));
  loop.run(10ms);
  CHECK(log == "a");
  loop.run(20ms);
  CHECK(loop.clock().now() == 20ms);
  loop.run();
  CHECK(log == "ab");
}

TEST_CASE_FIXTURE(Fixture, "a busy-wait ends in few readings and overshoots by at most a millisecond") {
  int readings = 0;
  while (loop.clock().read() < 10s) ++readings;
  CHECK(readings < 15000);
  CHECK(loop.clock().now() <= 10s + 2ms);
}

TEST_CASE_FIXTURE(Fixture, "tasks that spin in wait for a timer let it fall due") {
  const std::function<void()> spin = [&] {
    if (log.empty()) loop.queue_task(TaskSource::Networking, spin);
  };
  loop.queue_task_at(TaskSource::Timer, 50ms, say("due"));
  spin();
  loop.run();
  CHECK(log == "due");
}

TEST_CASE("the chooser is asked only when several sources could go next") {
  std::string counts;
  Fixture fixture({.chooser = [&](Choice, std::size_t count) {
    counts += std::to_string(count);
    return count - 1;
  }});
  fixture.loop.queue_task(TaskSource::Timer, fixture.say("a"));
  fixture.loop.queue_task(TaskSource::Timer, fixture.say("b"));
  fixture.loop.queue_task(TaskSource::Networking, fixture.say("c"));
  fixture.loop.run();
  CHECK(fixture.log == "cab");
  CHECK(counts == "2");
}

TEST_CASE("the policy decides when microtasks drain") {
  struct OnlyAfterTasks : HostPolicy {
    void after_callback(EventLoop& /*loop*/) override {}
  };
  const auto order = [](std::unique_ptr<HostPolicy> policy) {
    Fixture fixture({.policy = std::move(policy)});
    fixture.loop.queue_task(TaskSource::Timer, [&] {
      fixture.loop.queue_microtask(MicrotaskKind::Await, fixture.say("micro "));
      fixture.loop.clean_up_after_running_script();
      fixture.log += "rest ";
    });
    fixture.loop.run();
    return fixture.log;
  };
  CHECK(order(std::make_unique<HostPolicy>()) == "micro rest ");
  CHECK(order(std::make_unique<OnlyAfterTasks>()) == "rest micro ");
}

TEST_CASE("an observer sees each piece of work from first to last") {
  struct Recorder : Observer {
    void note(const char* what, WorkId id) { text += what + std::to_string(id) + ' '; }
    void task_scheduled(WorkId task, TaskSource /*source*/, Time /*deadline*/) override { note("scheduled", task); }
    void task_queued(WorkId task, TaskSource /*source*/) override { note("queued", task); }
    void task_cancelled(WorkId task) override { note("cancelled", task); }
    void microtask_queued(WorkId microtask, MicrotaskKind /*kind*/) override { note("micro", microtask); }
    void started(WorkId work) override { note("start", work); }
    void finished(WorkId work) override { note("end", work); }

    std::string text;
  } recorder;
  EventLoop loop({.observer = &recorder});
  loop.queue_task_at(TaskSource::Timer, 1ms, [&] { loop.queue_microtask(MicrotaskKind::Await, [] {}); });
  loop.cancel(loop.queue_task(TaskSource::Timer, [] {}));
  loop.run();
  CHECK(recorder.text == "scheduled1 queued2 cancelled2 queued1 start1 micro3 end1 start3 end3 ");
}

TEST_CASE_FIXTURE(Fixture, "a loop that is kept alive takes tasks from another thread") {
  const std::jthread poster(
      [this, held = loop.keep_alive()] { loop.post(TaskSource::UserInteraction, say("posted")); });
  loop.run();
  CHECK(log == "posted");
}

TEST_CASE_FIXTURE(Fixture, "stopping ends even endless microtasks") {
  int turns = 0;
  const std::function<void()> again = [&] {
    if (++turns == 100) loop.stop();
    loop.queue_microtask(MicrotaskKind::QueueMicrotask, again);
  };
  loop.queue_task(TaskSource::Timer, again);
  loop.queue_task(TaskSource::Timer, say("never"));
  loop.run();
  CHECK(turns == 100);
  CHECK(log.empty());
}

TEST_CASE("the real clock never runs a task early") {
  EventLoop loop({.clock = Clock(ClockMode::Real)});
  Time ran{};
  loop.queue_task_at(TaskSource::Timer, 3ms, [&] { ran = loop.clock().now(); });
  loop.run();
  CHECK(ran >= 3ms);
}

TEST_CASE("a job of any size keeps its captures through a move, and frees them") {
  const auto count = std::make_shared<int>(0);
  {
    Job small([count] { ++*count; });
    Job large([count, padding = std::array<int, 64>{10}] { *count += padding[0]; });
    std::swap(small, large);
    small();
    CHECK(*count == 10);
    large();
    CHECK(*count == 11);
  }
  CHECK(count.use_count() == 1);
}

TEST_CASE_FIXTURE(Fixture, "a supervisor may stop the virtual clock short, and the timer still runs") {
  struct Halting final : Supervisor {
    void will_wait() override { ++waits; }
    Time pace(Time wake) override { return waits == 1 ? wake / 2 : wake; }
    void script_goes_on() override {}

    int waits = 0;
  } supervisor;
  loop.set_supervisor(supervisor);
  loop.queue_task_at(TaskSource::Timer, 10ms, say("a"));
  loop.run();
  CHECK(log == "a");
  CHECK(supervisor.waits == 2);
  CHECK(loop.clock().now() == 10ms);
}

TEST_CASE("a pause of the real clock is left out of its time, and of its copies'") {
  const auto start = std::chrono::steady_clock::now();
  Clock clock(ClockMode::Real);
  const Clock copy = clock;
  {
    const Clock::Pause pause(clock);
    std::this_thread::sleep_for(20ms);
  }
  const Time later = std::max(clock.now(), copy.now());
  CHECK(later + 20ms <= std::chrono::steady_clock::now() - start);
}

}  // namespace
}  // namespace taskwheel::loop
