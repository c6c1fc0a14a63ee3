// What the command line says about running a program, whatever the command.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/schedule.h"
#include "cli/steps.h"
#include "engine/js/realm.h"
#include "engine/loop/clock.h"
#include "engine/loop/limits.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace taskwheel::cli {

enum class Host : std::uint8_t { Browser, Node, Node10 };
inline constexpr std::array kHosts{Host::Browser, Host::Node, Host::Node10};

/// As --host spells it.
std::string_view name_of(Host host);
std::optional<Host> parse_host(std::string_view name);

struct Options {
  std::string file;
  Host host = Host::Browser;
  std::vector<Step> steps;
  std::vector<std::string> inputs;  ///< The files that the command has read for the run, such as those of its steps.
  Schedule schedule;
  loop::ClockMode clock = loop::ClockMode::Virtual;
  std::optional<loop::Time> until;
  std::optional<loop::Duration> now;  ///< Since the Unix epoch.
  std::optional<std::uint64_t> seed;
  loop::Limits limits;
  std::string root;
  std::vector<std::string> allowed_hosts;
  std::string screenshot;
  bool dump_dom = false;
};

/// Declares an option whose one value, shown as `value` in the help, goes to `take`.
CLI::Option* add_option(CLI::App& command, const char* name, const char* value, const char* help,
                        const std::function<void(const std::string&)>& take);

// Each declares options that fill in `options`, which must outlive the parsing.
void add_file_argument(CLI::App& command, Options& options);
void add_host_option(CLI::App& command, Options& options);
void add_step_options(CLI::App& command, Options& options);
/// It makes the virtual clock the default.
CLI::Option* add_schedule_option(CLI::App& command, Options& options);
/// --max-cpu, --max-memory and --max-output.
void add_limit_options(CLI::App& command, loop::Limits& limits);
/// What the program can see and reach, and how long it may run.
void add_environment_options(CLI::App& command, Options& options);
/// All of the above and the rest, for a command that runs one file once.
void add_run_options(CLI::App& command, Options& options);

}  // namespace taskwheel::cli
