#include "engine/web/fetching.h"

#include "engine/loop/event_loop.h"
#include "engine/web/global_scope.h"

namespace taskwheel::web {

FetchController fetch(js::Realm& realm, const io::Request& request,
                      std::function<void(io::Response)> process_response) {
  loop::EventLoop& loop = realm.loop();
  const loop::TaskHandle task = loop.queue_task(
      loop::TaskSource::Networking,
      [&realm, request, process = std::move(process_response)] { process(fetch_synchronously(realm, request)); });
  return FetchController([&loop, task] { loop.cancel(task); });
}

io::Response fetch_synchronously(js::Realm& realm, const io::Request& request) {
  const GlobalScope& global = GlobalScope::of(realm);
  const io::Site& site = global.environment().site;
  io::Response response = site.respond_to(request);
  if (!response.error.empty()) global.warn("Failed to load " + site.with_paths(response.url) + ": " + response.error);
  return response;
}

}  // namespace taskwheel::web
