#include "engine/node/modules/commonjs.h"

#include <fmt/core.h>

#include <filesystem>

#include "engine/js/bindings.h"
#include "engine/js/language/modules.h"
#include "engine/node/errors.h"
#include "engine/node/file_system.h"
#include "engine/node/modules/builtins.h"

namespace taskwheel::node {
namespace {

struct RequireState {
  explicit RequireState(js::Realm& realm) : cache(js::make_object(realm, nullptr)) {}

  js::Value cache;  ///< Each file's `module`, by its path.
  js::Value main;
};

/// For `require` and `require.resolve`, which have captured their folder.
std::string resolve_request(const js::Call& call) {
  js::Realm& realm = call.realm();
  if (!call[0].is_string()) throw_invalid_argument(realm, "id", "of type string", call[0]);
  std::string specifier = js::to_string(realm, call[0]);
  if (is_builtin(specifier)) return specifier;
  return resolve_file(realm, specifier, js::to_string(realm, call.captured(0)), true, "MODULE_NOT_FOUND");
}

js::Value make_require(js::Realm& realm, const js::Value& folder) {
  const js::NativeSteps require = [](const js::Call& call) {
    const std::string name = resolve_request(call);
    return is_builtin(name) ? load_builtin(call.realm(), name) : require_file(call.realm(), name);
  };
  const js::NativeSteps resolve = [](const js::Call& call) {
    return js::make_string(call.realm(), resolve_request(call));
  };
  const auto& state = realm.state<RequireState>();
  return js::ObjectBuilder(realm, js::make_closure(realm, "require", 1, require, {folder}))
      .property("resolve", js::make_closure(realm, "resolve", 1, resolve, {folder}))
      .property("cache", state.cache)
      .property("main", state.main)
      .object();
}

void run_file(js::Realm& realm, const ModuleFile& file, const js::Value& module) {
  const js::Value filename = js::make_string(realm, file.path);
  const js::Value folder = js::make_string(realm, std::filesystem::path(file.path).parent_path().native());
  const js::Value exports = js::make_object(realm);
  js::ObjectBuilder(realm, module, js::Interface::Style::WebIdl)
      .property("id", filename)
      .property("filename", filename)
      .property("path", folder)
      .property("exports", exports)
      .property("loaded", false);
  const js::Value cache = realm.state<RequireState>().cache;
  js::set(realm, cache, filename, module);
  const js::Completion running = js::attempt(realm, [&] {
    if (file.format == ModuleFile::Format::Json)
      return js::set(realm, module, "exports", js::parse_json_file(realm, file.source));
    js::call(realm, file.wrapper, exports, {exports, make_require(realm, folder), module, filename, folder});
  });
  if (!running.threw) return js::set(realm, module, "loaded", true);
  js::delete_property(realm, cache, filename);
  js::throw_value(realm, running.value);
}

}  // namespace

void run_main_script(js::Realm& realm, const ModuleFile& file) {
  run_file(realm, file, realm.state<RequireState>().main = js::make_object(realm));
}

js::Value require_file(js::Realm& realm, const std::string& path) {
  js::Value module = js::get(realm, realm.state<RequireState>().cache, path);
  if (!module.is_object()) {
    const ModuleFile file(realm, path, read_file(realm, path));
    if (file.format == ModuleFile::Format::EsModule) {
      throw_coded_error(realm, js::ErrorType::Error, "ERR_REQUIRE_ESM",
                        fmt::format("{} is an ES module, which taskwheel loads only by import", file.source.start.url));
    }
    run_file(realm, file, module = js::make_object(realm));
  }
  return js::get(realm, module, "exports");
}

}  // namespace taskwheel::node
