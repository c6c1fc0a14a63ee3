#pragma once

#include "cli/options.h"
#include "cli/test/deadline.h"
#include "cli/test/lines.h"

namespace taskwheel::cli::testing {

/// Runs the program again under a trace, which a passing case is spared. Says which task and which line of source
/// logged the first line of `actual` that differs, and the same of the expected line if that came later.
std::string find_culprits(const Options& options, const Deadline& deadline, const Lines& expected, const Lines& actual);

}  // namespace taskwheel::cli::testing
