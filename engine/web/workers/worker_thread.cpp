#include "engine/web/workers/worker_thread.h"

#include <sys/mman.h>

#include <future>

#include "engine/loop/mailbox.h"
#include "engine/web/agent_cluster.h"
#include "engine/web/browser_policy.h"
#include "engine/web/crypto.h"

namespace taskwheel::web {
namespace {

/// No browser starts a worker before the page has run the tasks that it can run at once.
constexpr std::chrono::milliseconds kStartUpTime{1};

/// A thread that cannot get its first memory from the allocator crashes, with no way to report it. So this throws
/// std::bad_alloc unless the system would grant well more than a stack and that memory take.
void require_room_for_thread() {
  constexpr std::size_t kRoom = std::size_t{192} << 20U;
  void* const room = mmap(nullptr, kRoom, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) throw std::bad_alloc();
  munmap(room, kRoom);
}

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

  loop_.queue_task_at(
      loop::TaskSource::Worker, loop_.clock().now() + kStartUpTime,
      [this, crypto = parent.state<CryptoRules>(), membership = parent.state<AgentCluster::Membership>(),
       environment = std::move(environment), script = std::move(script), port = std::move(port)]() mutable {
        js::Realm& realm = *realm_;
        realm.state<AgentCluster::Membership>() = membership;
        realm.state<CryptoRules>() = crypto;
        WorkerGlobalScope::create(realm, std::move(environment), std::move(script), std::move(port)).run([this] {
          tell_parent(client_.on_load_failure);
        });
      });

  // The next worker can tell whether there is room for it only once this one has taken its share.
  require_room_for_thread();
  std::packaged_task make_realm(
      [this, seed = static_cast<std::uint64_t>(parent.random() * 0x1p53)] { realm_.emplace(loop_, seed); });
  std::future<void> has_realm = make_realm.get_future();
  thread_ = std::jthread([this, make_realm = std::move(make_realm)]() mutable {
    make_realm();
    if (realm_) run();
  });
  has_realm.get();
}

void WorkerThread::run() {
  try {
    loop_.run();
    realm_.reset();
    tell_parent(client_.on_close);
  } catch (const std::bad_alloc&) {
    loop_.meter().stop_for_refused_memory();
    realm_.reset();
  }
  loop_.stop();
}

WorkerThread::~WorkerThread() { loop_.stop(); }

void WorkerThread::tell_parent(loop::Job steps) {
  loop_.catch_up();
  parent_->send(loop_, loop::TaskSource::Worker, std::move(steps));
}

}  // namespace taskwheel::web
