#pragma once

#include <unordered_map>

#include "engine/loop/task.h"

namespace taskwheel::cli::exploring {

using Digest = std::uint64_t;

/// Order matters. This is SplitMix64's finaliser.
constexpr Digest mix(Digest state, std::uint64_t value) {
  Digest bits = state * 0x9e3779b97f4a7c15U + value + 1;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// Names a task by its ancestry, as "the second that the first made", so that it has the same name in every schedule.
class TaskNames {
 public:
  /// The name of a pending task. One that is new to this is a child of the task that started last.
  Digest name(loop::WorkId task) {
    const auto [known, is_new] = pending_.try_emplace(task);
    return is_new ? known->second = mix(running_, ++children_) : known->second;
  }
  void forget(loop::WorkId task) { pending_.erase(task); }

  /// Returns false for a microtask.
  bool start(loop::WorkId work) {
    const auto task = pending_.extract(work);
    if (!task) return false;
    running_ = task.mapped();
    children_ = 0;
    return true;
  }

  [[nodiscard]] Digest running() const { return running_; }
  [[nodiscard]] std::uint64_t children() const { return children_; }

 private:
  std::unordered_map<loop::WorkId, Digest> pending_;
  Digest running_ = 0;
  std::uint64_t children_ = 0;
};

}  // namespace taskwheel::cli::exploring
