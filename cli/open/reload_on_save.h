#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "cli/watcher.h"

namespace taskwheel::cli {

/// Calls back, on a thread of its own, when a watched file is saved. If the system has no watches left, it warns.
class ReloadOnSave {
 public:
  explicit ReloadOnSave(std::function<void()> reload);
  ~ReloadOnSave();

  /// For any thread. Anything but a regular file is left alone.
  void watch(const std::string& path);

 private:
  std::optional<Watcher> watcher_;
  std::jthread thread_;
};

}  // namespace taskwheel::cli
