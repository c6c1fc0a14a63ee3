#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "engine/js/realm.h"

namespace taskwheel::loop {
class Mailbox;
}

namespace taskwheel::web {

struct BlobData;

/// What a page shares with all its workers. Hold `mutex` to use it.
/// https://html.spec.whatwg.org/multipage/webappapis.html#integration-with-the-javascript-agent-cluster-formalism
struct AgentCluster {
  /// A Realm::state. A worker takes its parent's.
  struct Membership {
    std::shared_ptr<AgentCluster> cluster = std::make_shared<AgentCluster>();
  };

  struct Subscriber {
    std::string name;
    std::shared_ptr<loop::Mailbox> mailbox;
    js::Realm* realm = nullptr;  ///< For the tasks that are sent to `mailbox`.
  };

  static AgentCluster& of(js::Realm& realm) { return *realm.state<Membership>().cluster; }

  std::mutex mutex;
  std::map<std::uint64_t, Subscriber> broadcast_channels;  ///< From the oldest.
  std::uint64_t last_channel_id = 0;
  std::map<std::string, std::shared_ptr<const BlobData>> blob_urls;
  std::uint64_t last_blob_url = 0;
  /// Each running worker holds a copy, which counts them.
  const std::shared_ptr<void> worker_token = std::make_shared<bool>();
};

}  // namespace taskwheel::web
