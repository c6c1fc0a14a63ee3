// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging
#pragma once

#include "engine/web/event_target.h"
#include "engine/web/messaging/message_event.h"

namespace taskwheel::web {

class PortQueue;

/// A port apart from any realm: what a transfer moves, with the messages that wait at it.
struct PortEnd {
  static std::pair<PortEnd, PortEnd> make_entangled();

  std::shared_ptr<PortQueue> incoming;
  std::weak_ptr<PortQueue> outgoing;  ///< Expires when the other end is closed or collected.
};

class MessagePort final : public EventTarget, public js::Transferable {
 public:
  static const js::Interface kInterface;

  /// Messages are fired at `event_target` if there is one: a worker has such a port on each side.
  explicit MessagePort(PortEnd end, js::Ref<EventTarget> event_target = {});

  void post_message(const js::Value& message, const std::optional<TransferList>& transfer);
  void start();
  void close();

  [[nodiscard]] bool is_detached() const override { return !end_.incoming; }
  js::Reviver transfer() override;

  void trace(js::Tracer& tracer) const override;

 private:
  friend class MessageChannel;
  class Listening;

  /// Gives the number of messages that came before.
  std::size_t listen_to_remote_end();
  void queue_deliveries(std::size_t count);
  void deliver_next_message();

  PortEnd end_;
  js::Ref<EventTarget> event_target_;
  /// The other port, until either is transferred. The collector can then free an unreachable pair.
  js::Ref<MessagePort> twin_;
  bool is_started_ = false;
};

extern const js::Interface kMessageChannel;

}  // namespace taskwheel::web
