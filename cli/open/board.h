#pragma once

#include <atomic>

#include "cli/open/sight.h"
#include "engine/trace/queues.h"

namespace taskwheel::cli {

/// Where the page's thread keeps its run up to date and the window's looks at it. Looking never waits for a script.
class Board {
 public:
  /// `on_change` is called for the first change after `forget_changes`, on the thread that makes it.
  explicit Board(std::function<void()> on_change) : on_change_(std::move(on_change)) {}

  void clear();
  /// `stop` is the event's, if it is worth showing.
  void post(const trace::Event& event, std::optional<Stop> stop);
  void post_sample(std::vector<trace::Frame> stack, loop::Time time);
  void post_activity(Sight::Activity activity);
  /// Something that goes into a sight has changed elsewhere.
  void touch();

  [[nodiscard]] bool has_changed() const { return has_changed_; }
  void forget_changes() { has_changed_ = false; }
  /// Leaves the pace and the input to their owners.
  Sight look();

 private:
  void follow_stack(const trace::Event& event);
  void show(const trace::Event& event, Stop stop);

  std::function<void()> on_change_;
  std::atomic<bool> has_changed_ = true;
  std::mutex mutex_;
  trace::Queues queues_;
  Sight sight_;
  std::vector<std::vector<trace::Frame>> callers_;  ///< The stack below each running callback.
  std::vector<trace::Reason> untold_reasons_;       ///< Why a task of the host's started, until it runs script.
};

}  // namespace taskwheel::cli
