#include "engine/web/timers.h"

#include <cmath>
#include <unordered_map>

#include "engine/js/bindings.h"
#include "engine/js/observer.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/global_scope.h"

namespace taskwheel::web {
namespace {

constexpr int kDeepestUnclampedNesting = 5;
constexpr std::chrono::milliseconds kClampedDelay{4};

class Timers {
 public:
  explicit Timers(js::Realm& realm) : realm_(realm) {}

  int set(const js::Value& handler, const js::Value& delay, js::Arguments arguments, bool repeats) {
    Timer timer{.handler = js::is_callable(handler) ? handler : js::to_string_value(realm_, handler),
                .arguments = {arguments.begin(), arguments.end()},
                .delay = std::chrono::milliseconds(std::max(0, js::to_int32(realm_, delay))),
                .repeats = repeats};
    const int id = ++last_id_;
    arm(id, active_[id] = std::move(timer));
    return id;
  }

  void clear(int id) {
    if (const auto timer = active_.extract(id)) realm_.loop().cancel(timer.mapped().task);
  }

 private:
  struct Timer {
    js::Value handler;  ///< A function, or source text.
    std::vector<js::Value> arguments;
    loop::Duration delay{};
    bool repeats = false;
    loop::TaskHandle task;
  };

  // https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
  void arm(int id, Timer& timer) {
    const bool is_clamped = nesting_level_ > kDeepestUnclampedNesting && timer.delay < kClampedDelay;
    if (js::Observer* observer = js::Observer::of(realm_); observer && is_clamped) observer->will_clamp_timer();
    timer.task = run_steps_after_timeout(
        realm_, is_clamped ? kClampedDelay : timer.delay,
        [this, id, level = std::min(nesting_level_, kDeepestUnclampedNesting) + 1] { fire(id, level); });
  }

  void fire(int id, int nesting_level) {
    // Deviation: the level also covers the task's microtasks, as in browsers, so `await sleep(0)` is clamped.
    const ScopedValue nesting(nesting_level_, nesting_level);
    const Timer timer = active_.at(id);
    realm_.run_script([&] {
      if (timer.handler.is_string()) {
        js::evaluate_script(realm_, {js::to_string(realm_, timer.handler),
                                     {GlobalScope::of(realm_).base_url().without_fragment(), 1, 1}});
      } else {
        js::call(realm_, timer.handler, realm_.global(), timer.arguments);
      }
    });
    const auto still_active = active_.find(id);
    if (still_active == active_.end()) return;
    if (timer.repeats) {
      arm(id, still_active->second);
    } else {
      active_.erase(still_active);
    }
  }

  js::Realm& realm_;
  std::unordered_map<int, Timer> active_;
  int last_id_ = 0;
  int nesting_level_ = 0;
};

template <bool kRepeats>
int set_timer(js::Realm& realm, const js::Value& handler, js::Arguments rest) {
  return realm.state<Timers>().set(handler, rest[0], rest.from(1), kRepeats);
}

void clear_timer(js::Realm& realm, std::optional<int> id) { realm.state<Timers>().clear(id.value_or(0)); }

void queue_microtask(js::Realm& realm, js::Callback callback) {
  const js::Ref<js::Cell>& state = realm.state<js::ContinuationState>().current;
  js::queue_job_with_state(realm, loop::MicrotaskKind::QueueMicrotask, state, [&realm, callback = std::move(callback)] {
    realm.run_script([&] { js::call(realm, callback, {}); });
  });
}

}  // namespace

EnforcedDelay EnforcedDelay::from_js(js::Realm& realm, const js::Value& value) {
  constexpr double kLongest = 1e13;  // Three centuries, which the clock can still add up.
  const double count = std::trunc(js::to_number(realm, value));
  if (!std::isfinite(count) || count < 0) js::throw_call_error(realm, "the delay is not a finite, non-negative number");
  return {loop::from_milliseconds(std::min(count, kLongest))};
}

loop::TaskHandle run_steps_after_timeout(js::Realm& realm, loop::Duration delay, loop::Job steps,
                                         loop::TaskSource source) {
  loop::EventLoop& loop = realm.loop();
  return delay == loop::Duration::zero() ? loop.queue_task(source, std::move(steps))
                                         : loop.queue_task_at(source, loop.clock().now() + delay, std::move(steps));
}

void define_timers(js::ObjectBuilder& global) {
  global.function<&set_timer<false>>("setTimeout")
      .function<&set_timer<true>>("setInterval")
      .function<&clear_timer>("clearTimeout")
      .function<&clear_timer>("clearInterval")
      .function<&queue_microtask>("queueMicrotask");
}

}  // namespace taskwheel::web
