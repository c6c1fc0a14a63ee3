// taskwheel compare
#include <fmt/core.h>

#include <algorithm>

#include "cli/columns.h"
#include "cli/commands.h"
#include "cli/output_lines.h"
#include "cli/program_run.h"
#include "cli/terminal.h"

namespace taskwheel::cli {
namespace {

/// What one host made of the program.
struct HostColumn {
  std::vector<std::string> lines;
  std::string diagnostics;
  bool failed = false;
  bool ran_away = false;
};

HostColumn run_under(Host host, Options options, const std::shared_ptr<const Program>& program) {
  options.host = host;
  HostColumn column;
  const auto note = [&](std::string_view text) { column.diagnostics += fmt::format("\n{}: {}", name_of(host), text); };
  const auto add = [&](std::string_view text) { append_lines(column.lines, text); };
  const RunHooks hooks{
      .print = [&](web::LogLevel level,
                   std::string_view text) { level == web::LogLevel::Log ? add(text) : note(text); },
      .report_uncaught =
          [&](const web::UncaughtError& error, const std::string& text) {
            add(fmt::format("(uncaught {})", error.details.message.substr(0, error.details.message.find(':'))));
            note(text);
          },
      .report_runaway =
          [&](const loop::Runaway& /*runaway*/, const std::string& text) {
            column.ran_away = true;
            add("(stopped at a limit)");
            note(text);
          }};
  column.failed = ProgramRun(options, program, hooks).finish() != ExitStatus::Fine;
  return column;
}

/// The index of the first line in which two hosts differ, or SIZE_MAX.
std::size_t first_difference(const std::vector<HostColumn>& hosts, Host a, Host b) {
  const auto& lines = hosts[static_cast<std::size_t>(a)].lines;
  const auto& others = hosts[static_cast<std::size_t>(b)].lines;
  return lines == others ? SIZE_MAX : std::ranges::mismatch(lines, others).in1 - lines.begin();
}

std::string summarize(const std::vector<HostColumn>& hosts, std::size_t differing) {
  if (differing == SIZE_MAX) return "All three agree.";
  std::string text = fmt::format("They first differ at line {}.", differing + 1);
  for (const auto& [a, b] :
       {std::pair(Host::Browser, Host::Node), {Host::Node, Host::Node10}, {Host::Browser, Host::Node10}}) {
    const std::size_t line = first_difference(hosts, a, b);
    if (line == differing) continue;
    text += fmt::format(" {} and {} agree {}.", name_of(a), name_of(b),
                        line == SIZE_MAX ? "throughout" : fmt::format("until line {}", line + 1));
  }
  return text + "\nTo see why, run taskwheel explain under each --host.";
}

ExitStatus compare(const Options& options) {
  const auto program = std::make_shared<const Program>(options);
  if (program->kind == Program::Kind::Page)
    throw std::runtime_error(fmt::format("Node has no page, so compare takes a script and not {}", options.file));

  std::vector<HostColumn> hosts;
  std::vector<Column> columns;
  hosts.reserve(std::size(kHosts));
  columns.reserve(std::size(kHosts));
  for (const Host host : kHosts) {
    hosts.push_back(run_under(host, options, program));
    columns.push_back({name_of(host), hosts.back().lines});
  }
  const std::size_t differing =
      std::min(first_difference(hosts, Host::Browser, Host::Node), first_difference(hosts, Host::Node, Host::Node10));
  print_columns(columns, differing);
  print_output('\n' + summarize(hosts, differing));
  for (const HostColumn& host : hosts) {
    if (!host.diagnostics.empty()) print_diagnostic(host.diagnostics);
  }
  throw_if_output_failed();
  if (std::ranges::any_of(hosts, &HostColumn::ran_away)) return ExitStatus::LimitReached;
  // An error under only some hosts is a difference like any other.
  return std::ranges::all_of(hosts, &HostColumn::failed) ? ExitStatus::PageFailed : ExitStatus::Fine;
}

}  // namespace

Action define_compare(CLI::App& command) {
  const auto options = std::make_shared<Options>();
  add_file_argument(command, *options);
  add_environment_options(command, *options);
  return [options] { return compare(*options); };
}

}  // namespace taskwheel::cli
