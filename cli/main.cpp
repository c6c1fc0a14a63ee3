// Reads the command line and hands over to a command.
#include <CLI/CLI.hpp>
#include <cmath>
#include <ctime>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/io/site.h"

namespace taskwheel::cli {
namespace {

/// Takes a date, or a date and time, in UTC.
loop::Duration parse_date(const std::string& text) {
  for (const char* format :
       {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M", "%Y-%m-%d"}) {
    std::tm parts{};
    const char* rest = strptime(text.c_str(), format, &parts);
    if (!rest) continue;
    char* end = const_cast<char*>(rest);
    const double fraction = *rest == '.' ? std::strtod(rest, &end) : 0;
    std::tm zone{};
    rest = *end ? strptime(end, "%z", &zone) : end;
    const int day = parts.tm_mday;
    const std::chrono::seconds seconds(timegm(&parts) - zone.tm_gmtoff);
    if (rest && !*rest && parts.tm_mday == day) return seconds + loop::from_milliseconds(fraction * 1000);
  }
  throw CLI::ValidationError("--now", "'" + text + "' is not a date such as 2025-03-01 or 2025-03-01T09:30:00Z");
}

void add_page_options(CLI::App& command, Options& options, loop::ClockMode default_clock) {
  command.preparse_callback([&options, default_clock](std::size_t) { options.clock = default_clock; });
  command
      .add_option("FILE", options.file,
                  "A page (.html, .htm), a script (.js, .mjs), or - for a script on standard input")
      ->required();
  const auto add = [&command](const char* name, const char* value, const char* help,
                              const std::function<void(const std::string&)>& take) {
    return command.add_option_function<std::string>(name, take, help)->type_name(value);
  };
  add("--host", "HOST", "Whose loop to follow", [](const std::string& host) {
    if (host != "browser")
      throw CLI::ValidationError("--host", "'" + host + "' is not available; the one host is 'browser'");
  });
  // Taken as they come, so that steps from both options keep their order.
  add("--step", "'VERB ARG'", "Input after the load event; see below", [&options](const std::string& line) {
    options.steps.push_back(parse_step(line, "--step"));
  })->trigger_on_parse();
  add("--steps", "FILE", "Steps, one on each line", [&options](const std::string& path) {
    for (Step& step : parse_steps(io::read_file(path), path)) options.steps.push_back(std::move(step));
  })->trigger_on_parse();
  add("--clock", "virtual|real", "Virtual time skips every wait", [&options](const std::string& mode) {
    if (mode != "virtual" && mode != "real")
      throw CLI::ValidationError("--clock", "'" + mode + "' is not 'virtual' or 'real'");
    options.clock = mode == "real" ? loop::ClockMode::Real : loop::ClockMode::Virtual;
  });
  add("--until", "MS", "Stop, successfully, at this page time", [&options](const std::string& text) {
    options.until = parse_milliseconds(text);
    if (!options.until) throw CLI::ValidationError("--until", "'" + text + "' is not a number of milliseconds");
  });
  add("--now", "DATE", "The date at page time zero",
      [&options](const std::string& text) { options.now = parse_date(text); });
  command.add_option("--seed", options.seed, "The seed of Math.random")->type_name("N");
  command.add_option("--root", options.root, "The folder that the page may read; by default its own")->type_name("DIR");
  add("--allow-net", "HOST", "Let the page reach this host, or host:port; by default it reaches none",
      [&options](const std::string& host) { options.allowed_hosts.push_back(host); })
      ->trigger_on_parse();
  command.add_option("--screenshot", options.screenshot, "Save a picture of the page at the end")->type_name("PNG");
  command.add_flag("--dump-dom", options.dump_dom, "Print the page's markup at the end");
  command.footer("Steps: " + describe_steps());
}

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("Runs a page or a script in the order that a browser would.", "taskwheel");
  app.set_version_flag("--version", "taskwheel " TASKWHEEL_VERSION);
  app.require_subcommand(0, 1);
  Options options;
  CLI::App& run_command = *app.add_subcommand("run", "Run to idle without a window");
  add_page_options(run_command, options, loop::ClockMode::Virtual);
  CLI::App& open_command = *app.add_subcommand("open", "Show the page in a window");
  add_page_options(open_command, options, loop::ClockMode::Real);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::Fine;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(std::string(error.what()) + " (see taskwheel --help)");
  }
  if (run_command) return run(options);
  if (open_command) return open(options);
  print_diagnostic(app.help());
  return ExitStatus::BadInput;
}

}  // namespace
}  // namespace taskwheel::cli

int main(int argc, char** argv) {
  using namespace taskwheel::cli;
  try {
    return static_cast<int>(dispatch(argc, argv));
  } catch (const std::exception& error) {
    print_diagnostic(std::string("taskwheel: ") + error.what());
    return static_cast<int>(ExitStatus::BadInput);
  }
}
