#include "cli/watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <system_error>

namespace taskwheel::cli {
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

Watcher::Watcher() : events_{inotify_init1(IN_CLOEXEC)}, cancellation_{eventfd(0, EFD_CLOEXEC)} {
  if (events_.number < 0 || cancellation_.number < 0) throw_watch_error("files");
}

Watcher::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

void Watcher::watch(const std::filesystem::path& folder, std::string name) {
  const std::scoped_lock lock(mutex_);
  const int id = inotify_add_watch(events_.number, folder.c_str(), IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE);
  if (id < 0) throw_watch_error(folder);
  names_.emplace(id, std::move(name));
}

bool Watcher::await_change() {
  for (bool has_changed = false;;) {
    pollfd sources[] = {{cancellation_.number, POLLIN, 0}, {events_.number, POLLIN, 0}};
    const int ready = TEMP_FAILURE_RETRY(poll(sources, std::size(sources), has_changed ? kSettleMilliseconds : -1));
    if (ready < 0) throw_watch_error("files");
    if (ready == 0 || sources[0].revents != 0) return ready == 0;
    has_changed = read_changes() || has_changed;
  }
}

void Watcher::cancel() { eventfd_write(cancellation_.number, 1); }

/// Gives whether any of the events matters.
bool Watcher::read_changes() {
  alignas(inotify_event) char buffer[16384];
  const ssize_t size = TEMP_FAILURE_RETRY(read(events_.number, buffer, sizeof buffer));
  if (size < 0) throw_watch_error("files");
  const std::scoped_lock lock(mutex_);
  for (const char* at = buffer; at < buffer + size;) {
    const auto& event = *reinterpret_cast<const inotify_event*>(at);
    if (event.len == 0 || names_.contains({event.wd, event.name})) return true;
    if (names_.contains({event.wd, ""}) && !is_editors_own(event.name)) return true;
    at += sizeof event + event.len;
  }
  return false;
}

}  // namespace taskwheel::cli
