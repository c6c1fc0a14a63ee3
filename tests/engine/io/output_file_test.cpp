#include "engine/io/output_file.h"

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "engine/io/site.h"

namespace taskwheel::io {
namespace {

namespace fs = std::filesystem;

struct OutputFolder {
  OutputFolder() { fs::create_directory(folder); }
  ~OutputFolder() { fs::remove_all(folder); }

  fs::path folder = fs::temp_directory_path() / ("taskwheel-output-" + std::to_string(getpid()));
  fs::path file = folder / "out.txt";
};

TEST_CASE_FIXTURE(OutputFolder, "a file is replaced behind its link, and keeps its permissions") {
  write_file(file, "old");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink(file, folder / "link");
  write_file(folder / "link", "new");
  CHECK(read_file(file) == "new");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::status(file).permissions() == fs::perms::owner_all);
}

TEST_CASE_FIXTURE(OutputFolder, "a write that fails halfway leaves the old file and nothing else") {
  write_file(file, "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    write_file(file, std::string(10'000, 'x'));
  } catch (const std::system_error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  CHECK(message == "cannot write " + file.native() + ": File too large");
  CHECK(read_file(file) == "old");
  CHECK(std::distance(fs::directory_iterator(folder), {}) == 1);
}

}  // namespace
}  // namespace taskwheel::io
