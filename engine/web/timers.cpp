#include "engine/web/timers.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>

#include "engine/js/bindings.h"
#include "engine/js/objects.h"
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
                .arguments = arguments.size() > 0 ? js::make_array(realm_, arguments) : js::Value(),
                .delay = Milliseconds(std::max(0, js::to_int32(realm_, delay))),
                .id = ++last_id_,
                .repeats = repeats};
    arm(std::move(timer));
    return last_id_;
  }

  void clear(int id) {
    const auto timer = active_.find(id);
    if (timer == active_.end()) return;
    realm_.loop().cancel(timer->second);
    active_.erase(timer);
  }

 private:
  using Milliseconds = std::chrono::duration<int, std::milli>;

  /// Small enough for its task to hold without allocating.
  struct Timer {
    js::Value handler;    ///< A function, or source text.
    js::Value arguments;  ///< An array, if there are any.
    Milliseconds delay{};
    int id = 0;
    int nesting_level = 0;
    bool repeats = false;
  };

  // https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
  void arm(Timer&& timer) {
    const bool is_clamped = nesting_level_ > kDeepestUnclampedNesting && timer.delay < kClampedDelay;
    if (js::Observer* observer = js::Observer::of(realm_); observer && is_clamped) observer->will_clamp_timer();
    timer.nesting_level = std::min(nesting_level_, kDeepestUnclampedNesting) + 1;
    const loop::Duration delay = is_clamped ? loop::Duration(kClampedDelay) : loop::Duration(timer.delay);
    const int id = timer.id;
    active_[id] = run_steps_after_timeout(realm_, delay, [this, timer = std::move(timer)]() mutable { fire(timer); });
  }

  void fire(Timer& timer) {
    // Deviation: the level also covers the task's microtasks, as in browsers, so `await sleep(0)` is clamped.
    const ScopedValue nesting(nesting_level_, timer.nesting_level);
    realm_.run_script([&] {
      if (timer.handler.is_string()) {
        js::evaluate_script(realm_, {js::to_string(realm_, timer.handler),
                                     {GlobalScope::of(realm_).base_url().without_fragment(), 1, 1}});
      } else {
        js::call(
            realm_, timer.handler, realm_.global(),
            timer.arguments.is_object() ? js::list_from_array_like(realm_, timer.arguments) : std::vector<js::Value>());
      }
    });
    if (active_.erase(timer.id) > 0 && timer.repeats) arm(std::move(timer));
  }

  js::Realm& realm_;
  boost::unordered_flat_map<int, loop::TaskHandle> active_;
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
