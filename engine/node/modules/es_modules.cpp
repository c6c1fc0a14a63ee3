#include "engine/node/modules/es_modules.h"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "engine/js/bindings.h"
#include "engine/js/language/modules.h"
#include "engine/js/objects.h"
#include "engine/node/errors.h"
#include "engine/node/file_system.h"
#include "engine/node/modules/builtins.h"
#include "engine/node/modules/commonjs.h"
#include "engine/node/modules/export_names.h"
#include "engine/node/process.h"

namespace taskwheel::node {
namespace {

constexpr std::string_view kFileScheme = "file://";

std::string file_url(const std::string& path) { return std::string(kFileScheme) + io::percent_encode(path, " %#?\\"); }

std::string path_in(std::string_view url) {
  if (url.starts_with(kFileScheme)) url.remove_prefix(kFileScheme.size());
  return io::percent_decode(url.substr(0, url.find_first_of("?#")));
}

/// Node's loader reads at once, but is itself a chain of promises.
void after_turns(js::Realm& realm, int turns, loop::Job steps) {
  if (turns == 0) return steps();
  realm.loop().queue_microtask(
      loop::MicrotaskKind::PromiseReaction,
      [&realm, turns, steps = std::move(steps)]() mutable { after_turns(realm, turns - 1, std::move(steps)); });
}

/// An ES module that hands on the exports of another kind, which its `import.meta` can load.
js::Source make_facade(const std::string& url, const std::vector<std::string>& names) {
  std::string text = "const all = import.meta.load(); export default all;";
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] != "default")
      text += fmt::format("const _{0} = all.{1}; export {{ _{0} as {1} }};", index, names[index]);
  }
  return {std::move(text), {url, 1, 1}, true};
}

class NodeModuleHost final : public js::ModuleHost {
 public:
  explicit NodeModuleHost(js::Realm& realm) : realm_(realm) {}

  std::string resolve(std::string_view specifier, const std::string& base_url) override {
    if (is_builtin(specifier)) return (specifier.starts_with("node:") ? "" : "node:") + std::string(specifier);
    // A CommonJS file is known by its path from where we were started.
    const auto importer = std::filesystem::absolute(base_url.starts_with(kFileScheme) ? path_in(base_url) : base_url);
    const std::string path =
        resolve_file(realm_, path_in(specifier), importer.parent_path(), false, "ERR_MODULE_NOT_FOUND");
    return file_url(path).append(specifier.substr(std::min(specifier.find_first_of("?#"), specifier.size())));
  }

  void fetch(const std::string& url, js::ModuleType type,
             std::function<void(std::optional<js::Source>)> done) override {
    done(load(url, type));
  }

  [[nodiscard]] std::string base_url_of(const std::string& url, const js::Source& /*source*/) const override {
    return url;
  }

  void finalize_import_meta(const js::Value& meta, const std::string& url, bool is_builtin_source) override {
    const js::NativeSteps load_exports = [](const js::Call& call) {
      const std::string name = js::to_string(call.realm(), call.captured(0));
      return is_builtin(name) ? load_builtin(call.realm(), name) : require_file(call.realm(), path_in(name));
    };
    const std::filesystem::path path = path_in(url);
    js::define_property(realm_, meta, "filename", js::make_string(realm_, path.native()));
    js::define_property(realm_, meta, "dirname", js::make_string(realm_, path.parent_path().native()));
    if (is_builtin_source)
      js::define_property(realm_, meta, "load",
                          js::make_closure(realm_, "", 0, load_exports, {js::make_string(realm_, url)}));
  }

  void continue_loading(js::Realm& realm, loop::Job steps) override {
    after_turns(realm, std::exchange(is_loading_main, false) ? 1 : kTurnsToEvaluate, std::move(steps));
  }
  void continue_import(loop::Job steps) override { after_turns(realm_, kTurnsToSettle, std::move(steps)); }

  bool is_loading_main = false;

 private:
  // As counted in Node 26, for `import()`.
  static constexpr int kTurnsToEvaluate = 5;
  static constexpr int kTurnsToSettle = 4;

  void require_type(const std::string& name, js::ModuleType type, bool is_json) {
    if (is_json && type != js::ModuleType::Json) {
      throw_coded_error(realm_, js::ErrorType::TypeError, "ERR_IMPORT_ATTRIBUTE_MISSING",
                        fmt::format("{} must be imported with {{ type: \"json\" }}", name));
    }
    if (!is_json && type == js::ModuleType::Json) {
      throw_coded_error(realm_, js::ErrorType::TypeError, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
                        fmt::format("{} is not JSON", name));
    }
  }

  js::Source load(const std::string& url, js::ModuleType type) {
    if (is_builtin(url)) {
      require_type(url, type, false);
      const js::Value exports = load_builtin(realm_, url);
      std::vector<std::string> names;
      for (const js::Value& key : js::enumerable_own_keys(realm_, exports)) names.push_back(js::to_string(realm_, key));
      std::erase_if(names, [](const std::string& name) { return !is_plain_name(name); });
      return make_facade(url, names);
    }
    const ModuleFile file(realm_, path_in(url), read_file(realm_, path_in(url)));
    require_type(file.source.start.url, type, file.format == ModuleFile::Format::Json);
    if (file.format == ModuleFile::Format::EsModule) return file.source;
    if (file.format != ModuleFile::Format::Json) return make_facade(url, export_names(file.source.text));
    // Bad JSON is found while loading, before any module has run.
    require_file(realm_, file.path);
    return make_facade(url, {});
  }

  js::Realm& realm_;
};

struct MainModuleFailure final : js::Continuation {
  static constexpr js::Interface kInterface{"MainModuleFailure"};

  void resume(const js::Value& value, bool rejected) override {
    if (rejected) Process::of(realm()).trigger_uncaught_exception(value, Process::Origin::MainModule);
  }
};

}  // namespace

void install_module_host(js::Realm& realm) { js::set_module_host(realm, std::make_unique<NodeModuleHost>(realm)); }

void run_main_module(js::Realm& realm, const ModuleFile& file) {
  static_cast<NodeModuleHost&>(js::module_host(realm)).is_loading_main = true;
  js::fetch_known_module_graph(realm, file_url(file.path), file.source, [&realm](const js::ModuleGraph& graph) {
    Process& process = Process::of(realm);
    process.run_callback([&] {
      process.main_evaluation = js::evaluate_module_graph(realm, graph);
      process.main_evaluation->perform_then(*realm.make<MainModuleFailure>());
    });
  });
}

}  // namespace taskwheel::node
