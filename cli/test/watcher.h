#pragma once

#include <string>

namespace taskwheel::cli::testing {

/// Notices files being saved, added and removed. Throws std::runtime_error if the system refuses.
class Watcher {
 public:
  Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  /// Everything below a folder, or below a file's folder. Call it again to take in new folders.
  void watch(const std::string& path);
  /// Returns once something has changed since the last call, and the changes have settled.
  void await_change();

 private:
  bool read_changes();

  int events_;
};

}  // namespace taskwheel::cli::testing
