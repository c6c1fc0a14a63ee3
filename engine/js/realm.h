#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "engine/js/cell.h"
#include "engine/js/function_ref.h"
#include "engine/loop/job.h"

struct duk_hthread;

namespace taskwheel::loop {
class EventLoop;
}

namespace taskwheel::js {

class Promise;
class Watchdog;

/// What the language leaves to a browser or Node.
class Host {
 public:
  enum class Rejection : std::uint8_t { Reject, Handle };

  /// A script or callback threw, and nothing caught it.
  virtual void report_exception(const Value& exception) = 0;
  /// https://tc39.es/ecma262/#sec-host-promise-rejection-tracker
  virtual void track_promise_rejection(Promise& promise, Rejection operation) = 0;

 protected:
  ~Host() = default;
};

/// One script heap with its global object. It belongs to the thread that runs its loop.
class alignas(8) Realm {
 public:
  static constexpr std::uint64_t kDefaultSeed = 1;

  /// `loop` must outlive the realm, whose end discards the loop's pending work.
  explicit Realm(loop::EventLoop& loop, std::uint64_t seed = kDefaultSeed);
  Realm(const Realm&) = delete;
  Realm& operator=(const Realm&) = delete;
  ~Realm();

  [[nodiscard]] loop::EventLoop& loop() const { return loop_; }
  [[nodiscard]] const Value& global() const { return global_; }
  /// For engine/js alone.
  [[nodiscard]] duk_hthread* thread() const { return thread_; }
  [[nodiscard]] Watchdog& watchdog() const { return *watchdog_; }

  /// Must be called before any script runs.
  void set_host(Host& host) { host_ = &host; }
  [[nodiscard]] Host& host() const { return *host_; }

  /// Makes a T and its script object.
  template <typename T, typename... Arguments>
  Ref<T> make(Arguments&&... arguments) {
    return make_as<T>(T::kInterface, std::forward<Arguments>(arguments)...);
  }
  /// The same, for an heir of T's interface that needs no class of its own.
  template <typename T, typename... Arguments>
  Ref<T> make_as(const Interface& interface, Arguments&&... arguments) {
    return adopt<T>(make_instance(interface), interface, std::forward<Arguments>(arguments)...);
  }
  /// Makes a T for an object that exists and has no cell yet, leaving its prototype alone.
  template <typename T, typename... Arguments>
  Ref<T> attach(const Value& object, Arguments&&... arguments) {
    return adopt<T>(object, T::kInterface, std::forward<Arguments>(arguments)...);
  }

  const Value& prototype_of(const Interface& interface) { return objects_of(interface).prototype; }
  const Value& constructor_of(const Interface& interface) { return objects_of(interface).constructor; }
  /// Gives the global object the interface's constructor, to be built on first use.
  void expose(const Interface& interface);

  /// This realm's one T, made on first use, from the realm if T takes one. Values in it are roots.
  template <typename T>
  T& state() {
    static const std::size_t index = next_state_index();
    if (index >= states_.size() || !states_[index]) {
      std::shared_ptr<T> made;
      if constexpr (requires { T{*this}; }) {
        made.reset(new T{*this});
      } else {
        made = std::make_shared<T>();
      }
      if (index >= states_.size()) states_.resize(index + 1);
      states_[index] = std::move(made);
    }
    return *static_cast<T*>(states_[index].get());
  }

  /// Enters script from the host: runs `steps`, reports what they throw, and lets microtasks run if the
  /// stack is then empty. Returns false if they threw.
  /// https://html.spec.whatwg.org/multipage/webappapis.html#calling-scripts
  bool run_script(FunctionRef<void()> steps);
  [[nodiscard]] bool is_running_script() const { return script_depth_ > 0; }

  /// Runs `steps` just before the native function that is now running returns to script; outside one, in a
  /// microtask. This is how custom elements hear of a change only once it is whole.
  void before_native_return(loop::Job steps);
  /// Runs what has been put off so far by the running native function, or outside any.
  void finish_native_call() {
    if (!deferred_.empty()) run_deferred_steps();
  }

  /// The next value of Math.random.
  double random();

 private:
  struct InterfaceObjects {
    Value prototype;
    Value constructor;
  };

  struct Deferred {
    std::size_t call_depth;
    loop::Job steps;
  };

  void run_deferred_steps();
  template <typename T, typename... Arguments>
  Ref<T> adopt(const Value& object, const Interface& interface, Arguments&&... arguments) {
    T* cell = new T(std::forward<Arguments>(arguments)...);
    bind(object, *cell, interface, T::kHasExoticProperties);
    return cell;
  }
  void bind(const Value& object, Cell& cell, const Interface& interface, bool is_exotic);
  Value make_instance(const Interface& interface);
  const InterfaceObjects& objects_of(const Interface& interface);
  static std::size_t next_state_index();

  loop::EventLoop& loop_;
  std::uint64_t random_state_;
  std::unique_ptr<Watchdog> watchdog_;
  duk_hthread* thread_ = nullptr;
  Host* host_ = nullptr;
  Value global_;
  std::unordered_map<const Interface*, InterfaceObjects> interfaces_;
  std::vector<std::shared_ptr<void>> states_;
  std::vector<Deferred> deferred_;
  int script_depth_ = 0;
};

}  // namespace taskwheel::js
