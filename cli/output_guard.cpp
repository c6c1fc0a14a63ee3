#include "cli/output_guard.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <fstream>
#include <stdexcept>

#include "engine/io/output_file.h"

namespace taskwheel::cli {
namespace {

[[noreturn]] void refuse_output(const std::string& path, std::string_view cause) {
  throw std::runtime_error(fmt::format("will not write {}: {}", path, cause));
}

/// Enough of a file to tell its kind by.
std::string head_of_file(const std::string& path) {
  std::string head(1024, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(file.read(head.data(), std::ssize(head)).gcount());
  return head;
}

const char* name_of(OutputKind kind) {
  switch (kind) {
    case OutputKind::Picture: return "a PNG picture";
    case OutputKind::Stepper: return "a page that explain wrote";
    case OutputKind::Trace: return "a trace";
    case OutputKind::Recording: break;
  }
  return "a .expected file";
}

bool is_of_kind(const std::string& path, OutputKind kind) {
  const std::string head = head_of_file(path);
  const auto has = [&](std::string_view text) { return head.find(text) != std::string::npos; };
  switch (kind) {
    case OutputKind::Picture: return head.starts_with("\x89PNG\r\n\x1a\n");
    // Every release has begun its stepper like this.
    case OutputKind::Stepper:
      return head.starts_with("<!doctype html>") && has("default-src 'none'") && has("<title>taskwheel</title>");
    case OutputKind::Trace: return head.starts_with("{\"traceEvents\":");
    case OutputKind::Recording: break;
  }
  // A program may log anything, so only the name tells a recording from another file that a link leads to.
  return destination_of(path).extension() == ".expected";
}

}  // namespace

std::filesystem::path destination_of(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  std::filesystem::path place = std::filesystem::absolute(path, ignored);
  // The link may lead to a file that another output has yet to make.
  for (int links = 0; links < kMostLinks && is_symlink(place, ignored); ++links)
    place = place.parent_path() / read_symlink(place, ignored);
  const std::filesystem::path real = weakly_canonical(place, ignored);
  return real.empty() ? place : real;
}

std::optional<OutputGuard::Identity> OutputGuard::identity_of(const std::string& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  return Identity(file.st_dev, file.st_ino);
}

void OutputGuard::note_input(const std::string& path) {
  const auto identity = identity_of(path);
  const std::scoped_lock lock(mutex_);
  if (identity) inputs_.insert(*identity);
}

void OutputGuard::claim(const std::string& path, OutputKind kind) {
  check(path, kind);
  if (!io::is_stream(path) && !claimed_.insert(destination_of(path)).second)
    refuse_output(path, "another output goes to the same file");
}

void OutputGuard::check(const std::string& path, OutputKind kind) const {
  const auto identity = identity_of(path);
  if (!identity) return;
  if (const std::scoped_lock lock(mutex_); inputs_.contains(*identity)) refuse_output(path, "the run reads that file");
  if (io::is_stream(path)) return;
  if (identity == identity_of("/dev/stdout") || identity == identity_of("/dev/stderr"))
    refuse_output(path, "the console's output goes to the same file");
  if (std::error_code ignored; std::filesystem::file_size(path, ignored) > 0 && !is_of_kind(path, kind))
    refuse_output(path, fmt::format("the file that is there is not {}", name_of(kind)));
}

void OutputGuard::write(const std::string& path, OutputKind kind, std::string_view bytes) const {
  check(path, kind);
  io::write_file(path, bytes);
}

}  // namespace taskwheel::cli
