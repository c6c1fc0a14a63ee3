#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "engine/js/value.h"

namespace taskwheel::js {

class Observer;

enum class WaitKind : std::uint8_t { PromiseReaction, Await, AnimationFrame, IdleCallback, Request };

/// Shows the realm's Observer, if it has one, something that waits outside the loop: a `then` on a pending promise,
/// say. Destroying it says that the wait was given up.
class Wait {
 public:
  Wait() = default;
  /// `callback` is what will run, if that is a function. `subject` is a request's URL.
  Wait(Realm& realm, WaitKind kind, const Value& callback, std::string_view subject = {});
  Wait(Wait&& other) noexcept : observer_(std::exchange(other.observer_, nullptr)), id_(other.id_) {}
  Wait& operator=(Wait&& other) noexcept {
    std::swap(observer_, other.observer_);
    std::swap(id_, other.id_);
    return *this;
  }
  ~Wait() {
    if (observer_) end(false);
  }

  /// What is queued or called next is the work that waited.
  void fulfil() {
    if (observer_) end(true);
  }

 private:
  void end(bool is_fulfilled);

  Observer* observer_ = nullptr;
  std::uint64_t id_ = 0;
};

}  // namespace taskwheel::js
