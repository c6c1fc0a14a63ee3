// The module map, loading graphs, `import()` and `import.meta`.
#include "engine/js/language/modules.h"

#include <unordered_map>

#include "engine/js/errors.h"
#include "engine/js/function.h"
#include "engine/js/language/dynamic_code.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/language/module_record.h"
#include "engine/loop/event_loop.h"
#include "engine/lowering/syntax/module_syntax.h"

namespace taskwheel::js {
namespace {

/// What became of one URL or inline script.
struct MapEntry {
  std::string url;
  bool is_fetching = false;
  std::vector<std::function<void()>> waiters;
  /// Null if the fetch failed.
  Ref<Module> module;
  std::optional<Value> parse_error;
  std::vector<std::string> requested_urls;
};

class NoModuleHost final : public ModuleHost {
 public:
  explicit NoModuleHost(Realm& realm) : realm_(realm) {}

  std::string resolve(std::string_view specifier, const std::string& /*base_url*/) override {
    throw_type_error(realm_, "Cannot import '" + std::string(specifier) + "': this host has no modules");
  }
  void fetch(const std::string& /*url*/, std::function<void(std::optional<Source>)> done) override {
    done(std::nullopt);
  }

 private:
  Realm& realm_;
};

// https://html.spec.whatwg.org/multipage/webappapis.html#module-map
struct ModuleMap {
  explicit ModuleMap(Realm& realm) : host(std::make_unique<NoModuleHost>(realm)) {}

  std::unique_ptr<ModuleHost> host;
  std::unordered_map<std::string, MapEntry> by_url;
  std::list<MapEntry> inline_entries;
};

std::string resolve_specifier(Realm& realm, std::string_view specifier, const std::string& base_url) {
  return module_host(realm).resolve(specifier, base_url);
}

// https://html.spec.whatwg.org/multipage/webappapis.html#creating-a-javascript-module-script
void create_module(Realm& realm, MapEntry& entry, Source source, std::string base_url) {
  const auto unit = realm.make<SourceUnit>(std::move(source));
  unit->base_url = std::move(base_url);
  unit->module = entry.module = realm.make<Module>(*unit);
  const Completion parsing = attempt(realm, [&] {
    entry.module->parse();
    for (const auto& request : entry.module->entries().requests) {
      const Completion url = attempt(
          realm, [&] { entry.requested_urls.push_back(resolve_specifier(realm, request.specifier, unit->base_url)); });
      if (url.threw) unit->throw_at(url.value, request.offset);
    }
  });
  if (!parsing.threw) return;
  entry.parse_error = parsing.value;
  entry.requested_urls.clear();
}

/// Fetches what a root needs, all at once, and links it when the last has arrived.
class GraphLoad : public std::enable_shared_from_this<GraphLoad> {
 public:
  GraphLoad(Realm& realm, ModuleGraphCallback done) : realm_(realm), done_(std::move(done)) {}

  /// Its callback must not run before the caller has returned, even if everything is already loaded.
  void start(MapEntry& root) {
    root_ = &root;
    visit(root);
    if (pending_ > 0) return;
    module_host(realm_).continue_loading(realm_, [load = shared_from_this()] { load->finish(); });
  }

  MapEntry& request(const std::string& url) {
    auto& map = realm_.state<ModuleMap>();
    const auto [place, is_new] = map.by_url.try_emplace(url);
    MapEntry& entry = place->second;
    if (!is_new) return entry;
    entry.is_fetching = true;
    entry.url = url;
    const auto receive = [&realm = realm_, &entry](std::optional<Source> source) {
      entry.is_fetching = false;
      if (source) create_module(realm, entry, *source, module_host(realm).base_url_of(entry.url, *source));
      for (const auto& waiter : std::exchange(entry.waiters, {})) waiter();
    };
    if (const Completion fetching = attempt(realm_, [&] { map.host->fetch(url, receive); }); fetching.threw) {
      entry.parse_error = fetching.value;
      receive(std::nullopt);
    }
    return entry;
  }

 private:
  void visit(MapEntry& first) {
    for (std::list<MapEntry*> queue{&first}; !queue.empty(); queue.pop_front()) {
      MapEntry& entry = *queue.front();
      if (!visited_.insert(&entry).second) continue;
      if (entry.is_fetching) wait_for(entry);
      for (const std::string& url : entry.requested_urls) queue.push_back(&request(url));
    }
  }

  void wait_for(MapEntry& entry) {
    ++pending_;
    entry.waiters.emplace_back([load = shared_from_this(), &entry] {
      for (const std::string& url : entry.requested_urls) load->visit(load->request(url));
      if (--load->pending_ == 0) load->finish();
    });
  }

  /// Gives each module its dependencies, and finds the first error in the order of the imports.
  ModuleGraph connect() {
    std::optional<Value> parse_error;
    std::set<MapEntry*> seen;
    for (std::vector<MapEntry*> stack{root_}; !stack.empty();) {
      MapEntry& entry = *stack.back();
      stack.pop_back();
      if (!seen.insert(&entry).second) continue;
      if (!entry.module && entry.parse_error) return {ModuleGraph::Status::Invalid, *entry.parse_error};
      if (!entry.module) {
        return {ModuleGraph::Status::NotFetched,
                make_error(realm_, ErrorType::TypeError, "Failed to fetch module: " + entry.url)};
      }
      if (!parse_error) parse_error = entry.parse_error;
      entry.module->requested.resize(entry.requested_urls.size());
      for (std::size_t index = entry.requested_urls.size(); index-- > 0;) {
        entry.module->requested[index] = stack.emplace_back(&request(entry.requested_urls[index]))->module;
      }
    }
    if (parse_error) return {ModuleGraph::Status::Invalid, *parse_error};
    const Completion linking = attempt(realm_, [&] { root_->module->link(); });
    if (linking.threw) return {ModuleGraph::Status::Invalid, linking.value};
    return {ModuleGraph::Status::Linked, root_->module.value()};
  }

  void finish() { done_(connect()); }

  Realm& realm_;
  ModuleGraphCallback done_;
  MapEntry* root_ = nullptr;
  std::set<MapEntry*> visited_;
  std::size_t pending_ = 0;
};

struct ReportModuleFailure final : Continuation {
  static constexpr Interface kInterface{"ReportModuleFailure"};

  void resume(const Value& value, bool rejected) override {
    if (rejected) throw_value(realm(), value);
  }
};

// https://tc39.es/ecma262/#sec-ContinueDynamicImport
struct FinishDynamicImport final : Continuation {
  static constexpr Interface kInterface{"FinishDynamicImport"};

  FinishDynamicImport(Module& imported, Ref<Promise> result) : module(imported), promise(std::move(result)) {}
  void trace(Tracer& tracer) const override { tracer(module, promise); }
  void resume(const Value& value, bool rejected) override {
    module_host(realm()).continue_import([self = Ref(*this), value, rejected] {
      rejected ? self->promise->reject(value) : self->promise->resolve(self->module->namespace_object());
    });
  }

  Ref<Module> module;
  Ref<Promise> promise;
};

// https://tc39.es/ecma262/#sec-import-call-runtime-semantics-evaluation
Value import_dynamically(Operation& op) {
  Realm& realm = op.realm();
  const auto promise = realm.make<Promise>();
  const Value specifier = op[0];
  const std::string& base_url = code_of_function(realm, op.frame().func)->unit->base_url;
  const Completion starting = attempt(realm, [&] {
    fetch_module_graph(realm, resolve_specifier(realm, to_string(realm, specifier), base_url),
                       [promise](const ModuleGraph& graph) {
                         Realm& realm = promise->realm();
                         realm.run_script([&] {
                           if (graph.status != ModuleGraph::Status::Linked) return promise->reject(graph.value);
                           Module& module = *as<Module>(graph.value);
                           module.evaluate()->perform_then(*realm.make<FinishDynamicImport>(module, promise));
                         });
                       });
  });
  if (starting.threw) promise->reject(starting.value);
  return promise.value();
}

Value resolve_from_module(const Call& call) {
  Realm& realm = call.realm();
  return make_string(realm, resolve_specifier(realm, to_string(realm, call[0]), to_string(realm, call.captured(0))));
}

// https://html.spec.whatwg.org/multipage/webappapis.html#hostgetimportmetaproperties
Value import_meta_object(Operation& op) {
  Realm& realm = op.realm();
  const SourceUnit& unit = *code_of_function(realm, op.frame().func)->unit;
  Value& meta = as<Module>(unit.module.get())->import_meta;
  if (meta.is_object()) return meta;
  const Value url = make_string(realm, unit.base_url);
  meta = make_object(realm, nullptr);
  define_property(realm, meta, "url", url);
  define_property(realm, meta, "resolve", make_closure(realm, "resolve", 1, &resolve_from_module, {url}));
  module_host(realm).finalize_import_meta(meta, unit.base_url, unit.is_builtin());
  return meta;
}

constexpr Intrinsic kModuleIntrinsics[] = {{"import", &import_dynamically}, {"import_meta", &import_meta_object}};

}  // namespace

Intrinsics module_intrinsics() { return kModuleIntrinsics; }

void set_module_host(Realm& realm, std::unique_ptr<ModuleHost> host) {
  realm.state<ModuleMap>().host = std::move(host);
}

ModuleHost& module_host(Realm& realm) { return *realm.state<ModuleMap>().host; }

void ModuleHost::continue_loading(Realm& realm, loop::Job steps) {
  realm.loop().queue_task(loop::TaskSource::Networking, std::move(steps));
}

bool is_meant_as_module(Realm& realm, const Source& source, const Value& error) {
  const Completion parsing =
      attempt(realm, [&] { realm.make<SourceUnit>(source)->compile({.goal = lowering::Goal::Module}); });
  const auto place_of = [&](const Value& failure) {
    const SourcePosition position = describe_exception(realm, failure).position;
    return std::pair(position.line, position.column);
  };
  return !parsing.threw || place_of(parsing.value) > place_of(error) ||
         lowering::has_module_syntax(source.text, {.is_stack_exhausted = &hooks::is_native_stack_exhausted});
}

bool evaluate_unless_module(Realm& realm, const Source& source) {
  const Ref unit = realm.make<SourceUnit>(source);
  const Completion compiling = attempt(realm, [&] { return unit->compile({}); });
  if (compiling.threw && is_meant_as_module(realm, source, compiling.value)) return false;
  if (compiling.threw) throw_value(realm, compiling.value);
  run_compiled(realm, *unit, compiling.value, global_scopes(realm));
  return true;
}

void fetch_module_graph(Realm& realm, const std::string& url, ModuleGraphCallback done) {
  const auto load = std::make_shared<GraphLoad>(realm, std::move(done));
  load->start(load->request(url));
}

void fetch_known_module_graph(Realm& realm, const std::string& url, Source source, ModuleGraphCallback done) {
  MapEntry& entry = realm.state<ModuleMap>().by_url[url];
  create_module(realm, entry, std::move(source), entry.url = url);
  std::make_shared<GraphLoad>(realm, std::move(done))->start(entry);
}

void fetch_inline_module_graph(Realm& realm, Source source, std::string base_url, ModuleGraphCallback done) {
  MapEntry& entry = realm.state<ModuleMap>().inline_entries.emplace_back();
  create_module(realm, entry, std::move(source), std::move(base_url));
  std::make_shared<GraphLoad>(realm, std::move(done))->start(entry);
}

Ref<Promise> evaluate_module_graph(Realm& realm, const ModuleGraph& graph) {
  if (graph.status != ModuleGraph::Status::Linked) throw_value(realm, graph.value);
  return as<Module>(graph.value)->evaluate();
}

void run_module_graph(Realm& realm, const ModuleGraph& graph) {
  realm.run_script([&] { evaluate_module_graph(realm, graph)->perform_then(*realm.make<ReportModuleFailure>()); });
}

}  // namespace taskwheel::js
