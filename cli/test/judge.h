#pragma once

#include "cli/program_run.h"
#include "cli/test/cases.h"
#include "cli/test/deadline.h"
#include "cli/test/verdict.h"

namespace taskwheel::cli::testing {

/// Runs one case in this process, in a fresh realm. `options` are those of the command line, to which the case adds
/// its file, host and steps. With `update`, output that differs is written to NAME.expected instead of failing.
Verdict judge(const Case& test_case, Options options, const Deadline& deadline, bool update, RunHooks hooks = {});

}  // namespace taskwheel::cli::testing
