#include "engine/web/scheduling/idle_callbacks.h"

#include <algorithm>
#include <map>

#include "engine/js/bindings.h"
#include "engine/js/wait.h"
#include "engine/loop/event_loop.h"
#include "engine/web/scheduling/scheduler.h"
#include "engine/web/timers.h"

namespace taskwheel::web {
namespace {

constexpr std::chrono::milliseconds kLongestIdlePeriod{50};

/// An idle period ends early for a timer or a frame.
loop::Time idle_deadline(loop::EventLoop& loop, loop::Time period_end) {
  return std::min(period_end, loop.next_deadline().value_or(period_end));
}

struct IdleDeadline final : js::Cell {
  static const js::Interface kInterface;

  IdleDeadline(loop::Time period_end, bool did_timeout) : period_end(period_end), did_timeout(did_timeout) {}

  [[nodiscard]] double time_remaining() const {
    loop::EventLoop& loop = realm().loop();
    return std::max(0.0, loop::to_milliseconds(idle_deadline(loop, period_end) - loop.clock().read()));
  }

  loop::Time period_end;
  bool did_timeout;
};

void define_idle_deadline(js::InterfaceBuilder& deadline) {
  deadline.method<&IdleDeadline::time_remaining>("timeRemaining").readonly<&IdleDeadline::did_timeout>("didTimeout");
}

const js::Interface IdleDeadline::kInterface{"IdleDeadline", nullptr, &define_idle_deadline};

class IdleCallbacks {
 public:
  explicit IdleCallbacks(js::Realm& realm) : realm_(realm), loop_(realm.loop()) {}

  int request(js::Value callback, loop::Duration timeout) {
    const int handle = ++last_handle_;
    js::Wait wait(realm_, js::WaitKind::IdleCallback, callback);
    Request& request = requests_[handle] = {std::move(callback), std::move(wait)};
    if (timeout > loop::Duration::zero())
      request.timeout = run_steps_after_timeout(realm_, timeout, [this, handle] { invoke(handle, true); });
    if (!std::exchange(is_active_, true)) loop_.queue_task(loop::TaskSource::Idle, [this] { wait_for_frame(); });
    return handle;
  }

  void cancel(int handle) {
    if (const auto request = requests_.extract(handle)) loop_.cancel(request.mapped().timeout);
  }

  NextFrame next_frame = nullptr;

 private:
  struct Request {
    js::Value callback;
    js::Wait wait;
    loop::TaskHandle timeout;
  };

  /// A page that is about to be drawn is idle only after that.
  void wait_for_frame() {
    const std::optional<loop::Time> frame = next_frame(realm_);
    frame ? start_idle_period_at(*frame) : start_idle_period();
  }

  void start_idle_period_at(loop::Time time) {
    loop_.queue_task_at(loop::TaskSource::Idle, time, [this] { start_idle_period(); });
  }

  // https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm
  void start_idle_period() {
    period_end_ = std::min(loop_.clock().now() + kLongestIdlePeriod, next_frame(realm_).value_or(loop::Time::max()));
    last_runnable_ = last_handle_;
    invoke_next();
  }

  // https://w3c.github.io/requestidlecallback/#invoke-idle-callbacks-algorithm
  void invoke_next() {
    if (has_runnable_request()) invoke(requests_.begin()->first, false);
    if (requests_.empty()) {
      is_active_ = false;
    } else if (has_runnable_request()) {
      loop_.queue_task(loop::TaskSource::Idle, [this] { invoke_next(); });
    } else {
      start_idle_period_at(idle_deadline(loop_, period_end_));
    }
  }

  [[nodiscard]] bool has_runnable_request() const {
    return !requests_.empty() && requests_.begin()->first <= last_runnable_ && loop_.clock().now() < period_end_;
  }

  void invoke(int handle, bool did_timeout) {
    const js::Value callback = requests_.at(handle).callback;
    requests_.at(handle).wait.fulfil();
    cancel(handle);
    const auto deadline = realm_.make<IdleDeadline>(did_timeout ? loop_.clock().now() : period_end_, did_timeout);
    realm_.run_script([&] { call_with_priority(realm_, {TaskPriority::kBackground}, callback, {deadline.value()}); });
  }

  js::Realm& realm_;
  loop::EventLoop& loop_;
  std::map<int, Request> requests_;
  int last_handle_ = 0;
  int last_runnable_ = 0;  ///< Later requests wait for the next idle period.
  loop::Time period_end_{};
  bool is_active_ = false;  ///< Whether an idle task is pending or running.
};

int request_idle_callback(js::Realm& realm, js::Callback callback, const js::Dictionary& options) {
  const std::chrono::milliseconds timeout(options.get<std::uint32_t>("timeout"));
  return realm.state<IdleCallbacks>().request(std::move(callback), timeout);
}

void cancel_idle_callback(js::Realm& realm, int handle) { realm.state<IdleCallbacks>().cancel(handle); }

}  // namespace

void define_idle_callbacks(js::ObjectBuilder& window, NextFrame next_frame) {
  window.realm().state<IdleCallbacks>().next_frame = next_frame;
  window.realm().expose(IdleDeadline::kInterface);
  window.function<&request_idle_callback>("requestIdleCallback").function<&cancel_idle_callback>("cancelIdleCallback");
}

}  // namespace taskwheel::web
