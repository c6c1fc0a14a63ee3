// Finding a module's file, and telling what kind it is.
// https://nodejs.org/api/packages.html#determining-module-system
#pragma once

#include <optional>

#include "engine/js/language/script.h"

namespace taskwheel::node {

struct ModuleFile {
  enum class Format : std::uint8_t { CommonJs, EsModule, Json };

  /// Throws a syntax error of CommonJS into script.
  ModuleFile(js::Realm& realm, std::string path, std::string_view bytes);

  std::string path;
  js::Source source;
  Format format = Format::CommonJs;
  js::Value wrapper;  ///< For CommonJS, the function that runs it.
};

/// The real path of the file that `specifier` names from `folder`. With `guesses`, an extension or /index.js may be
/// left out. Throws an error with `code` if there is no such file, or if it names a package.
std::string resolve_file(js::Realm& realm, const std::string& specifier, const std::string& folder, bool guesses,
                         const char* code);

}  // namespace taskwheel::node
