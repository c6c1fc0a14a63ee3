#include "engine/io/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "engine/io/descriptor.h"

namespace taskwheel::io {
namespace {

/// Puts off Ctrl-C and its kin, which would leave a temporary file behind.
class DeferredSignals {
 public:
  DeferredSignals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, &before_);
  }
  DeferredSignals(const DeferredSignals&) = delete;
  ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

/// Leaves the cause of a failure in errno.
bool write_bytes(const std::string& path, const char* mode, std::string_view bytes) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (!file) return false;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && written;
}

/// Leaves the cause of a failure in errno.
bool replace_file(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code ignored;
  const std::filesystem::file_status old = status(path, ignored);
  if (exists(old) && access(path.c_str(), W_OK) != 0) return false;
  const DeferredSignals deferred;
  const std::filesystem::path temporary = path.parent_path() / (".taskwheel-" + std::to_string(gettid()) + ".tmp");
  remove(temporary, ignored);
  if (write_bytes(temporary, "wbx", bytes)) {
    if (exists(old)) permissions(temporary, old.permissions(), ignored);
    if (std::rename(temporary.c_str(), path.c_str()) == 0) return true;
  }
  const int cause = errno;
  remove(temporary, ignored);
  errno = cause;
  return false;
}

}  // namespace

bool is_stream(const std::string& path) {
  std::error_code missing;
  // /dev/stdout may lead to a regular file, which the shell has open.
  return descriptor_named(path) || std::filesystem::is_other(std::filesystem::status(path, missing));
}

void write_file(const std::string& path, std::string_view bytes) {
  std::error_code missing;
  const std::filesystem::path real = std::filesystem::canonical(path, missing);
  const std::optional<int> inherited = descriptor_named(path);
  const bool is_written = inherited         ? write_all(*inherited, bytes)
                          : is_stream(path) ? write_bytes(path, "ab", bytes)
                                            : replace_file(real.empty() ? path : real.native(), bytes);
  if (!is_written) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

}  // namespace taskwheel::io
