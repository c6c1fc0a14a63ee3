// Messages wait in their port's own queue, so that they follow it through a transfer. A started port has one
// task on the loop for each of them.
#include "engine/web/messaging/message_port.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_map>

#include "engine/js/bindings.h"
#include "engine/loop/mailbox.h"
#include "engine/web/dom_exception.h"

namespace taskwheel::web {

/// The messages that wait at one port. Its two ends may be on different threads.
class PortQueue {
 public:
  using Listener = std::function<void(loop::EventLoop& sender)>;

  void push(loop::EventLoop& sender, js::SerializedValue message) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(std::move(message));
    if (listener_) listener_(sender);
  }

  std::optional<js::SerializedValue> pop() {
    const std::scoped_lock lock(mutex_);
    if (messages_.empty()) return std::nullopt;
    js::SerializedValue message = std::move(messages_.front());
    messages_.pop_front();
    return message;
  }

  std::size_t size() {
    const std::scoped_lock lock(mutex_);
    return messages_.size();
  }

  /// `listener` hears of each later message. Gives the number of earlier ones.
  std::size_t set_listener(Listener listener) {
    const std::scoped_lock lock(mutex_);
    listener_ = std::move(listener);
    return messages_.size();
  }

 private:
  std::mutex mutex_;
  std::deque<js::SerializedValue> messages_;
  Listener listener_;
};

/// A realm's started ports whose other end is elsewhere. They must live while a message can still come.
class MessagePort::Listening {
 public:
  std::uint64_t add(MessagePort& port) {
    if (ports_.size() >= size_to_prune_at_) {
      std::erase_if(ports_, [](const auto& entry) {
        const PortEnd& end = entry.second->end_;
        return !end.incoming || (end.outgoing.expired() && end.incoming->size() == 0);
      });
      size_to_prune_at_ = 2 * ports_.size() + 16;
    }
    ports_.emplace(++last_id_, port);
    return last_id_;
  }

  void deliver_to(std::uint64_t id) {
    if (const auto found = ports_.find(id); found != ports_.end()) js::Ref(found->second)->deliver_next_message();
  }

 private:
  std::unordered_map<std::uint64_t, js::Ref<MessagePort>> ports_;
  std::uint64_t last_id_ = 0;
  std::size_t size_to_prune_at_ = 0;
};

class MessageChannel final : public js::Cell {
 public:
  static constexpr const js::Interface& kInterface = kMessageChannel;

  static void define(js::InterfaceBuilder& channel) {
    channel.constructor<&construct>().readonly<&MessageChannel::port1_>("port1").readonly<&MessageChannel::port2_>(
        "port2");
  }

  void trace(js::Tracer& tracer) const override { tracer(port1_, port2_); }

 private:
  static js::Ref<MessageChannel> construct(js::Realm& realm) {
    auto [first, second] = PortEnd::make_entangled();
    auto channel = realm.make<MessageChannel>();
    channel->port1_ = realm.make<MessagePort>(std::move(first));
    channel->port2_ = realm.make<MessagePort>(std::move(second));
    channel->port1_->twin_ = channel->port2_;
    channel->port2_->twin_ = channel->port1_;
    return channel;
  }

  js::Ref<MessagePort> port1_;
  js::Ref<MessagePort> port2_;
};

namespace {

js::Value port_message_handler(MessagePort& port) { return port.event_handler("message"); }

void set_port_message_handler(MessagePort& port, const js::Value& handler) {
  port.set_event_handler("message", handler);
  port.start();
}

void define_message_port(js::InterfaceBuilder& port) {
  port.method<&MessagePort::post_message>("postMessage")
      .method<&MessagePort::start>("start")
      .method<&MessagePort::close>("close")
      .attribute<&port_message_handler, &set_port_message_handler>("onmessage");
  define_event_handlers(port, {"onmessageerror"});
}

}  // namespace

const js::Interface MessagePort::kInterface{"MessagePort", &EventTarget::kInterface, &define_message_port};
const js::Interface kMessageChannel{"MessageChannel", nullptr, &MessageChannel::define};

std::pair<PortEnd, PortEnd> PortEnd::make_entangled() {
  const auto first = std::make_shared<PortQueue>();
  const auto second = std::make_shared<PortQueue>();
  return {{first, second}, {second, first}};
}

MessagePort::MessagePort(PortEnd end, js::Ref<EventTarget> event_target)
    : end_(std::move(end)), event_target_(std::move(event_target)) {}

// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
void MessagePort::post_message(const js::Value& message, const std::optional<TransferList>& transfer) {
  const js::Arguments transferred = transfer ? js::Arguments(*transfer) : js::Arguments();
  bool is_doomed = false;
  for (const js::Value& object : transferred) {
    const auto* port = js::as<MessagePort>(object);
    if (port == this) throw_dom_exception(realm(), "DataCloneError", "A port cannot be transferred through itself.");
    is_doomed |= port && port->end_.incoming == end_.outgoing.lock();
  }
  js::SerializedValue serialized = structured_serialize(realm(), message, transferred);

  loop::EventLoop& loop = realm().loop();
  if (!twin_) loop.catch_up();
  const std::shared_ptr<PortQueue> queue = end_.outgoing.lock();
  if (!queue || is_doomed || loop.stopped()) return;
  queue->push(loop, std::move(serialized));
  if (twin_ && twin_->is_started_) twin_->queue_deliveries(1);
}

void MessagePort::start() {
  if (is_detached() || std::exchange(is_started_, true)) return;
  queue_deliveries(twin_ ? end_.incoming->size() : listen_to_remote_end());
}

void MessagePort::close() {
  end_ = {};
  if (twin_) std::exchange(twin_, nullptr)->twin_ = nullptr;
}

js::Reviver MessagePort::transfer() {
  end_.incoming->set_listener(nullptr);
  js::Reviver revive = [end = end_](js::Realm& realm) { return realm.make<MessagePort>(end).value(); };
  const js::Ref<MessagePort> twin = twin_;
  close();
  // What waits at the twin already has its tasks.
  if (twin && twin->is_started_) twin->listen_to_remote_end();
  return revive;
}

std::size_t MessagePort::listen_to_remote_end() {
  js::Realm* owner = &realm();
  const std::uint64_t id = owner->state<Listening>().add(*this);
  return end_.incoming->set_listener([mailbox = owner->loop().mailbox(), owner, id](loop::EventLoop& sender) {
    mailbox->send(sender, loop::TaskSource::PortMessage, [owner, id] { owner->state<Listening>().deliver_to(id); });
  });
}

void MessagePort::queue_deliveries(std::size_t count) {
  for (; count > 0; --count)
    realm().loop().queue_task(loop::TaskSource::PortMessage, [self = js::Ref(*this)] { self->deliver_next_message(); });
}

void MessagePort::deliver_next_message() {
  if (const auto message = is_detached() ? std::nullopt : end_.incoming->pop())
    (event_target_ ? *event_target_ : *this).dispatch(*make_message_event(realm(), *message));
}

void MessagePort::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  tracer(event_target_, twin_);
}

}  // namespace taskwheel::web
