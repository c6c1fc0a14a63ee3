// Finds the cases under the paths that the user named.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace taskwheel::cli::testing {

struct Case {
  enum class Kind : std::uint8_t {
    Expected,       ///< A program, and NAME.expected: what it must log.
    Seen,           ///< A program, and NAME.seen: the orders that it may log.
    HarnessPage,    ///< A page that loads testharness.js.
    HarnessScript,  ///< NAME.any.js or NAME.window.js, which is given testharness.js.
    Unrecorded,     ///< A program that --update would make a case.
    Orphan,         ///< A recording whose program is missing; `path` is the recording's.
  };

  /// The file beside this one that has another extension, such as ".steps".
  [[nodiscard]] std::string sibling(const char* extension) const {
    return std::filesystem::path(path).replace_extension(extension);
  }
  [[nodiscard]] bool is_page() const;

  std::string path;
  Kind kind;
  bool is_certain = true;  ///< False for an unrecorded program that nothing marks as a case.
};

/// Sorted by path, each once. Throws std::runtime_error for a path that cannot be read or is no kind of case.
std::vector<Case> find_cases(const std::vector<std::string>& paths);

/// `folder`, and those below it that may hold cases or what they load.
std::vector<std::filesystem::path> folders_under(const std::filesystem::path& folder);

}  // namespace taskwheel::cli::testing
