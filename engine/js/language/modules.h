// ES modules, for hosts: each URL is fetched and evaluated once in a realm.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/js/language/script.h"
#include "engine/js/promise.h"

namespace taskwheel::js {

/// What an import asks for: JSON if it says `with { type: "json" }`.
enum class ModuleType : std::uint8_t { JavaScript, Json };

class ModuleHost {
 public:
  virtual ~ModuleHost() = default;

  /// The module's URL. Throws a TypeError into script if the specifier names none.
  virtual std::string resolve(std::string_view specifier, const std::string& base_url) = 0;
  /// Calls `done` at once or in a later task, with nothing if the fetch failed. What it throws is the module's error.
  /// The source must be of the `type`, unless it is built in, which is always JavaScript.
  virtual void fetch(const std::string& url, ModuleType type, std::function<void(std::optional<Source>)> done) = 0;

  /// What the imports of a fetched module are relative to.
  [[nodiscard]] virtual std::string base_url_of(const std::string& /*url*/, const Source& source) const {
    return source.start.url;
  }
  virtual void finalize_import_meta(const Value& /*meta*/, const std::string& /*url*/, bool /*is_builtin*/) {}
  /// Runs `steps` later, for a graph that had nothing to wait for.
  virtual void continue_loading(Realm& realm, loop::Job steps);
  /// Runs `steps`, which settle an `import()` whose module has run.
  virtual void continue_import(loop::Job steps) { steps(); }
};

/// Without a host, every import fails.
void set_module_host(Realm& realm, std::unique_ptr<ModuleHost> host);
ModuleHost& module_host(Realm& realm);

/// For source that gave `error` as a script: whether it parses as a module, or else whether the error that it gives
/// as one is the one to show.
bool is_meant_as_module(Realm& realm, const Source& source, const Value& error);
/// Runs `source` as a classic script. If it is meant as a module, runs nothing and returns false.
bool evaluate_unless_module(Realm& realm, const Source& source);

/// Throws a SyntaxError that names the file and points into it.
Value parse_json_file(Realm& realm, const Source& source);

/// A module with everything that it imports.
struct ModuleGraph {
  enum class Status : std::uint8_t { Linked, Invalid, NotFetched };

  Status status = Status::NotFetched;
  /// The root module if linked, or else the error.
  Value value;
};

using ModuleGraphCallback = std::function<void(ModuleGraph)>;

// These call `done` only after they have returned.
void fetch_module_graph(Realm& realm, const std::string& url, ModuleGraphCallback done);
/// For a root whose source is at hand.
void fetch_known_module_graph(Realm& realm, const std::string& url, Source source, ModuleGraphCallback done);
/// The imports of an inline module are relative to `base_url`.
void fetch_inline_module_graph(Realm& realm, Source source, std::string base_url, ModuleGraphCallback done);

/// Throws the graph's error, or gives a promise for the end of its evaluation.
Ref<Promise> evaluate_module_graph(Realm& realm, const ModuleGraph& graph);
/// Evaluates the graph, and reports its error or what it throws, then or after an `await`.
/// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
void run_module_graph(Realm& realm, const ModuleGraph& graph);

}  // namespace taskwheel::js
