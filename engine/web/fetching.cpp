#include "engine/web/fetching.h"

#include <map>

#include "engine/io/transfer.h"
#include "engine/js/observer.h"
#include "engine/loop/event_loop.h"
#include "engine/web/files/blob.h"
#include "engine/web/global_scope.h"

namespace taskwheel::web {
namespace {

const io::Site& site_of(js::Realm& realm) { return GlobalScope::of(realm).environment().site; }

io::Response mention_failure(js::Realm& realm, io::Response response) {
  if (response.error.empty()) return response;
  const std::string shown = response.url.starts_with("blob:") ? response.url : site_of(realm).with_paths(response.url);
  GlobalScope::of(realm).warn("Failed to load " + shown + ": " + response.error);
  return response;
}

io::Response respond_locally(js::Realm& realm, const io::Request& request) {
  if (request.url.scheme != "blob") return site_of(realm).respond_to(request);
  const auto blob = resolve_blob_url(realm, request.url);
  io::Response response = !blob                     ? io::Response::network_error("no blob has this URL")
                          : request.method != "GET" ? io::Response::network_error("a blob URL takes only GET")
                                                    : io::Response::success(blob->type, blob->bytes);
  response.url = request.url.without_fragment();
  return response;
}

/// A realm's requests to other hosts. Their callbacks stay here, since Asio's handlers may outlive the realm.
class RemoteFetches {
 public:
  explicit RemoteFetches(js::Realm& realm) : realm_(realm) {}

  FetchController start(const io::Request& request, std::function<void(io::Response)> process_response) {
    const std::uint64_t id = ++last_id_;
    loop::EventLoop& loop = realm_.loop();
    const auto on_arrival = [this, id](io::Response response) {
      if (const auto fetch = active_.find(id); fetch != active_.end()) fetch->second.wait.fulfil();
      realm_.loop().queue_task(loop::TaskSource::Networking, [this, id, response = std::move(response)]() mutable {
        finish(id, std::move(response));
      });
    };
    active_[id] = {std::move(process_response), loop.await_io(),
                   std::make_unique<io::Transfer>(loop.io_context(), site_of(realm_), request, on_arrival),
                   js::Wait(realm_, js::WaitKind::Request, {}, request.url.href())};
    return FetchController([this, id] { active_.erase(id); });
  }

 private:
  struct Fetch {
    std::function<void(io::Response)> process_response;
    std::shared_ptr<void> awaited;
    std::unique_ptr<io::Transfer> transfer;
    js::Wait wait;
  };

  void finish(std::uint64_t id, io::Response response) {
    auto fetch = active_.extract(id);
    if (!fetch) return;
    fetch.mapped().awaited.reset();
    fetch.mapped().process_response(mention_failure(realm_, std::move(response)));
  }

  js::Realm& realm_;
  std::map<std::uint64_t, Fetch> active_;
  std::uint64_t last_id_ = 0;
};

/// The script that the user named is there from the start, but a request that it makes for itself is like any other.
bool may_be_late(js::Realm& realm, const io::Url& url) {
  struct Program {
    bool is_loaded = false;
  };
  return io::Site::is_served(url) &&
         (!site_of(realm).is_provided(url) || std::exchange(realm.state<Program>().is_loaded, true));
}

}  // namespace

FetchController fetch(js::Realm& realm, const io::Request& request,
                      std::function<void(io::Response)> process_response) {
  if (site_of(realm).is_allowed_remote(request.url))
    return realm.state<RemoteFetches>().start(request, std::move(process_response));
  if (js::Observer* observer = js::Observer::of(realm)) observer->will_queue_response(request.url.href());
  // Answered now, because a page may revoke a blob URL as soon as it has used it.
  loop::EventLoop& loop = realm.loop();
  const loop::TaskHandle task = loop.queue_arrival(
      loop::TaskSource::Networking, may_be_late(realm, request.url) ? loop::Arrival() : loop::Arrival{.late = {}},
      [&realm, response = respond_locally(realm, request), process = std::move(process_response)]() mutable {
        process(mention_failure(realm, std::move(response)));
      });
  return FetchController([&loop, task] { loop.cancel(task); });
}

io::Response fetch_synchronously(js::Realm& realm, const io::Request& request) {
  const io::Site& site = site_of(realm);
  return mention_failure(
      realm, site.is_allowed_remote(request.url) ? io::Transfer::run(site, request) : respond_locally(realm, request));
}

}  // namespace taskwheel::web
