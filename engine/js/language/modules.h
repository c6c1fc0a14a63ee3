// ES modules, for hosts: each URL is fetched and evaluated once in a realm.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/js/language/script.h"

namespace taskwheel::js {

class ModuleHost {
 public:
  virtual ~ModuleHost() = default;

  /// The module's URL. Throws a TypeError into script if the specifier names none.
  virtual std::string resolve(std::string_view specifier, const std::string& base_url) = 0;
  /// Calls `done` in a later task, with nothing if the fetch failed.
  virtual void fetch(const std::string& url, std::function<void(std::optional<Source>)> done) = 0;
};

/// Without a host, every import fails.
void set_module_host(Realm& realm, std::unique_ptr<ModuleHost> host);

/// A module with everything that it imports.
struct ModuleGraph {
  enum class Status : std::uint8_t { Linked, Invalid, NotFetched };

  Status status = Status::NotFetched;
  /// The root module if linked, or else the error.
  Value value;
};

using ModuleGraphCallback = std::function<void(ModuleGraph)>;

// Both call `done` in a later task.
void fetch_module_graph(Realm& realm, const std::string& url, ModuleGraphCallback done);
/// The imports of an inline module are relative to `base_url`.
void fetch_inline_module_graph(Realm& realm, Source source, std::string base_url, ModuleGraphCallback done);

/// Evaluates the graph, and reports its error or what it throws, then or after an `await`.
/// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-module-script
void run_module_graph(Realm& realm, const ModuleGraph& graph);

}  // namespace taskwheel::js
