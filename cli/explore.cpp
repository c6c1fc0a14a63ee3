// taskwheel explore
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/explore/report.h"
#include "cli/host_hints.h"
#include "cli/output_lines.h"
#include "cli/progress_line.h"
#include "cli/search_options.h"
#include "cli/terminal.h"
#include "engine/js/text.h"

namespace taskwheel::cli {
namespace {

using exploring::Findings;
using exploring::Outcome;

struct ExploreOptions {
  Options run;
  exploring::Budget budget;
  unsigned jobs = ProcessPool::core_count();
  bool json = false;
};

Outcome run_for_outcome(const Options& options, const std::shared_ptr<const Program>& program, RunHooks hooks) {
  Outcome outcome;
  hooks.print = [&](web::LogLevel level, std::string_view text) {
    if (level == web::LogLevel::Log) append_lines(outcome.output, text);
  };
  hooks.report_uncaught = [&](const web::UncaughtError& error, const std::string& text) {
    if (std::string hint = hint_for(options.host, error.details); !hint.empty())
      outcome.hints.push_back(std::move(hint));
    outcome.errors.push_back(js::to_well_formed(text.substr(0, text.find('\n'))));
  };
  hooks.report_runaway = [&](const loop::Runaway& /*runaway*/, const std::string& text) { outcome.failure = text; };
  try {
    outcome.status = ProgramRun(options, program, std::move(hooks)).finish();
  } catch (const std::runtime_error& error) {
    outcome.failure = error.what();
    outcome.status = ExitStatus::BadInput;
  }
  outcome.failure = js::to_well_formed(outcome.failure);
  return outcome;
}

Findings search_with_progress(const ExploreOptions& options, const std::shared_ptr<const Program>& program) {
  ProgressLine progress;
  return exploring::search(
      {.attempt = [&](RunHooks hooks) { return run_for_outcome(options.run, program, std::move(hooks)); },
       .budget = options.budget,
       .workers = options.jobs,
       .on_progress =
           [&](std::size_t schedules, std::size_t outcomes) {
             progress.show(fmt::format("schedules: {}, outcomes: {}", schedules, outcomes));
           }});
}

ExitStatus explore(const ExploreOptions& options) {
  require_repeatable(options.run);
  const auto program = std::make_shared<const Program>(options.run);
  const Findings findings = search_with_progress(options, program);
  const Outcome& usual = findings.outcomes.front().outcome;
  if (!usual.failure.empty()) {
    if (usual.status == ExitStatus::BadInput) throw std::runtime_error(usual.failure);
    print_diagnostic(usual.failure);
    return usual.status;
  }

  std::vector<std::optional<exploring::Race>> races;
  for (const auto& [outcome, schedule, parent] : findings.outcomes) {
    if (races.size() == exploring::kMostShown) break;
    // A run that reached a limit would do so again, slowly, and here.
    const auto is_safe = [](const Outcome& each) {
      return each.failure.empty() || each.status == ExitStatus::BadInput;
    };
    const bool has_race = !schedule.empty() && is_safe(outcome) && is_safe(findings.outcomes[parent].outcome);
    races.push_back(has_race ? exploring::find_race(options.run, program, schedule) : std::nullopt);
  }
  options.json ? print_json_report(findings, races) : print_report(findings, races);
  for (const std::string& hint : usual.hints) print_diagnostic(hint);
  throw_if_output_failed();
  if (findings.outcomes.size() > 1) return ExitStatus::PageFailed;
  if (findings.end != Findings::End::Complete) return ExitStatus::LimitReached;
  return usual.errors.empty() ? ExitStatus::Fine : ExitStatus::PageFailed;
}

}  // namespace

Action define_explore(CLI::App& command) {
  const auto options = std::make_shared<ExploreOptions>();
  add_file_argument(command, options->run);
  add_host_option(command, options->run);
  add_step_options(command, options->run);
  add_environment_options(command, options->run);
  add_budget_options(command, options->budget);
  add_jobs_option(command, options->jobs);
  command.add_flag("--json", options->json, "Print the outcomes as data");
  return [options] { return explore(*options); };
}

}  // namespace taskwheel::cli
