#pragma once

#include "engine/js/operations.h"
#include "engine/js/realm.h"
#include "engine/js/wait.h"
#include "engine/loop/event_loop.h"

namespace taskwheel::js {

/// Hears what a loop's own observer cannot: which script runs, and what the work about to be queued is for.
/// It must not run script or throw.
class Observer {
 public:
  /// Has an effect only in a realm whose loop is observed too. `*this` must outlive the realm.
  void watch(Realm& realm) { realm.state<Slot>().observer = this; }
  static Observer* of(Realm& realm) { return realm.loop().observer() ? watching(realm) : nullptr; }

  /// C++ calls a function. Returns whether `call_ended` is wanted.
  virtual bool call_began(const Value& function, Arguments arguments) = 0;
  virtual void call_ended() = 0;

  // Each of these describes the next call, or the next work to be queued.
  virtual void will_call_listener(std::string_view type, const Cell& target) = 0;
  virtual void will_queue_reaction(const Value& handler) = 0;
  virtual void will_queue_response(std::string_view url) = 0;
  /// The timer will wait for longer than it asked.
  virtual void will_clamp_timer() = 0;

  /// See Wait. Gives an id, or 0 to hear no more of it.
  virtual std::uint64_t wait_began(WaitKind kind, const Value& callback, std::string_view subject) = 0;
  /// May come during a collection, or as the realm is destroyed.
  virtual void wait_ended(std::uint64_t id, bool is_fulfilled) = 0;

 protected:
  ~Observer() = default;

 private:
  struct Slot {
    Observer* observer = nullptr;
  };

  [[gnu::cold]] static Observer* watching(Realm& realm) { return realm.state<Slot>().observer; }
};

/// Tells the realm's observer, if it has one, of a call that lasts as long as this does.
class ObservedCall {
 public:
  ObservedCall(Realm& realm, const Value& function, Arguments arguments) : observer_(Observer::of(realm)) {
    if (observer_ && !observer_->call_began(function, arguments)) observer_ = nullptr;
  }
  ObservedCall(const ObservedCall&) = delete;
  ObservedCall& operator=(const ObservedCall&) = delete;
  ~ObservedCall() {
    if (observer_) observer_->call_ended();
  }

 private:
  Observer* observer_;
};

}  // namespace taskwheel::js
