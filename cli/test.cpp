// taskwheel test
#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/search_options.h"
#include "cli/test/suite.h"

namespace taskwheel::cli {
namespace {

/// A case that is stopped at its timeout gets this long to say where it was, before its process is killed.
constexpr std::chrono::seconds kTimeToReport(2);

void add_scheduling_options(CLI::App& command, testing::Suite& suite) {
  add_jobs_option(command, suite.pool.workers);
  add_option(command, "--shard", "I/N", "Run only part I of N, counting from 1", [&suite](const std::string& text) {
    const std::size_t slash = text.find('/');
    const auto shard = parse_count(text.substr(0, slash));
    const auto count = slash == std::string::npos ? std::nullopt : parse_count(text.substr(slash + 1));
    if (!shard || !count || *shard > *count)
      throw CLI::ValidationError("--shard", "'" + text + "' is not I/N with I from 1 to N, such as 2/4");
    suite.shard = *shard;
    suite.shard_count = *count;
  });
  add_option(command, "--timeout", "MS", "Fail a case after this much real time; by default 60000",
             [&suite](const std::string& text) {
               const auto timeout = parse_milliseconds(text);
               if (!timeout || *timeout == loop::Duration::zero())
                 throw CLI::ValidationError("--timeout", "'" + text + "' is not a number of milliseconds above 0");
               suite.pool.timeout = std::chrono::ceil<std::chrono::milliseconds>(*timeout);
             });
}

}  // namespace

Action define_test(CLI::App& command) {
  const auto suite = std::make_shared<testing::Suite>();
  command.add_option("PATH", suite->paths, "Cases, or folders to search for them")->required();
  command.add_option("--filter", suite->filters, "Run only cases whose path has this text; may be repeated")
      ->type_name("TEXT")
      ->allow_extra_args(false);
  command.add_flag("--update", suite->update, "Write each case's output to its .expected file");
  CLI::Option* watch = command.add_flag("--watch")->description("Run again whenever a file changes");
  CLI::Option* list = command.add_flag("--list")->description("Print the cases without running them")->excludes(watch);
  add_option(command, "--reporter", "text|tap|junit", "The form of the report", [suite](const std::string& name) {
    if (name != "text" && name != "tap" && name != "junit")
      throw CLI::ValidationError("--reporter", "'" + name + "' is not 'text', 'tap' or 'junit'");
    suite->reporter = name;
  });
  command.add_flag("--quiet", suite->is_quiet, "Leave what passed out of the text report");
  CLI::Option* schedule = add_schedule_option(command, suite->options);
  command.add_flag("--explore", suite->explores, "Fail a case that passes only in some orders")
      ->excludes("--update", schedule);
  add_budget_options(command, suite->budget);
  add_scheduling_options(command, *suite);
  add_host_option(command, suite->options);
  add_environment_options(command, suite->options);
  command.get_option("--max-cpu")
      ->default_str("")
      ->description("Fail a case that computes for longer; by default it has its whole --timeout");
  command.footer(
      "A case is NAME.html, .js or .mjs beside NAME.expected, which holds what it logs, and perhaps NAME.steps and\n"
      "NAME.errors, which lists the uncaught errors that it expects; or a page that loads testharness.js.\n"
      "A first line of `// host: node` overrules --host.");
  return [=, &command] {
    suite->pool.grace = kTimeToReport;
    // Processor time never passes sooner than real time on one thread, so this leaves a case its whole timeout.
    if (command.count("--max-cpu") == 0)
      suite->options.limits.cpu_seconds = std::chrono::duration<double>(suite->pool.timeout).count();
    if (suite->explores) require_repeatable(suite->options);
    return *list ? testing::list_cases(*suite) : *watch ? testing::watch_cases(*suite) : testing::run_cases(*suite);
  };
}

}  // namespace taskwheel::cli
