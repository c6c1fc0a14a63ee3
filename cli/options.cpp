#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <ctime>

#include "engine/io/number_text.h"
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

}  // namespace

CLI::Option* add_option(CLI::App& command, const char* name, const char* value, const char* help,
                        const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(name, take, help)->type_name(value);
}

std::string_view name_of(Host host) {
  return std::array{"browser", "node", "node10"}.at(static_cast<std::size_t>(host));
}

std::optional<Host> parse_host(std::string_view name) {
  for (const Host host : kHosts) {
    if (name_of(host) == name) return host;
  }
  return std::nullopt;
}

void add_file_argument(CLI::App& command, Options& options) {
  command
      .add_option("FILE", options.file,
                  "A page (.html, .htm), a script (.js, .mjs), or - for a script on standard input")
      ->required();
}

void add_host_option(CLI::App& command, Options& options) {
  add_option(command, "--host", "browser|node|node10", "Whose loop to follow", [&options](const std::string& name) {
    const auto host = parse_host(name);
    if (!host) throw CLI::ValidationError("--host", "'" + name + "' is not 'browser', 'node' or 'node10'");
    options.host = *host;
  });
}

void add_limit_options(CLI::App& command, loop::Limits& limits) {
  const auto add_limit = [&](const char* name, const char* unit, const char* help, double& limit) {
    add_option(command, name, unit, help, [name, &limit](const std::string& text) {
      limit = io::parse_exactly<double>(text).value_or(0);
      if (!(limit > 0)) throw CLI::ValidationError(name, "'" + text + "' is not a positive number or 'inf'");
    })->default_str(std::to_string(static_cast<int>(limit)));
  };
  add_limit("--max-cpu", "SECONDS", "Stop a program that computes for longer", limits.cpu_seconds);
  add_limit("--max-memory", "MB", "Stop a program that holds more", limits.memory_megabytes);
  add_limit("--max-output", "MB", "Stop a program that logs more", limits.output_megabytes);
}

void add_environment_options(CLI::App& command, Options& options) {
  add_option(command, "--until", "MS", "Stop, successfully, at this page time", [&options](const std::string& text) {
    options.until = parse_milliseconds(text);
    if (!options.until) throw CLI::ValidationError("--until", "'" + text + "' is not a number of milliseconds");
  });
  add_option(command, "--now", "DATE", "The date at page time zero",
             [&options](const std::string& text) { options.now = parse_date(text); });
  command.add_option("--seed", options.seed, "The seed of Math.random and of crypto")->type_name("N");
  command.add_option("--root", options.root, "The folder that the page may read; by default its own")->type_name("DIR");
  add_option(command, "--allow-net", "HOST", "Let the page reach this host, or host:port; by default it reaches none",
             [&options](const std::string& host) { options.allowed_hosts.push_back(host); })
      ->trigger_on_parse();
  add_limit_options(command, options.limits);
}

void add_step_options(CLI::App& command, Options& options) {
  // Taken as they come, so that steps from both options keep their order.
  add_option(command, "--step", "'VERB ARG'", "Input after the load event; see below",
             [&options](const std::string& line) { options.steps.push_back(parse_step(line, "--step")); })
      ->trigger_on_parse();
  add_option(command, "--steps", "FILE", "Steps, one on each line", [&options](const std::string& path) {
    for (Step& step : parse_steps(io::read_file(path), path)) options.steps.push_back(std::move(step));
    options.inputs.push_back(path);
  })->trigger_on_parse();
  command.footer("Steps: " + describe_steps());
}

CLI::Option* add_schedule_option(CLI::App& command, Options& options) {
  return add_option(command, "--schedule", "TOKEN", "Replay an order that explore found",
                    [&options](const std::string& token) {
                      options.schedule = parse_schedule(token);
                      options.clock = loop::ClockMode::Virtual;
                    });
}

void add_run_options(CLI::App& command, Options& options) {
  add_file_argument(command, options);
  add_host_option(command, options);
  add_step_options(command, options);
  add_schedule_option(command, options);
  add_option(command, "--clock", "virtual|real", "Virtual time skips every wait", [&options](const std::string& mode) {
    if (mode != "virtual" && mode != "real")
      throw CLI::ValidationError("--clock", "'" + mode + "' is not 'virtual' or 'real'");
    options.clock = mode == "real" ? loop::ClockMode::Real : loop::ClockMode::Virtual;
  });
  add_environment_options(command, options);
  command.add_option("--screenshot", options.screenshot, "Save a picture of the page at the end")->type_name("PNG");
  command.add_flag("--dump-dom", options.dump_dom, "Print the page's markup at the end");
}

}  // namespace taskwheel::cli
