#include "cli/test/harness.h"

#include <map>

#include "cli/test/console_capture.h"
#include "cli/test/driver.h"
#include "cli/test/harness_site.h"
#include "engine/io/ascii.h"
#include "engine/js/bindings.h"

namespace taskwheel::cli::testing {
namespace {

/// What resources/report.js has told of the page. It is a Realm::state.
struct HarnessReport {
  // The harness's own numbering.
  enum SubtestStatus : std::uint8_t { kPass, kFail, kTimeout, kNotRun, kPreconditionFailed };
  enum HarnessStatus : std::uint8_t { kOk, kError, kHarnessTimeout, kHarnessPreconditionFailed };

  struct Result {
    int status = 0;
    std::string message;
    std::string stack;
    std::string name;
    bool has_ended = true;
  };

  std::map<int, Result> subtests;
  std::optional<Result> completion;
};

using OptionalText = js::Nullable<std::string>;

void report_subtest(js::Realm& realm, int index, const std::string& name, int status, const OptionalText& message,
                    const OptionalText& stack, bool has_ended) {
  realm.state<HarnessReport>().subtests[index] = {status, message.value_or(""), stack.value_or(""), name, has_ended};
}

void report_completion(js::Realm& realm, int status, const OptionalText& message, const OptionalText& stack) {
  realm.state<HarnessReport>().completion = {status, message.value_or(""), stack.value_or("")};
  // Timers that the tests left behind must not keep the page going.
  realm.loop().close();
}

void install_report(html::Page& page) {
  js::Realm& realm = page.realm();
  js::ObjectBuilder report(realm, js::make_object(realm));
  report.function<&report_subtest>("subtest").function<&report_completion>("completion");
  js::define_property(realm, install_driver(page), "_report", report.object(), js::kHidden);
}

/// The frames that are in the user's files.
std::string own_frames(const std::string& stack, const io::Site& site) {
  std::string frames;
  for (const std::string& line : split_lines(stack)) {
    const std::string_view frame = ascii::trim(line);
    if (frame.starts_with("at ") && frame.find(io::Site::kOrigin) != std::string_view::npos &&
        frame.find("/testharness.js") == std::string_view::npos)
      frames.append(site.with_paths(frame)).append("\n");
  }
  return frames;
}

Check check_of_subtest(const HarnessReport::Result& subtest, const io::Site& site, const std::string& why_cut_short) {
  Check check{Check::Status::Failed, subtest.message, own_frames(subtest.stack, site), subtest.name};
  if (!subtest.has_ended) {
    check.message = (subtest.status == HarnessReport::kNotRun ? "never ran: " : "never finished: ") + why_cut_short;
  } else if (subtest.status == HarnessReport::kPass) {
    check.status = Check::Status::Passed;
  } else if (subtest.status == HarnessReport::kPreconditionFailed) {
    check.status = Check::Status::Skipped;
  } else if (check.message.empty()) {
    check.message = subtest.status == HarnessReport::kNotRun    ? "never ran"
                    : subtest.status == HarnessReport::kTimeout ? "timed out"
                                                                : "failed";
  }
  return check;
}

/// What went wrong that no subtest tells.
std::optional<Check> check_of_page(const HarnessReport& report, const io::Site& site,
                                   const std::optional<std::string>& problem) {
  const auto failure = [](std::string message) { return Check{Check::Status::Failed, std::move(message)}; };
  if (problem) return failure(*problem);
  if (report.completion && report.completion->status != HarnessReport::kOk) {
    const HarnessReport::Result& end = *report.completion;
    return Check{
        end.status == HarnessReport::kHarnessPreconditionFailed ? Check::Status::Skipped : Check::Status::Failed,
        end.status == HarnessReport::kHarnessTimeout ? "the page called timeout()" : end.message,
        own_frames(end.stack, site)};
  }
  if (report.subtests.empty()) return failure("the page ran no subtests");
  const bool all_ended = std::ranges::all_of(report.subtests, [](const auto& each) { return each.second.has_ended; });
  if (all_ended && !report.completion) return failure("the page never called done()");
  return std::nullopt;
}

}  // namespace

Verdict judge_subtests(const Options& options, const Deadline& deadline, RunHooks hooks) {
  const auto program = std::make_shared<Program>(options);
  provide_harness(*program);
  ConsoleCapture console;
  html::Page* page = nullptr;
  hooks.on_idle = [&page] { return resume_when_idle(*page); };
  hooks.is_done = [&page] { return page->realm().state<HarnessReport>().completion.has_value(); };
  ProgramRun run(options, program, console.attach(std::move(hooks)));
  page = run.page();
  install_report(*page);
  const std::optional<std::string> problem = console.finish(run, deadline);

  const auto& report = run.realm().state<HarnessReport>();
  const std::string why_cut_short =
      problem || run.loop().next_deadline() ? "the run was cut short" : "the page had nothing left to do";
  Verdict verdict;
  for (const auto& [index, subtest] : report.subtests)
    verdict.checks.push_back(check_of_subtest(subtest, program->site, why_cut_short));
  if (auto check = check_of_page(report, program->site, problem)) verdict.checks.push_back(std::move(*check));

  // The console belongs to the whole page, so it is shown once.
  const auto last =
      std::ranges::find(verdict.checks.rbegin(), verdict.checks.rend(), Check::Status::Failed, &Check::status);
  if (last != verdict.checks.rend()) {
    last->detail += excerpt("The page's errors and warnings", console.diagnostics);
    last->detail += excerpt("The page logged", console.output);
  }
  return verdict;
}

}  // namespace taskwheel::cli::testing
