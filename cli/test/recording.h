// Cases whose output is compared with NAME.expected or NAME.seen.
#pragma once

#include "cli/program_run.h"
#include "cli/test/cases.h"
#include "cli/test/deadline.h"
#include "cli/test/verdict.h"

namespace taskwheel::cli::testing {

/// Throws std::runtime_error for files that it cannot use.
Verdict judge_output(const Case& test_case, const Options& options, const Deadline& deadline, bool update,
                     RunHooks hooks);

}  // namespace taskwheel::cli::testing
