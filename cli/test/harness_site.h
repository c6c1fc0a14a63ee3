#pragma once

#include "cli/program.h"

namespace taskwheel::cli::testing {

/// Makes the program's site serve the harness's scripts, and gives a script a page that loads them.
void provide_harness(Program& program);

}  // namespace taskwheel::cli::testing
