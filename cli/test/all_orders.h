// test --explore
#pragma once

#include "cli/explore/search.h"
#include "cli/test/cases.h"
#include "cli/test/deadline.h"
#include "cli/test/verdict.h"

namespace taskwheel::cli::testing {

/// As `judge`, but a case that passes must also do so under every other schedule within the budget.
Verdict judge_in_all_orders(const Case& test_case, Options options, const Deadline& deadline, exploring::Budget budget);

}  // namespace taskwheel::cli::testing
