#include "engine/node/timers.h"

#include <fmt/core.h>

#include <unordered_map>

#include "engine/js/bindings.h"
#include "engine/js/lazy.h"
#include "engine/js/observer.h"
#include "engine/node/errors.h"
#include "engine/node/process.h"

namespace taskwheel::node {
namespace {

/// What a timer and an immediate share: a callback that, while it is to come, may keep the loop alive.
class ScheduledCallback : public js::Cell {
 public:
  static const js::Interface kInterface;

  static void define(js::InterfaceBuilder& scheduled) {
    scheduled.method<&ScheduledCallback::set_referenced<true>>("ref")
        .method<&ScheduledCallback::set_referenced<false>>("unref")
        .method<&ScheduledCallback::has_ref>("hasRef");
  }

  void trace(js::Tracer& tracer) const override { tracer(callback_, arguments_); }

 protected:
  ScheduledCallback(int& references, js::Value callback, js::Arguments arguments)
      : references_(references), callback_(std::move(callback)), arguments_(arguments.begin(), arguments.end()) {}

  [[nodiscard]] Process& process() const { return Process::of(realm()); }
  [[nodiscard]] bool is_active() const { return is_active_; }
  [[nodiscard]] virtual bool has_ref() const { return is_referenced_; }
  virtual void did_unref() {}

  void set_active(bool is_active) { update(is_active, is_referenced_); }
  void call() const { js::call(realm(), callback_, value(), arguments_); }

 private:
  template <bool kIsReferenced>
  js::Value set_referenced() {
    update(is_active_, kIsReferenced);
    if (!kIsReferenced) did_unref();
    return value();
  }

  void update(bool is_active, bool is_referenced) {
    references_ += (is_active && is_referenced) - (is_active_ && is_referenced_);
    is_active_ = is_active;
    is_referenced_ = is_referenced;
  }

  int& references_;
  js::Value callback_;
  std::vector<js::Value> arguments_;
  bool is_active_ = false;
  bool is_referenced_ = true;
};

const js::Interface ScheduledCallback::kInterface{"ScheduledCallback", nullptr, nullptr,
                                                  js::Interface::Style::Abstract};

class Timeout final : public ScheduledCallback {
 public:
  static const js::Interface kInterface;

  /// The timers whose number a script has asked for, and so may clear them by.
  struct Numbered {
    std::unordered_map<int, js::Ref<Timeout>> by_number;
    int last = 0;
  };

  static void define(js::InterfaceBuilder& timeout) {
    ScheduledCallback::define(timeout);
    timeout.method<&Timeout::refresh>("refresh").method<&Timeout::close>("close").method<&Timeout::to_number>(
        js::symbols::kToPrimitive);
  }

  Timeout(NodePolicy& policy, js::Value callback, js::Arguments arguments, Milliseconds duration, bool repeats)
      : ScheduledCallback(policy.referenced_handles, std::move(callback), arguments),
        lists_(policy.timers()),
        duration_(duration),
        repeats_(repeats) {}

  js::Value refresh() {
    if (!is_cleared_) arm(lists_.start_time(realm().loop(), duration_));
    return value();
  }

  js::Value close() {
    js::Value self = value();
    is_cleared_ = true;
    lists_.cancel(realm().loop(), handle_);
    finish();
    return self;
  }

 private:
  [[nodiscard]] bool is_in_node_10() const { return process().policy().version() == Version::Ten; }

  void arm(Milliseconds start) {
    lists_.cancel(realm().loop(), handle_);
    start_ = start;
    handle_ = lists_.insert(
        realm().loop(), start, duration_, [self = js::Ref(*this)] { self->fire(); }, is_alone_);
    set_active(true);
  }

  void fire() {
    // An interval counts from the start of its callback.
    Milliseconds start = repeats_ ? lists_.update_time(realm().loop()) : start_;
    process().run_callback([&] { call(); });
    if (!repeats_ || is_cleared_) {
      if (!realm().loop().is_pending(handle_.task)) finish();
      return;
    }
    if (is_in_node_10()) start = std::max(start, lists_.update_time(realm().loop()) - duration_ + Milliseconds(1));
    arm(start);
  }

  void finish() {
    set_active(false);
    if (number_ != 0) realm().state<Numbered>().by_number.erase(number_);
  }

  // Node 10 takes such a timer out of its list.
  void did_unref() override {
    if (is_in_node_10() && !std::exchange(is_alone_, true) && realm().loop().is_pending(handle_.task)) arm(start_);
  }

  int to_number() {
    auto& numbered = realm().state<Numbered>();
    if (number_ == 0) number_ = ++numbered.last;
    if (is_active()) numbered.by_number.try_emplace(number_, *this);
    return number_;
  }

  TimerLists& lists_;
  TimerLists::Handle handle_;
  Milliseconds start_{};
  Milliseconds duration_;
  int number_ = 0;
  bool repeats_;
  bool is_cleared_ = false;
  bool is_alone_ = false;
};

const js::Interface Timeout::kInterface{"Timeout", &ScheduledCallback::kInterface, &Timeout::define,
                                        js::Interface::Style::BuiltIn};

class Immediate final : public ScheduledCallback {
 public:
  static const js::Interface kInterface;

  Immediate(NodePolicy& policy, js::Value callback, js::Arguments arguments)
      : ScheduledCallback(policy.referenced_immediates, std::move(callback), arguments) {}

  void queue() {
    set_active(true);
    task_ = realm().loop().queue_task(loop::TaskSource::Immediate, [self = js::Ref(*this)] {
      self->set_active(false);
      self->process().run_callback([&] { self->call(); });
    });
  }

  void clear() {
    set_active(false);
    realm().loop().cancel(task_);
  }

 private:
  [[nodiscard]] bool has_ref() const override { return is_active() && ScheduledCallback::has_ref(); }

  loop::TaskHandle task_;
};

const js::Interface Immediate::kInterface{"Immediate", &ScheduledCallback::kInterface, &ScheduledCallback::define,
                                          js::Interface::Style::BuiltIn};

Milliseconds to_timer_duration(js::Realm& realm, double delay) {
  if (delay > INT32_MAX) {
    Process::of(realm).emit_warning("TimeoutOverflowWarning",
                                    fmt::format("{} ms is too long for a timer, which will wait 1 ms instead", delay));
  }
  return Milliseconds(delay >= 1 && delay <= INT32_MAX ? static_cast<int>(delay) : 1);
}

template <bool kRepeats>
js::Value start_timeout(js::Realm& realm, const js::Value& callback, const js::Value& delay, js::Arguments arguments) {
  validate_callback(realm, callback);
  const double asked = js::to_number(realm, delay);
  const Milliseconds duration = to_timer_duration(realm, asked);
  if (js::Observer* observer = js::Observer::of(realm); observer && !(asked >= 1)) observer->will_clamp_timer();
  return realm.make<Timeout>(Process::of(realm).policy(), callback, arguments, duration, kRepeats)->refresh();
}

void clear_timeout(js::Realm& realm, const js::Value& timer) {
  js::Ref<Timeout> timeout = js::as<Timeout>(timer);
  if (timer.is_number() || timer.is_string()) {
    const auto& numbered = realm.state<Timeout::Numbered>().by_number;
    if (const auto found = numbered.find(js::to_int32(realm, timer)); found != numbered.end()) timeout = found->second;
  }
  if (timeout) timeout->close();
}

js::Value set_immediate(js::Realm& realm, const js::Value& callback, js::Arguments arguments) {
  validate_callback(realm, callback);
  const auto immediate = realm.make<Immediate>(Process::of(realm).policy(), callback, arguments);
  immediate->queue();
  return immediate.value();
}

void clear_immediate(const js::Value& value) {
  if (auto* immediate = js::as<Immediate>(value)) immediate->clear();
}

void queue_microtask(js::Realm& realm, const js::Value& callback) {
  validate_callback(realm, callback);
  realm.loop().queue_microtask(loop::MicrotaskKind::QueueMicrotask, [&realm, callback] {
    Process::of(realm).run_callback([&] { js::call(realm, callback, {}); });
  });
}

struct TimerFunctions {
  explicit TimerFunctions(js::Realm& realm) : object(js::make_object(realm)) {
    // This style makes them enumerable. No argument is required in its sense.
    js::ObjectBuilder(realm, object, js::Interface::Style::WebIdl)
        .function<&start_timeout<false>>("setTimeout", 0)
        .function<&start_timeout<true>>("setInterval", 0)
        .function<&set_immediate>("setImmediate", 0)
        .function<&clear_timeout>("clearTimeout", 0)
        .function<&clear_timeout>("clearInterval", 0)
        .function<&clear_immediate>("clearImmediate", 0);
  }

  js::Value object;
};

}  // namespace

const js::Value& timer_functions(js::Realm& realm) { return realm.state<TimerFunctions>().object; }

void define_timers(js::ObjectBuilder& global) {
  global.function<&queue_microtask>("queueMicrotask", 0);
  for (const char* name :
       {"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"}) {
    js::define_lazy_property(
        global.realm(), global.object(), name,
        [name](js::Realm& realm) { return js::get(realm, timer_functions(realm), name); }, js::kPlain);
  }
}

void start_unreferenced_timer(js::Realm& realm, Milliseconds delay, loop::Job steps) {
  TimerLists& lists = Process::of(realm).policy().timers();
  const Milliseconds duration = to_timer_duration(realm, static_cast<double>(delay.count()));
  lists.insert(realm.loop(), lists.start_time(realm.loop(), duration), duration, std::move(steps));
}

void queue_empty_immediate(js::Realm& realm) {
  set_immediate(realm, js::make_bare_function(realm, [](const js::Call&) { return js::Value(); }), {});
}

}  // namespace taskwheel::node
