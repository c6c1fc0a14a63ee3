#pragma once

#include <mutex>

#include "engine/loop/event_loop.h"

namespace taskwheel::loop {

/// The address of a loop, for other threads. It may outlive the loop.
class Mailbox {
 public:
  explicit Mailbox(EventLoop& loop) : loop_(&loop) {}

  /// Queues a task from the thread of `sender`, unless either loop has stopped. `steps` must hold no script value.
  void send(EventLoop& sender, TaskSource source, Job steps) {
    const std::scoped_lock lock(mutex_);
    if (loop_ && !loop_->stopped() && !sender.stopped()) loop_->receive(sender, source, std::move(steps));
  }

  /// The same from a thread that has no loop. The loop does not end before it has run the task.
  void post(TaskSource source, Job steps) {
    const std::scoped_lock lock(mutex_);
    if (!loop_ || loop_->stopped()) return;
    loop_->post(source, [token = loop_->keep_alive(), steps = std::move(steps)]() mutable { steps(); });
  }

 private:
  friend class EventLoop;

  void close() {
    const std::scoped_lock lock(mutex_);
    loop_ = nullptr;
  }

  std::mutex mutex_;
  EventLoop* loop_;
};

}  // namespace taskwheel::loop
