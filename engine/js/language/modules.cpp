// The module map, loading graphs, `import()` and `import.meta`.
#include "engine/js/language/modules.h"

#include <map>

#include "engine/js/errors.h"
#include "engine/js/function.h"
#include "engine/js/language/dynamic_code.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/language/module_record.h"
#include "engine/js/slots.h"
#include "engine/loop/event_loop.h"
#include "engine/lowering/syntax/module_syntax.h"

namespace taskwheel::js {
namespace {

/// A URL, and the type that it is imported as.
using ModuleKey = std::pair<std::string, ModuleType>;

ModuleType module_type(bool is_json) { return is_json ? ModuleType::Json : ModuleType::JavaScript; }

/// What became of one URL or inline script.
struct MapEntry {
  std::string url;
  bool is_fetching = false;
  std::vector<std::function<void()>> waiters;
  /// Null if the fetch failed.
  Ref<Module> module;
  std::optional<Value> parse_error;
  std::vector<ModuleKey> requests;
};

class NoModuleHost final : public ModuleHost {
 public:
  explicit NoModuleHost(Realm& realm) : realm_(realm) {}

  std::string resolve(std::string_view specifier, const std::string& /*base_url*/) override {
    throw_type_error(realm_, "Cannot import '" + std::string(specifier) + "': this host has no modules");
  }
  void fetch(const std::string& /*url*/, ModuleType /*type*/,
             std::function<void(std::optional<Source>)> done) override {
    done(std::nullopt);
  }

 private:
  Realm& realm_;
};

// https://html.spec.whatwg.org/multipage/webappapis.html#module-map
struct ModuleMap {
  explicit ModuleMap(Realm& realm) : host(std::make_unique<NoModuleHost>(realm)) {}

  std::unique_ptr<ModuleHost> host;
  std::map<ModuleKey, MapEntry> by_key;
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
      const Completion url = attempt(realm, [&] {
        entry.requests.emplace_back(resolve_specifier(realm, request.specifier, unit->base_url),
                                    module_type(request.is_json));
      });
      if (url.threw) unit->throw_at(url.value, request.offset);
    }
  });
  if (!parsing.threw) return;
  entry.parse_error = parsing.value;
  entry.requests.clear();
}

/// The module is one of ours, which is handed the data through its `import.meta`.
/// https://html.spec.whatwg.org/multipage/webappapis.html#creating-a-json-module-script
void create_json_module(Realm& realm, MapEntry& entry, const Source& source) {
  create_module(realm, entry, {"export default import.meta.data;", source.start, true}, entry.url);
  const Completion parsing = attempt(realm, [&] { return parse_json_file(realm, source); });
  if (parsing.threw) {
    entry.parse_error = parsing.value;
  } else {
    define_property(realm, entry.module->import_meta = make_object(realm, nullptr), "data", parsing.value);
  }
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

  MapEntry& request(const ModuleKey& key) {
    auto& map = realm_.state<ModuleMap>();
    const auto [place, is_new] = map.by_key.try_emplace(key);
    MapEntry& entry = place->second;
    if (!is_new) return entry;
    entry.is_fetching = true;
    entry.url = key.first;
    const ModuleType type = key.second;
    const auto receive = [&realm = realm_, &entry, type](std::optional<Source> source) {
      entry.is_fetching = false;
      if (source && type == ModuleType::Json && !source->is_builtin) {
        create_json_module(realm, entry, *source);
      } else if (source) {
        create_module(realm, entry, *source, module_host(realm).base_url_of(entry.url, *source));
      }
      for (const auto& waiter : std::exchange(entry.waiters, {})) waiter();
    };
    if (const Completion fetching = attempt(realm_, [&] { map.host->fetch(entry.url, type, receive); });
        fetching.threw) {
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
      for (const ModuleKey& key : entry.requests) queue.push_back(&request(key));
    }
  }

  void wait_for(MapEntry& entry) {
    ++pending_;
    entry.waiters.emplace_back([load = shared_from_this(), &entry] {
      for (const ModuleKey& key : entry.requests) load->visit(load->request(key));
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
      entry.module->requested.resize(entry.requests.size());
      for (std::size_t index = entry.requests.size(); index-- > 0;) {
        entry.module->requested[index] = stack.emplace_back(&request(entry.requests[index]))->module;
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

void load_graph(Realm& realm, const ModuleKey& key, ModuleGraphCallback done) {
  const auto load = std::make_shared<GraphLoad>(realm, std::move(done));
  load->start(load->request(key));
}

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
  // The parser has put the specifier in an array, with a second element for JSON.
  const std::vector<Value> request = elements_of(realm, op[0]);
  const std::string& base_url = code_of_function(realm, op.frame().func)->unit->base_url;
  const Completion starting = attempt(realm, [&] {
    const std::string url = resolve_specifier(realm, to_string(realm, request[0]), base_url);
    load_graph(realm, {url, module_type(request.size() > 1)}, [promise](const ModuleGraph& graph) {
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
  load_graph(realm, {url, ModuleType::JavaScript}, std::move(done));
}

void fetch_known_module_graph(Realm& realm, const std::string& url, Source source, ModuleGraphCallback done) {
  MapEntry& entry = realm.state<ModuleMap>().by_key[{url, ModuleType::JavaScript}];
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
