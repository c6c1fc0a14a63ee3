#pragma once

#include <filesystem>
#include <string>

namespace taskwheel::testing {

struct Outcome {
  std::string out;
  std::string err;
  int status = 0;
};

/// A folder of its own in which to run the built program, as a user would.
class Workspace {
 public:
  Workspace();
  ~Workspace();

  void write(const std::filesystem::path& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::filesystem::path& name) const;

  /// `arguments` are as a shell takes them.
  [[nodiscard]] Outcome taskwheel(const std::string& arguments) const;
  /// Runs a shell command, which may call `taskwheel`.
  [[nodiscard]] Outcome shell(const std::string& script) const;
  /// Writes one file and runs it.
  [[nodiscard]] Outcome run(const std::string& name, const std::string& content, const std::string& options = "") const;

  std::filesystem::path folder;
};

}  // namespace taskwheel::testing
