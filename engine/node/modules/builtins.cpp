#include "engine/node/modules/builtins.h"

#include <algorithm>
#include <map>

#include "engine/js/absent_properties.h"
#include "engine/js/bindings.h"
#include "engine/js/language/script.h"
#include "engine/node/modules/binding.h"
#include "engine/node/process_object.h"

namespace taskwheel::node {
namespace {

constexpr std::string_view kAbortError =
#include "abort_error.js.inc"
    ;
constexpr std::string_view kEventPromises =
#include "event_promises.js.inc"
    ;
constexpr std::string_view kAssert =
#include "assert.js.inc"
    ;
constexpr std::string_view kBuffer =
#include "buffer.js.inc"
    ;
constexpr std::string_view kDeepEqual =
#include "deep_equal.js.inc"
    ;
constexpr std::string_view kEvents =
#include "events.js.inc"
    ;
constexpr std::string_view kFileOperations =
#include "file_operations.js.inc"
    ;
constexpr std::string_view kFs =
#include "fs.js.inc"
    ;
constexpr std::string_view kFsPromises =
#include "fs_promises.js.inc"
    ;
constexpr std::string_view kHiddenState =
#include "hidden_state.js.inc"
    ;
constexpr std::string_view kPath =
#include "path.js.inc"
    ;
constexpr std::string_view kReadStream =
#include "read_stream.js.inc"
    ;
constexpr std::string_view kTimersPromises =
#include "timers_promises.js.inc"
    ;
constexpr std::string_view kUtil =
#include "util.js.inc"
    ;

struct Builtin {
  std::string_view name;  ///< Empty for one that only the others use.
  std::string_view file;  ///< How the others ask for it.
  std::string_view text;
};

constexpr Builtin kBuiltins[] = {
    {"assert", "./assert", kAssert},
    {"assert/strict", "", "module.exports = require('./assert').strict"},
    {"buffer", "./buffer", kBuffer},
    {"events", "./events", kEvents},
    {"fs", "./fs", kFs},
    {"fs/promises", "./fs_promises", kFsPromises},
    {"path", "./path", kPath},
    {"perf_hooks", "", "exports.performance = performance"},
    {"process", "", "module.exports = require('./binding').process"},
    {"timers", "",
     "module.exports = require('./binding').timers; module.exports.promises = require('./timers_promises')"},
    {"timers/promises", "./timers_promises", kTimersPromises},
    {"util", "./util", kUtil},
    {"worker_threads", "", "module.exports = { MessageChannel, MessagePort, isMainThread: true }"},
    {"", "./abort_error", kAbortError},
    {"", "./event_promises", kEventPromises},
    {"", "./deep_equal", kDeepEqual},
    {"", "./file_operations", kFileOperations},
    {"", "./hidden_state", kHiddenState},
    {"", "./read_stream", kReadStream},
};

/// The `module` of each that has begun to run.
struct LoadedBuiltins : std::map<const Builtin*, js::Value> {};

const Builtin* find_builtin(std::string_view name) {
  if (name.starts_with("node:")) name.remove_prefix(std::string_view("node:").size());
  const Builtin* found = std::ranges::find(kBuiltins, name, &Builtin::name);
  return name.empty() || found == std::end(kBuiltins) ? nullptr : found;
}

js::Value exports_of(js::Realm& realm, const Builtin& builtin);

js::Value require_sibling(const js::Call& call) {
  const std::string file = js::to_string(call.realm(), call[0]);
  if (file == "./binding") return binding_object(call.realm());
  return exports_of(call.realm(), *std::ranges::find(kBuiltins, file, &Builtin::file));
}

js::Value exports_of(js::Realm& realm, const Builtin& builtin) {
  auto& loaded = realm.state<LoadedBuiltins>();
  if (!loaded.contains(&builtin)) {
    const js::Value wrapper =
        js::compile_function(realm, "", "exports, require, module",
                             {std::string(builtin.text), {"node:" + std::string(builtin.name), 1, 1}, true}, {});
    const js::Value exports = js::make_object(realm);
    const js::Value module = loaded[&builtin] = js::make_object(realm);
    js::define_property(realm, module, "exports", exports);
    js::call(realm, wrapper, {}, {exports, js::make_bare_function(realm, &require_sibling), module});
    if (!builtin.name.empty()) js::name_holder(realm, js::get(realm, module, "exports"), std::string(builtin.name));
    if (builtin.name == "events")
      make_process_an_emitter(realm, js::get(realm, js::get(realm, module, "exports"), "prototype"));
  }
  return js::get(realm, loaded[&builtin], "exports");
}

}  // namespace

bool is_builtin(std::string_view name) { return find_builtin(name) != nullptr; }

js::Value load_builtin(js::Realm& realm, std::string_view name) { return exports_of(realm, *find_builtin(name)); }

std::string list_builtins() {
  std::string names;
  for (const Builtin& builtin : kBuiltins) {
    if (!builtin.name.empty()) names.append(names.empty() ? "" : ", ").append(builtin.name);
  }
  return names;
}

}  // namespace taskwheel::node
