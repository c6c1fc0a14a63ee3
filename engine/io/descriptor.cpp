#include "engine/io/descriptor.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "engine/io/number_text.h"

namespace taskwheel::io {
namespace {

/// After a failed call, waits until it is worth repeating. Returns false if it never will be.
bool await_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{descriptor, event, 0};
  return poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

std::optional<int> descriptor_named(std::string_view path) {
  if (path == "/dev/stdin") return STDIN_FILENO;
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
    if (path.starts_with(folder)) return parse_exactly<int>(path.substr(folder.size()));
  }
  return std::nullopt;
}

std::optional<std::size_t> read_some(int descriptor, std::span<char> buffer) {
  do {
    if (const ssize_t count = read(descriptor, buffer.data(), buffer.size()); count >= 0) return count;
  } while (await_retry(descriptor, POLLIN));
  return std::nullopt;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t count = write(descriptor, bytes.data(), bytes.size()); count >= 0) {
      bytes.remove_prefix(count);
    } else if (!await_retry(descriptor, POLLOUT)) {
      return false;
    }
  }
  return true;
}

}  // namespace taskwheel::io
