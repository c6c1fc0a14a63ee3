#include "cli/open/input_queue.h"

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "engine/loop/event_loop.h"

namespace taskwheel::cli {

void InputQueue::post(const render::WindowEvent& event) {
  using enum render::WindowEvent::Type;
  const std::scoped_lock lock(mutex_);
  if ((event.type == MouseMove || event.type == Resize) && !entries_.empty() &&
      entries_.back().event.type == event.type) {
    entries_.back().event = event;
    return;
  }
  entries_.push_back({event});
  // A loop that is being destroyed runs what was still on its way to it.
  boost::asio::post(loop_.io_context(), [this, &loop = loop_] {
    if (!loop.stopped()) queue_task();
  });
}

void InputQueue::wake_loop() {
  boost::asio::post(loop_.io_context(), [] {});
}

std::vector<InputQueue::Entry> InputQueue::pending() const {
  const std::scoped_lock lock(mutex_);
  return {entries_.begin(), entries_.end()};
}

void InputQueue::queue_task() {
  const loop::TaskHandle task = loop_.queue_task(loop::TaskSource::UserInteraction, [this] { deliver_(take()); });
  const std::scoped_lock lock(mutex_);
  std::ranges::find(entries_, 0, &Entry::task)->task = task.id;
}

render::WindowEvent InputQueue::take() {
  const std::scoped_lock lock(mutex_);
  render::WindowEvent event = std::move(entries_.front().event);
  entries_.pop_front();
  return event;
}

}  // namespace taskwheel::cli
