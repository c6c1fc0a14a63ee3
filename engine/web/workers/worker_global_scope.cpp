#include "engine/web/workers/worker_global_scope.h"

#include "engine/io/url_parts.h"
#include "engine/js/errors.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "engine/web/fetching.h"
#include "engine/web/module_fetcher.h"
#include "engine/web/navigator.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

std::string worker_location_part(const js::Value& /*self*/, js::Realm& realm, js::Datum part) {
  return io::url_part(GlobalScope::of(realm).base_url(), part.text);
}

void define_worker_location(js::InterfaceBuilder& location) {
  for (const char* part : {"href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"})
    location.readonly<&worker_location_part>(part, part);
  location.method<&worker_location_part>("toString", 0, "href");
}

constexpr js::Interface kWorkerLocation{"WorkerLocation", nullptr, &define_worker_location};
constexpr js::Interface kAnyWorkerGlobalScope{"WorkerGlobalScope", &EventTarget::kInterface};

}  // namespace

const js::Interface WorkerGlobalScope::kInterface{"DedicatedWorkerGlobalScope", &kAnyWorkerGlobalScope,
                                                  &WorkerGlobalScope::define, js::Interface::Style::Global};

void WorkerGlobalScope::define(js::InterfaceBuilder& global) {
  define_shared_members(global);
  global.realm().expose(kAnyWorkerGlobalScope);
  define_singleton(global, "location", kWorkerLocation);
  define_singleton(global, "navigator", kWorkerNavigator);
  define_replaceable(global, "name", &js::detail::MethodBinding<&WorkerGlobalScope::name>::steps);
  global.method<&WorkerGlobalScope::post_message>("postMessage")
      .method<&WorkerGlobalScope::import_scripts>("importScripts")
      .method<&WorkerGlobalScope::close>("close");
  define_event_handlers(global,
                        {"onerror", "onmessage", "onmessageerror", "onrejectionhandled", "onunhandledrejection"});
}

WorkerGlobalScope& WorkerGlobalScope::create(js::Realm& realm, Environment environment, WorkerScript script,
                                             PortEnd port) {
  auto& global = *realm.attach<WorkerGlobalScope>(realm.global(), std::move(environment), std::move(script));
  global.become_global();
  global.port_ = realm.make<MessagePort>(std::move(port), global);
  js::set_module_host(realm, std::make_unique<ModuleFetcher>(realm));
  return global;
}

// https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
void WorkerGlobalScope::run(std::function<void()> on_failure) {
  const std::string url = script_.url.href();
  js::Source source{std::move(script_.text), {url, 1, 1}};
  if (!script_.is_module) {
    realm().run_script([&] { js::evaluate_script(realm(), std::move(source)); });
    return port_->start();
  }
  js::fetch_inline_module_graph(realm(), std::move(source), url,
                                [this, on_failure = std::move(on_failure)](const js::ModuleGraph& graph) {
                                  if (graph.status == js::ModuleGraph::Status::NotFetched) {
                                    on_failure();
                                    return close();
                                  }
                                  js::run_module_graph(realm(), graph);
                                  port_->start();
                                });
}

void WorkerGlobalScope::post_message(const js::Value& message, const std::optional<TransferList>& transfer) {
  port_->post_message(message, transfer);
}

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
void WorkerGlobalScope::import_scripts(js::Arguments urls) {
  if (script_.is_module) js::throw_call_error(realm(), "a module worker must use 'import' instead");
  std::vector<io::Url> parsed;
  for (const js::Value& value : urls) {
    const std::string text = js::to_string(realm(), value);
    const auto url = parse_url(text);
    if (!url) throw_dom_exception(realm(), "SyntaxError", "'" + text + "' is not a valid URL.");
    parsed.push_back(*url);
  }
  for (const io::Url& url : parsed) {
    const io::Response response = fetch_synchronously(realm(), {url});
    if (!response.ok())
      throw_dom_exception(realm(), "NetworkError", "The script at '" + url.href() + "' failed to load.");
    js::evaluate_script(realm(), {response.text(), {response.url, 1, 1}});
  }
}

void WorkerGlobalScope::close() { realm().loop().close(); }

void WorkerGlobalScope::trace(js::Tracer& tracer) const {
  GlobalScope::trace(tracer);
  tracer(port_);
}

}  // namespace taskwheel::web
