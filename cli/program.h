#pragma once

#include "cli/options.h"
#include "engine/io/site.h"

namespace taskwheel::cli {

/// The user's file, read once, and the site that it is on. Any number of runs can share it.
struct Program {
  enum class Kind : std::uint8_t { Page, Script, Module };

  /// Throws std::runtime_error for a file that cannot be used.
  explicit Program(const Options& options);

  io::Site site;
  io::Url url;
  std::string source_url;  ///< What positions in this file call it. In Node that is its path.
  Kind kind = Kind::Page;
  std::string markup;  ///< For a script, that of a page that holds nothing else.
  std::string path;    ///< Absolute.
};

}  // namespace taskwheel::cli
