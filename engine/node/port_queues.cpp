#include "engine/node/port_queues.h"

#include <algorithm>

namespace taskwheel::node {

void PortQueues::push(loop::EventLoop& loop, PortId port, loop::Job steps) {
  waiting_[port].push_back(loop.hold_task(loop::TaskSource::PortMessage, loop.clock().now(), std::move(steps)));
}

void PortQueues::close(loop::EventLoop& loop, PortId port) {
  if (port == visited_) return;
  if (const auto dropped = waiting_.extract(port)) {
    for (const loop::TaskHandle task : dropped.mapped()) loop.cancel(task);
  }
}

bool PortQueues::queue_next(loop::EventLoop& loop) {
  // Node's limit, which keeps a port that answers itself from starving the loop.
  constexpr std::size_t kLeastAllowance = 1000;
  const auto port = allowance_ > 0 ? waiting_.lower_bound(visited_) : waiting_.upper_bound(visited_);
  if (port == waiting_.end()) {
    visited_ = allowance_ = 0;
    return false;
  }
  auto& [id, messages] = *port;
  if (std::exchange(visited_, id) != id) allowance_ = std::max(messages.size(), kLeastAllowance);
  --allowance_;
  loop.release(messages.front());
  messages.pop_front();
  if (messages.empty()) waiting_.erase(port);
  return true;
}

}  // namespace taskwheel::node
