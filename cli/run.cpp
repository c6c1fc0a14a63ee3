// taskwheel run
#include "cli/allocator.h"
#include "cli/commands.h"
#include "cli/program_run.h"

namespace taskwheel::cli {

Action define_run(CLI::App& command) {
  const auto options = std::make_shared<Options>();
  add_run_options(command, *options);
  return [options] {
    allow_large_pages();
    ProgramRun run(*options);
    const ExitStatus status = run.finish();
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    // All output has been written, and freeing a large heap piece by piece takes a tenth as long as building it.
    std::quick_exit(static_cast<int>(status));
#endif
    return status;
  };
}

}  // namespace taskwheel::cli
