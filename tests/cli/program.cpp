#include "tests/cli/program.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace taskwheel::testing {

Workspace::Workspace() {
  std::string pattern = std::filesystem::temp_directory_path() / "taskwheel-XXXXXX";
  folder = mkdtemp(pattern.data());
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

void Workspace::write(const std::filesystem::path& name, const std::string& content) const {
  std::filesystem::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << content;
}

std::string Workspace::read(const std::filesystem::path& name) const {
  std::ifstream file(folder / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

Outcome Workspace::taskwheel(const std::string& arguments) const { return shell("taskwheel " + arguments); }

Outcome Workspace::shell(const std::string& script) const {
  write(".sh", script);
  const std::string command = "cd '" + folder.string() + "' && </dev/null >.out 2>.err PATH='" +
                              std::filesystem::path(TASKWHEEL_PROGRAM).parent_path().string() +
                              "':\"$PATH\" timeout 120 sh .sh";
  const int result = std::system(command.c_str());
  return {read(".out"), read(".err"), WEXITSTATUS(result)};
}

Outcome Workspace::run(const std::string& name, const std::string& content, const std::string& options) const {
  write(name, content);
  return taskwheel("run '" + name + "' " + options);
}

}  // namespace taskwheel::testing
