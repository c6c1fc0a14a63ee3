#include "cli/open/reload_on_save.h"

#include <filesystem>
#include <mutex>

#include "cli/terminal.h"

namespace taskwheel::cli {
namespace {

void warn_if_unwatched(const auto& steps) {
  static std::once_flag warned;
  try {
    steps();
  } catch (const std::system_error& error) {
    std::call_once(warned, [&] { print_diagnostic(std::string("taskwheel: ") + error.what() + "; F5 reloads"); });
  }
}

}  // namespace

ReloadOnSave::ReloadOnSave(std::function<void()> reload) {
  warn_if_unwatched([this] { watcher_.emplace(); });
  if (!watcher_) return;
  thread_ = std::jthread([this, reload = std::move(reload)] {
    warn_if_unwatched([&] {
      while (watcher_->await_change()) reload();
    });
  });
}

ReloadOnSave::~ReloadOnSave() {
  if (watcher_) watcher_->cancel();
}

void ReloadOnSave::watch(const std::string& path) {
  if (std::error_code ignored; watcher_ && std::filesystem::is_regular_file(path, ignored))
    warn_if_unwatched([&] { watcher_->watch_file(std::filesystem::canonical(path)); });
}

}  // namespace taskwheel::cli
