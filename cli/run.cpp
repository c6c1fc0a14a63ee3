// taskwheel run
#include "cli/commands.h"
#include "cli/page_run.h"

namespace taskwheel::cli {

ExitStatus run(const Options& options) { return PageRun(options).finish(); }

}  // namespace taskwheel::cli
