#include "cli/test/suite.h"

#include <fmt/core.h>

#include <map>

#include "cli/output_guard.h"
#include "cli/progress_line.h"
#include "cli/terminal.h"
#include "cli/test/all_orders.h"
#include "cli/test/judge.h"
#include "cli/test/reporter.h"
#include "cli/watcher.h"
#include "cli/wire.h"
#include "engine/io/ascii.h"
#include "engine/io/site.h"

namespace taskwheel::cli::testing {
namespace {

/// Takes out the programs that only --update would run. One may be a case whose recording was forgotten.
std::string set_aside_unrecorded(std::vector<Case>& cases) {
  const auto first = std::ranges::find(cases, false, &Case::is_certain);
  if (first == cases.end()) return "";
  const std::string name = first->path;
  const std::size_t others = std::erase_if(cases, [](const Case& each) { return !each.is_certain; }) - 1;
  return others == 0 ? fmt::format("{} has no .expected file; --update writes one", name)
                     : fmt::format("{} and {} more have no .expected file; --update writes them", name, others);
}

[[noreturn]] void throw_no_cases(const Suite& suite, const std::string& reason) {
  throw std::runtime_error("no cases in " + ascii::join(suite.paths, ", ") + reason);
}

std::vector<Case> select_cases(const Suite& suite) {
  std::vector<Case> cases = find_cases(suite.paths);
  std::erase_if(cases, [&](const Case& each) {
    const auto matches = [&](const std::string& text) { return each.path.find(text) != std::string::npos; };
    return !suite.filters.empty() && std::ranges::none_of(suite.filters, matches);
  });
  const std::string note = suite.update ? "" : set_aside_unrecorded(cases);
  if (cases.empty()) {
    throw_no_cases(suite, !note.empty() ? ": " + note
                          : !suite.filters.empty()
                              ? " match --filter"
                              : ": a case is a program beside its .expected file, or a page that loads testharness.js");
  }
  if (!note.empty()) print_diagnostic("taskwheel: not run: " + note);

  // Dealt like cards, since neighbours tend to take alike.
  std::vector<Case> shard;
  for (std::size_t at = suite.shard - 1; at < cases.size(); at += suite.shard_count) shard.push_back(cases[at]);
  return shard;
}

std::unique_ptr<Reporter> reporter_for(const Suite& suite) {
  return suite.reporter == "tap"     ? make_tap_reporter()
         : suite.reporter == "junit" ? make_junit_reporter()
                                     : make_text_reporter(suite.is_quiet);
}

/// The cases that share their .expected file with an earlier one, which alone may write it, and that case's path.
std::map<std::string, std::string> find_rivals(const std::vector<Case>& cases) {
  std::map<std::filesystem::path, std::string> owners;
  std::map<std::string, std::string> rivals;
  for (const Case& each : cases) {
    if (each.kind != Case::Kind::Expected && each.kind != Case::Kind::Unrecorded) continue;
    const auto [owner, is_first] = owners.try_emplace(destination_of(each.sibling(".expected")), each.path);
    if (!is_first) rivals[each.path] = owner->second;
  }
  return rivals;
}

/// Judges the cases in worker processes, and reports them in their own order whichever ends first.
class SuiteRun {
 public:
  explicit SuiteRun(const Suite& suite)
      : suite_(suite), cases_(select_cases(suite)), verdicts_(cases_.size()), reporter_(reporter_for(suite)) {
    if (suite.update) rivals_ = find_rivals(cases_);
  }

  ExitStatus finish() {
    ProcessPool pool(suite_.pool, [this](const std::string& request) {
      return wire::encode(judge_and_time(cases_[wire::decode<std::size_t>(request)]));
    });
    for (std::size_t index = 0; index < cases_.size(); ++index)
      pool.submit(wire::encode(index), [this, index](const ProcessPool::Result& result) { take(index, result); });
    pool.run([&] {
      progress_.show(fmt::format("[{}/{}] {}", cases_.size() - pool.pending(), cases_.size(), tally_.summary()));
    });

    if (tally_.total() == 0 && suite_.shard_count == 1) throw_no_cases(suite_, ": no program there logs anything");
    print(reporter_->finish(tally_));
    // Such a report is on its way to a file or a program.
    if (suite_.reporter == "junit") print_diagnostic(tally_.summary());
    if (tally_.failed > 0) return ExitStatus::PageFailed;
    return tally_.incomplete > 0 ? ExitStatus::LimitReached : ExitStatus::Fine;
  }

 private:
  [[nodiscard]] Verdict judge_and_time(const Case& test_case) const {
    const auto start = std::chrono::steady_clock::now();
    const Deadline deadline(suite_.pool.timeout);
    const auto rival = rivals_.find(test_case.path);
    Verdict verdict = suite_.explores
                          ? judge_in_all_orders(test_case, suite_.options, deadline, suite_.budget)
                          : judge(test_case, suite_.options, deadline, suite_.update && rival == rivals_.end());
    if (verdict.failed() && rival != rivals_.end())
      verdict.checks.back().message +=
          fmt::format("\nNothing was written: {} has the same .expected file.", rival->second);
    verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return verdict;
  }

  void take(std::size_t index, const ProcessPool::Result& result) {
    tally_.add(verdicts_[index].emplace(result.failure.empty() ? wire::decode<Verdict>(result.reply)
                                                               : Verdict::failure("the case " + result.failure)));
    for (; reported_ < cases_.size(); ++reported_) {
      const std::optional<Verdict> verdict = std::move(verdicts_[reported_]);
      if (!verdict) break;
      print(reporter_->add(cases_[reported_].path, *verdict));
    }
  }

  void print(const std::string& text) {
    if (text.empty()) return;
    progress_.clear();
    print_output(text);
    throw_if_output_failed();
  }

  const Suite& suite_;
  std::vector<Case> cases_;
  std::vector<std::optional<Verdict>> verdicts_;
  std::map<std::string, std::string> rivals_;
  std::size_t reported_ = 0;
  std::unique_ptr<Reporter> reporter_;
  Tally tally_;
  ProgressLine progress_;
};

}  // namespace

ExitStatus list_cases(const Suite& suite) {
  for (const Case& each : select_cases(suite)) print_output(each.path);
  throw_if_output_failed();
  return ExitStatus::Fine;
}

ExitStatus run_cases(const Suite& suite) {
  // One complaint is clearer than the same from every case.
  io::Site site = suite.options.root.empty() ? io::Site() : io::Site(suite.options.root);
  for (const std::string& host : suite.options.allowed_hosts) site.allow_host(host);
  return SuiteRun(suite).finish();
}

ExitStatus watch_cases(const Suite& suite) {
  Watcher watcher;
  const auto watch = [&](const std::filesystem::path& path) {
    for (const auto& folder : folders_under(is_directory(path) ? path : absolute(path).parent_path()))
      watcher.watch_folder(folder);
  };
  for (bool is_first = true;; is_first = false) {
    try {
      // Before the run, so that a file saved during it is noticed.
      for (const std::string& path : suite.paths) watch(path);
      if (!suite.options.root.empty()) watch(suite.options.root);
      run_cases(suite);
    } catch (const std::runtime_error& error) {
      // Later, files may be missing only for a moment.
      if (is_first || output_error() != 0) throw;
      print_diagnostic(std::string("taskwheel: ") + error.what());
    }
    print_diagnostic("taskwheel: waiting for changes; Ctrl+C ends");
    watcher.await_change();
  }
}

}  // namespace taskwheel::cli::testing
