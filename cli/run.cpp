// taskwheel run
#include "cli/commands.h"
#include "cli/program_run.h"

namespace taskwheel::cli {

Action define_run(CLI::App& command) {
  const auto options = std::make_shared<Options>();
  add_run_options(command, *options);
  return [options] { return ProgramRun(*options).finish(); };
}

}  // namespace taskwheel::cli
