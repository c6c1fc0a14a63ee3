// Cases written with testharness.js.
#pragma once

#include "cli/program_run.h"
#include "cli/test/deadline.h"
#include "cli/test/verdict.h"

namespace taskwheel::cli::testing {

/// Gives a check for each subtest, and one for the page if something else went wrong. Throws std::runtime_error for
/// files that it cannot use.
Verdict judge_subtests(const Options& options, const Deadline& deadline, RunHooks hooks);

}  // namespace taskwheel::cli::testing
