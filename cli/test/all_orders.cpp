#include "cli/test/all_orders.h"

#include <fmt/core.h>

#include "cli/explore/report.h"
#include "cli/test/judge.h"

namespace taskwheel::cli::testing {

Verdict judge_in_all_orders(const Case& test_case, Options options, const exploring::Budget& budget) {
  Verdict usual = judge(test_case, options, false);
  if (usual.failed()) return usual;

  const auto attempt = [&](RunHooks hooks) {
    const bool failed = judge(test_case, options, false, std::move(hooks)).failed();
    return exploring::Outcome{.status = failed ? ExitStatus::PageFailed : ExitStatus::Fine};
  };
  const exploring::Findings findings = exploring::search({.attempt = attempt, .budget = budget, .most_outcomes = 2});
  const auto& [outcome, schedule, parent] = findings.outcomes.back();
  if (outcome.status == ExitStatus::Fine) {
    if (findings.end != exploring::Findings::End::Complete)
      usual.checks.push_back({Check::Status::Skipped, describe_extent(findings), "", "the other orders"});
    return usual;
  }

  options.schedule = schedule;
  Verdict verdict = outcome.failure.empty() ? judge(test_case, options, false) : Verdict::failure(outcome.failure);
  for (Check& check : verdict.checks) {
    if (check.status == Check::Status::Failed)
      check.message =
          fmt::format("passes only in some orders; with --schedule {}, {}", token_of(schedule), check.message);
  }
  return verdict;
}

}  // namespace taskwheel::cli::testing
