#include "cli/test/watcher.h"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <system_error>

#include "cli/test/cases.h"

namespace taskwheel::cli::testing {
namespace {

/// One save is often several events.
constexpr int kSettleMilliseconds = 50;

[[noreturn]] void throw_watch_error(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), "cannot watch " + what);
}

bool is_editors_own(std::string_view name) {
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~');
}

}  // namespace

Watcher::Watcher() : events_(inotify_init1(IN_CLOEXEC)) {
  if (events_ < 0) throw_watch_error("files");
}

Watcher::~Watcher() { close(events_); }

void Watcher::watch(const std::string& path) {
  // Editors replace a file, which would end a watch on the file itself.
  const std::filesystem::path top =
      std::filesystem::is_directory(path) ? std::filesystem::path(path) : std::filesystem::absolute(path).parent_path();
  for (const std::filesystem::path& folder : folders_under(top)) {
    if (inotify_add_watch(events_, folder.c_str(), IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE) < 0)
      throw_watch_error(folder);
  }
}

void Watcher::await_change() {
  while (!read_changes()) {
  }
  for (pollfd more{events_, POLLIN, 0}; poll(&more, 1, kSettleMilliseconds) > 0;) read_changes();
}

/// Waits for events, and gives whether any matters.
bool Watcher::read_changes() {
  alignas(inotify_event) char buffer[16384];
  const ssize_t size = TEMP_FAILURE_RETRY(read(events_, buffer, sizeof buffer));
  if (size < 0) throw_watch_error("files");
  for (const char* at = buffer; at < buffer + size;) {
    const auto& event = *reinterpret_cast<const inotify_event*>(at);
    if (event.len == 0 || !is_editors_own(event.name)) return true;
    at += sizeof event + event.len;
  }
  return false;
}

}  // namespace taskwheel::cli::testing
