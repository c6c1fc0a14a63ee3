#include "engine/node/modules/module_file.h"

#include <fmt/core.h>

#include <filesystem>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/js/language/modules.h"
#include "engine/node/errors.h"
#include "engine/node/file_system.h"
#include "engine/node/modules/builtins.h"
#include "engine/node/process.h"

namespace taskwheel::node {
namespace {

namespace fs = std::filesystem;

const io::Site& site_of(js::Realm& realm) { return Process::of(realm).environment().site; }

std::string shown_path(js::Realm& realm, const std::string& path) {
  const auto url = site_of(realm).url_of(path);
  return url ? site_of(realm).with_paths(url->href()) : path;
}

/// The "type" in the nearest package.json below the root.
std::string package_type(js::Realm& realm, const fs::path& file) {
  for (fs::path folder = file.parent_path(); !site_of(realm).locate(folder).path.empty();
       folder = folder.parent_path()) {
    if (const auto package = site_of(realm).locate(folder / "package.json"); !package.path.empty()) {
      const js::Value fields = js::parse_json_file(
          realm, {io::decode(read_file(realm, package.path)), {shown_path(realm, package.path), 1, 1}});
      return fields.is_object() ? js::to_string(realm, js::get(realm, fields, "type")) : "";
    }
    if (folder == folder.root_path()) break;
  }
  return "";
}

}  // namespace

ModuleFile::ModuleFile(js::Realm& realm, std::string file, std::string_view bytes)
    : path(std::move(file)), source{io::decode(bytes), {shown_path(realm, path), 1, 1}} {
  const std::string extension = ascii::lower(fs::path(path).extension().native());
  const std::string type = extension == ".mjs"    ? "module"
                           : extension == ".cjs"  ? "commonjs"
                           : extension == ".json" ? "json"
                                                  : package_type(realm, path);
  if (type == "module" || extension == ".json") {
    format = type == "module" ? Format::EsModule : Format::Json;
    return;
  }
  js::Source body = source;
  if (body.text.starts_with("#!")) body.text.replace(0, 2, "//");
  const js::Completion compiling = js::attempt(realm, [&] {
    return js::compile_function(realm, "", "exports, require, module, __filename, __dirname", std::move(body), {});
  });
  if (!compiling.threw) {
    wrapper = compiling.value;
  } else if (type != "commonjs" && js::is_meant_as_module(realm, source, compiling.value)) {
    format = Format::EsModule;
  } else {
    js::throw_value(realm, compiling.value);
  }
}

std::string resolve_file(js::Realm& realm, const std::string& specifier, const std::string& folder, bool guesses,
                         const char* code) {
  const std::string first_part = specifier.substr(0, specifier.find('/'));
  if (specifier.empty() || !ascii::is_one_of(first_part, {"", ".", ".."})) {
    throw_coded_error(realm, js::ErrorType::Error, code,
                      fmt::format("Cannot find module '{}': taskwheel loads only files, by their path, and {}",
                                  specifier, list_builtins()));
  }
  bool is_outside = false;
  for (const char* ending : {"", ".js", ".json", "/index.js", "/index.json"}) {
    const auto location = site_of(realm).locate((fs::path(folder) / specifier).lexically_normal() += ending);
    if (!location.path.empty() && fs::is_regular_file(location.path)) return location.path;
    is_outside |= location.is_outside;
    if (!guesses) break;
  }
  throw_coded_error(
      realm, js::ErrorType::Error, code,
      fmt::format("Cannot find module '{}'{}", specifier, is_outside ? ": it is outside the root (see --root)" : ""));
}

}  // namespace taskwheel::node
