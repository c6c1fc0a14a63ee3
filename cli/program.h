#pragma once

#include <memory>

#include "cli/options.h"
#include "cli/output_guard.h"
#include "engine/io/site.h"

namespace taskwheel::cli {

/// The user's file, read once, and the site that it is on. Any number of runs can share it.
struct Program {
  enum class Kind : std::uint8_t { Page, Script, Module };

  /// Throws std::runtime_error for a file that cannot be used, or a screenshot that must not be written.
  explicit Program(const Options& options);

  /// Tells `listener`, on the thread that asked, of each file that a run looks up.
  void on_found(std::function<void(const std::string& path)> listener);

  io::Site site;
  io::Url url;
  std::string source_url;  ///< What positions in this file call it. In Node that is its path.
  Kind kind = Kind::Page;
  bool may_be_module = false;  ///< A script whose name leaves that to its syntax.
  std::string markup;          ///< For a script, that of a page that holds nothing else.
  std::string path;            ///< Absolute.
  /// Knows what the runs have read, and has the screenshots claimed.
  std::shared_ptr<OutputGuard> outputs = std::make_shared<OutputGuard>();
};

}  // namespace taskwheel::cli
