#pragma once

#include <deque>
#include <mutex>

#include "engine/loop/task.h"
#include "render/render.h"

namespace taskwheel::loop {
class EventLoop;
}

namespace taskwheel::cli {

/// Makes a task of each thing that the user does to the page, and knows which have yet to run.
class InputQueue {
 public:
  struct Entry {
    render::WindowEvent event;
    loop::WorkId task = 0;  ///< 0 until the loop, between two turns, takes it in.
  };
  using Deliver = std::function<void(const render::WindowEvent&)>;

  InputQueue(loop::EventLoop& loop, Deliver deliver) : loop_(loop), deliver_(std::move(deliver)) {}

  // For any thread.
  /// As in a browser, moves and resizes that a busy page has not yet seen merge into one.
  void post(const render::WindowEvent& event);
  /// Makes a sleeping loop take a turn.
  void wake_loop();
  /// Oldest first.
  [[nodiscard]] std::vector<Entry> pending() const;

 private:
  void queue_task();
  render::WindowEvent take();

  loop::EventLoop& loop_;
  Deliver deliver_;
  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
};

}  // namespace taskwheel::cli
