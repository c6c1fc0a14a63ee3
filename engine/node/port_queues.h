#pragma once

#include <map>

#include "engine/loop/event_loop.h"

namespace taskwheel::node {

/// The messages that wait for the poll phase. It visits the ports from the oldest, and empties each before the next,
/// even of what arrives meanwhile.
class PortQueues {
 public:
  using PortId = std::uint64_t;

  PortId add_port() { return ++last_port_; }
  void push(loop::EventLoop& loop, PortId port, loop::Job steps);
  /// Drops the port's messages, unless it is being emptied.
  void close(loop::EventLoop& loop, PortId port);
  [[nodiscard]] bool empty() const { return waiting_.empty(); }

  /// Queues the next message. Returns false once the visit is over, ready for the next one.
  bool queue_next(loop::EventLoop& loop);

 private:
  std::map<PortId, std::deque<loop::TaskHandle>> waiting_;
  PortId last_port_ = 0;
  PortId visited_ = 0;
  std::size_t allowance_ = 0;  ///< How many more that port may deliver.
};

}  // namespace taskwheel::node
