#include "cli/test/all_orders.h"

#include <fmt/core.h>

#include "cli/explore/report.h"
#include "cli/test/judge.h"

namespace taskwheel::cli::testing {

Verdict judge_in_all_orders(const Case& test_case, Options options, const Deadline& deadline,
                            exploring::Budget budget) {
  Verdict usual = judge(test_case, options, deadline, false);
  if (usual.failed()) return usual;

  // The search keeps the time, so that a schedule which is merely cut off does not count as one that fails.
  const auto time_left = std::chrono::duration_cast<loop::Duration>(deadline.time_left());
  if (time_left < budget.time) budget = {budget.schedules, time_left, "--timeout"};
  const auto attempt = [&](RunHooks hooks) {
    const bool failed = judge(test_case, options, Deadline(), false, std::move(hooks)).failed();
    return exploring::Outcome{.status = failed ? ExitStatus::PageFailed : ExitStatus::Fine};
  };
  const exploring::Findings findings = exploring::search({.attempt = attempt, .budget = budget, .most_outcomes = 2});
  const auto& [outcome, schedule, parent] = findings.outcomes.back();
  if (outcome.status == ExitStatus::Fine) {
    usual.is_incomplete = findings.end != exploring::Findings::End::Complete;
    if (usual.is_incomplete)
      usual.checks.push_back({Check::Status::Skipped, describe_extent(findings), "", "the other orders"});
    return usual;
  }

  options.schedule = schedule;
  Verdict verdict =
      outcome.failure.empty() ? judge(test_case, options, deadline, false) : Verdict::failure(outcome.failure);
  for (Check& check : verdict.checks) {
    if (check.status == Check::Status::Failed)
      check.message =
          fmt::format("passes only in some orders; with --schedule {}, {}", token_of(schedule), check.message);
  }
  return verdict;
}

}  // namespace taskwheel::cli::testing
