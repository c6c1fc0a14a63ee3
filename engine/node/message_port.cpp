// Unlike a browser's, Node's ports start with their first listener, keep the process alive, and tell of closing.
#include "engine/node/message_port.h"

#include <algorithm>

#include "engine/js/bindings.h"
#include "engine/node/process.h"
#include "engine/web/messaging/message_event.h"

namespace taskwheel::node {
namespace {

/// Calls a listener in Node's style, which gets the data and not the event.
js::Value pass_on_data(const js::Call& call) {
  js::Realm& realm = call.realm();
  const js::Value data = js::get(realm, call[0], "data");
  return js::call(realm, call.captured(0), call.this_value(), {data.is_undefined() ? call[0] : data});
}

class NodePort final : public web::EventTarget {
 public:
  static constexpr const js::Interface& kInterface = kMessagePort;

  static void define(js::InterfaceBuilder& port) {
    port.method<&NodePort::post_message>("postMessage")
        .method<&NodePort::start>("start")
        .method<&NodePort::close>("close")
        .method<&NodePort::set_referenced<true>>("ref")
        .method<&NodePort::set_referenced<false>>("unref")
        .method<&NodePort::has_ref>("hasRef")
        .method<&NodePort::add_listener>("addEventListener")
        .method<&NodePort::remove_listener>("removeEventListener")
        .method<&NodePort::on<false>>("on")
        .method<&NodePort::on<false>>("addListener")
        .method<&NodePort::on<true>>("once")
        .method<&NodePort::off>("off")
        .method<&NodePort::off>("removeListener")
        .attribute<&NodePort::message_handler, &NodePort::set_message_handler>("onmessage");
  }

  static js::Value construct_channel(js::Realm& realm) {
    NodePolicy& policy = Process::of(realm).policy();
    const auto first = realm.make<NodePort>(policy);
    const auto second = realm.make<NodePort>(policy);
    first->twin_ = second;
    second->twin_ = first;
    js::Value channel = js::make_object(realm, realm.prototype_of(kMessageChannel));
    js::define_property(realm, channel, "port1", first.value());
    js::define_property(realm, channel, "port2", second.value());
    return channel;
  }

  explicit NodePort(NodePolicy& policy) : policy_(policy), id_(policy.ports().add_port()) {}

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(twin_, adapters_);
  }

 private:
  /// Nothing stands for the other end having closed.
  using Message = std::optional<js::SerializedValue>;

  struct Adapter {
    std::string type;
    js::Value listener;
    js::Value wrapper;

    void trace(js::Tracer& tracer) const { tracer(listener, wrapper); }
  };

  void post_message(const js::Value& message, const std::optional<web::TransferList>& transfer) {
    const Message copy =
        web::structured_serialize(realm(), message, transfer ? js::Arguments(*transfer) : js::Arguments());
    if (twin_) twin_->receive(copy);
  }

  void receive(Message message) {
    if (is_closing_) return;
    const bool closes_at_once = !message && messages_.empty();
    messages_.push_back(std::move(message));
    if (is_started_ || closes_at_once) queue_deliveries();
  }

  void queue_deliveries() {
    for (; deliveries_ < messages_.size(); ++deliveries_)
      policy_.ports().push(realm().loop(), id_, [self = js::Ref(*this)] { self->deliver(); });
  }

  void deliver() {
    --deliveries_;
    if (messages_.front() && !is_started_) return;
    const Message message = std::move(messages_.front());
    messages_.pop_front();
    if (!message) return close({});
    dispatch(*web::make_message_event(realm(), *message));
    // A listener that was for one message has gone.
    follow_listeners();
  }

  void start() {
    is_started_ = true;
    if (!is_closing_) queue_deliveries();
  }

  void close(const js::Value& callback) {
    if (js::is_callable(callback)) on<true>("close", {callback});
    if (is_closing_) return;
    set_referenced<false>();
    is_closing_ = true;
    policy_.ports().close(realm().loop(), id_);
    policy_.queue_close_callback(realm().loop(), [self = js::Ref(*this)] {
      if (const auto twin = std::exchange(self->twin_, nullptr)) {
        twin->twin_ = nullptr;
        twin->receive(std::nullopt);
      }
      self->fire("close");
    });
  }

  template <bool kIsReferenced>
  void set_referenced() {
    if (is_closing_) return;
    policy_.referenced_handles += kIsReferenced - std::exchange(is_referenced_, kIsReferenced);
  }
  [[nodiscard]] bool has_ref() const { return is_referenced_; }

  /// The first listener for messages starts the port and makes it keep the loop alive. The last undoes both.
  void follow_listeners() {
    const bool is_heard = has_listener("message");
    if (is_heard == std::exchange(was_heard_, is_heard)) return;
    is_started_ = false;
    if (is_heard) start();
    is_heard ? set_referenced<true>() : set_referenced<false>();
  }

  void add_listener(std::string type, const js::Value& callback, const std::optional<js::Value>& options) {
    add_event_listener(std::move(type), callback, options);
    follow_listeners();
  }

  void remove_listener(const std::string& type, const js::Value& callback, const std::optional<js::Value>& options) {
    remove_event_listener(type, callback, options);
    follow_listeners();
  }

  auto find_adapter(const std::string& type, const js::Value& listener) {
    return std::ranges::find_if(adapters_,
                                [&](const Adapter& each) { return each.type == type && each.listener == listener; });
  }

  template <bool kOnce>
  js::Value on(const std::string& type, const js::Callback& listener) {
    auto adapter = find_adapter(type, listener);
    if (adapter == adapters_.end())
      adapter =
          adapters_.insert(adapter, {type, listener, js::make_closure(realm(), "", 1, &pass_on_data, {listener})});
    const js::Value options = js::make_object(realm());
    js::define_property(realm(), options, "once", kOnce);
    add_listener(type, js::Value(adapter->wrapper), options);
    return value();
  }

  js::Value off(const std::string& type, const js::Value& listener) {
    if (const auto adapter = find_adapter(type, listener); adapter != adapters_.end()) {
      remove_listener(type, adapter->wrapper, std::nullopt);
      adapters_.erase(adapter);
    }
    return value();
  }

  js::Value message_handler() { return event_handler("message"); }
  void set_message_handler(const js::Value& handler) {
    set_event_handler("message", handler);
    follow_listeners();
  }

  NodePolicy& policy_;
  PortQueues::PortId id_;
  js::Ref<NodePort> twin_;
  std::deque<Message> messages_;
  std::size_t deliveries_ = 0;  ///< How many tasks are on their way.
  std::vector<Adapter> adapters_;
  bool is_started_ = false;
  bool was_heard_ = false;
  bool is_referenced_ = false;
  bool is_closing_ = false;
};

}  // namespace

const js::Interface kMessagePort{"MessagePort", &web::EventTarget::kInterface, &NodePort::define,
                                 js::Interface::Style::BuiltIn};
const js::Interface kMessageChannel{"MessageChannel", nullptr, [](js::InterfaceBuilder& channel) {
                                      channel.constructor<&NodePort::construct_channel>();
                                    }};

}  // namespace taskwheel::node
