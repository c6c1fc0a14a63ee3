#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <string>

namespace taskwheel::cli {

/// Notices files being saved, added and removed. Throws std::system_error if the system refuses.
/// While one thread awaits a change, others may call the rest.
class Watcher {
 public:
  Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  /// Each file directly in the folder.
  void watch_folder(const std::filesystem::path& folder) { watch(folder, ""); }
  /// Editors replace a file, which would end a watch on the file itself, so this watches its name.
  void watch_file(const std::filesystem::path& file) { watch(file.parent_path(), file.filename()); }

  /// Returns once something has changed since the last call, and the changes have settled. False after `cancel`.
  bool await_change();
  void cancel();

 private:
  struct Descriptor {
    ~Descriptor();

    int number;
  };

  void watch(const std::filesystem::path& folder, std::string name);
  bool read_changes();

  Descriptor events_;
  Descriptor cancellation_;
  std::mutex mutex_;
  std::set<std::pair<int, std::string>> names_;  ///< In each watched folder. The empty name stands for all.
};

}  // namespace taskwheel::cli
