#include "engine/web/messaging/broadcast_channel.h"

#include "engine/io/site.h"
#include "engine/js/bindings.h"
#include "engine/loop/mailbox.h"
#include "engine/web/agent_cluster.h"
#include "engine/web/dom_exception.h"
#include "engine/web/event_target.h"
#include "engine/web/messaging/message_event.h"

namespace taskwheel::web {
namespace {

class BroadcastChannel final : public EventTarget {
 public:
  static constexpr const js::Interface& kInterface = kBroadcastChannel;

  static void define(js::InterfaceBuilder& channel) {
    channel.constructor<&construct>()
        .readonly<&BroadcastChannel::name_>("name")
        .method<&BroadcastChannel::post_message>("postMessage")
        .method<&BroadcastChannel::close>("close");
    define_event_handlers(channel, {"onmessage", "onmessageerror"});
  }

  BroadcastChannel(js::Realm& realm, std::string name)
      : name_(std::move(name)), cluster_(realm.state<AgentCluster::Membership>().cluster) {
    realm.loop().catch_up();
    const std::scoped_lock lock(cluster_->mutex);
    id_ = ++cluster_->last_channel_id;
    cluster_->broadcast_channels[id_] = {name_, realm.loop().mailbox(), &realm};
  }
  ~BroadcastChannel() override { unsubscribe(); }

 private:
  /// A realm's channels that have not been closed.
  struct Open {
    std::map<std::uint64_t, js::Ref<BroadcastChannel>> channels;
  };

  static js::Ref<BroadcastChannel> construct(js::Realm& realm, std::string name) {
    auto channel = realm.make<BroadcastChannel>(realm, std::move(name));
    return realm.state<Open>().channels[channel->id_] = channel;
  }

  /// Browsers broadcast by way of another process, so a message usually trails tasks that were queued after it.
  static void relay(js::Realm& realm, std::uint64_t id, const js::SerializedValue& message) {
    realm.loop().queue_task(loop::TaskSource::DomManipulation, [&realm, id, message] { deliver(realm, id, message); });
  }

  static void deliver(js::Realm& realm, std::uint64_t id, const js::SerializedValue& message) {
    const auto& open = realm.state<Open>().channels;
    if (const auto found = open.find(id); found != open.end())
      js::Ref(found->second)->dispatch(make_message_event(realm, message)->with("origin", io::Site::kOrigin));
  }

  void post_message(const js::Value& value) {
    if (!realm().state<Open>().channels.contains(id_))
      throw_dom_exception(realm(), "InvalidStateError", "The channel is closed.");
    const js::SerializedValue message = structured_serialize(realm(), value);
    realm().loop().catch_up();
    const std::scoped_lock lock(cluster_->mutex);
    for (const auto& [id, subscriber] : cluster_->broadcast_channels) {
      if (id == id_ || subscriber.name != name_) continue;
      subscriber.mailbox->send(realm().loop(), loop::TaskSource::DomManipulation,
                               [owner = subscriber.realm, id = id, message] { relay(*owner, id, message); });
    }
  }

  void close() {
    unsubscribe();
    realm().state<Open>().channels.erase(id_);
  }

  void unsubscribe() {
    const std::scoped_lock lock(cluster_->mutex);
    cluster_->broadcast_channels.erase(id_);
  }

  std::string name_;
  std::shared_ptr<AgentCluster> cluster_;
  std::uint64_t id_ = 0;
};

}  // namespace

const js::Interface kBroadcastChannel{"BroadcastChannel", &EventTarget::kInterface, &BroadcastChannel::define};

}  // namespace taskwheel::web
