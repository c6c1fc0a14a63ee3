#include "engine/web/workers/worker.h"

#include <array>
#include <system_error>

#include "engine/io/encoding.h"
#include "engine/web/agent_cluster.h"
#include "engine/web/dom_exception.h"
#include "engine/web/fetching.h"
#include "engine/web/missing_scripts.h"
#include "engine/web/web_idl.h"
#include "engine/web/workers/worker_thread.h"

namespace taskwheel::web {
namespace {

/// Each has a thread and a heap, so a page that starts them without end must be refused at some point.
constexpr int kMostWorkers = 256;

class Worker final : public EventTarget {
 public:
  static constexpr const js::Interface& kInterface = kWorker;

  static void define(js::InterfaceBuilder& worker) {
    worker.constructor<&construct>()
        .method<&Worker::post_message>("postMessage")
        .method<&Worker::terminate>("terminate");
    define_event_handlers(worker, {"onerror", "onmessage", "onmessageerror"});
  }

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(port_);
  }

 private:
  /// A realm's workers, from their start until they close or are terminated.
  struct Running {
    struct Entry {
      js::Ref<Worker> worker;
      std::unique_ptr<WorkerThread> thread;
      std::shared_ptr<void> token;
    };

    std::map<std::uint64_t, Entry> entries;
    std::uint64_t last_id = 0;
  };

  // https://html.spec.whatwg.org/multipage/workers.html#dom-worker
  static js::Ref<Worker> construct(js::Realm& realm, const UsvString& address, const js::Dictionary& options) {
    constexpr std::array<std::string_view, 2> kTypes{"classic", "module"};
    WorkerScript script{.name = options.get<std::string>("name")};
    const auto type = options.find<js::Value>("type");
    script.is_module = type && to_enumeration(realm, *type, "WorkerType", kTypes) == 1;
    const auto url = GlobalScope::of(realm).parse_url(address);
    if (!url) throw_dom_exception(realm, "SyntaxError", "'" + address + "' is not a valid URL.");
    if (url->host && url->origin() != io::Site::kOrigin)
      throw_dom_exception(realm, "SecurityError", "The script at '" + url->href() + "' is from another origin.");
    script.url = *url;

    auto worker = realm.make<Worker>();
    worker->url_ = url->without_fragment();
    auto [outside, inside] = PortEnd::make_entangled();
    worker->port_ = realm.make<MessagePort>(std::move(outside), worker);
    worker->port_->start();
    worker->fetch_ =
        fetch(realm, {*url}, [worker, script, port = std::move(inside)](const io::Response& response) mutable {
          script.text = io::decode(response.body);
          if (!response.ok()) return worker->fail();
          if (!worker->start(std::move(script), std::move(port))) worker->fire("error");
        });
    return worker;
  }

  bool start(WorkerScript script, PortEnd port) {
    const GlobalScope& global = GlobalScope::of(realm());
    const std::shared_ptr<void>& token = AgentCluster::of(realm()).worker_token;
    if (token.use_count() > kMostWorkers) {
      global.warn("Cannot start a worker: " + std::to_string(kMostWorkers) + " are running already");
      return false;
    }
    Running& running = realm().state<Running>();
    id_ = ++running.last_id;
    const auto if_running = [&running, id = id_](auto member) {
      return [&running, id, member](const auto&... arguments) {
        const auto found = running.entries.find(id);
        if (found != running.entries.end()) (*js::Ref(found->second.worker).*member)(arguments...);
      };
    };
    try {
      auto thread =
          std::make_unique<WorkerThread>(realm(), std::move(script), std::move(port),
                                         WorkerThread::Client{if_running(&Worker::report), if_running(&Worker::fail),
                                                              if_running(&Worker::end_thread)});
      running.entries[id_] = {this, std::move(thread), token};
    } catch (const std::system_error& error) {
      global.warn(std::string("Cannot start a worker: ") + error.what());
      return false;
    }
    return true;
  }

  void post_message(const js::Value& message, const std::optional<TransferList>& transfer) {
    port_->post_message(message, transfer);
  }

  // https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
  void terminate() {
    fetch_.abort();
    port_->close();
    realm().loop().catch_up();
    end_thread();
  }

  // https://html.spec.whatwg.org/multipage/workers.html#runtime-script-errors-2
  void report(const UncaughtError& error) {
    GlobalScope& global = GlobalScope::of(realm());
    if (error.in_promise) return global.environment().report_uncaught(error);
    if (fire_error_event(*this, error.details, nullptr)) global.report_error(error.details, nullptr);
  }

  void fail() {
    realm().state<MissingScripts>().urls.insert(url_);
    fire("error");
  }
  void end_thread() { realm().state<Running>().entries.erase(id_); }

  std::string url_;
  js::Ref<MessagePort> port_;
  FetchController fetch_;
  std::uint64_t id_ = 0;
};

}  // namespace

const js::Interface kWorker{"Worker", &EventTarget::kInterface, &Worker::define};

}  // namespace taskwheel::web
