#include "engine/web/workers/worker_thread.h"

#include "engine/loop/mailbox.h"
#include "engine/web/agent_cluster.h"
#include "engine/web/browser_policy.h"
#include "engine/web/crypto.h"

namespace taskwheel::web {
namespace {

/// No browser starts a worker before the page has run the tasks that it can run at once.
constexpr std::chrono::milliseconds kStartUpTime{1};

}  // namespace

WorkerThread::WorkerThread(js::Realm& parent, WorkerScript script, PortEnd port, Client client)
    : parent_(parent.loop().mailbox()),
      client_(std::move(client)),
      loop_({.policy = std::make_unique<BrowserPolicy>(), .parent = &parent.loop()}) {
  // Whatever reaches the user does so from the page's thread, in order with the worker's messages.
  const Environment& outer = GlobalScope::of(parent).environment();
  Environment environment{
      outer.site,
      [this, &outer](LogLevel level, std::string_view message) {
        tell_parent([&outer, level, text = std::string(message)] { outer.print(level, text); });
      },
      [this](const UncaughtError& error) { tell_parent([on_error = client_.on_error, error] { on_error(error); }); }};

  const auto seed = static_cast<std::uint64_t>(parent.random() * 0x1p53);
  loop_.queue_task_at(
      loop::TaskSource::Worker, loop_.clock().now() + kStartUpTime,
      [this, seed, crypto = parent.state<CryptoRules>(), membership = parent.state<AgentCluster::Membership>(),
       environment = std::move(environment), script = std::move(script), port = std::move(port)]() mutable {
        js::Realm& realm = realm_.emplace(loop_, seed);
        realm.state<AgentCluster::Membership>() = membership;
        realm.state<CryptoRules>() = crypto;
        WorkerGlobalScope::create(realm, std::move(environment), std::move(script), std::move(port)).run([this] {
          tell_parent(client_.on_load_failure);
        });
      });

  thread_ = std::thread([this] {
    loop_.run();
    realm_.reset();
    tell_parent(client_.on_close);
    loop_.stop();
  });
}

WorkerThread::~WorkerThread() {
  loop_.stop();
  thread_.join();
}

void WorkerThread::tell_parent(loop::Job steps) {
  loop_.catch_up();
  parent_->send(loop_, loop::TaskSource::Worker, std::move(steps));
}

}  // namespace taskwheel::web
