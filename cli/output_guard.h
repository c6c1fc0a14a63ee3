#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace taskwheel::cli {

enum class OutputKind : std::uint8_t { Picture, Stepper, Trace, Recording };

/// Where writing to `path` would put the file. It is the same for every spelling of that place.
std::filesystem::path destination_of(const std::string& path);

/// Stands before every file that a command writes, so that a slip on the command line destroys nothing. It refuses a
/// file that the run reads, one that holds something of another kind, and two outputs to one place. Each refusal is a
/// std::runtime_error that names the path and the cause.
class OutputGuard {
 public:
  /// For any thread.
  void note_input(const std::string& path);

  /// Announces an output, as early as it is known.
  void claim(const std::string& path, OutputKind kind);
  /// Asks again just before writing, since the run may have read the file by now.
  void check(const std::string& path, OutputKind kind) const;
  /// Checks, then writes.
  void write(const std::string& path, OutputKind kind, std::string_view bytes) const;

 private:
  /// What all the names of a file share.
  using Identity = std::pair<dev_t, ino_t>;
  /// Nothing unless `path` leads to a regular file.
  static std::optional<Identity> identity_of(const std::string& path);

  mutable std::mutex mutex_;  ///< Guards `inputs_`.
  std::set<Identity> inputs_;
  std::set<std::filesystem::path> claimed_;
};

}  // namespace taskwheel::cli
