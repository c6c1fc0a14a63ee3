// Reads the command line and hands over to a command.
#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/process_setup.h"
#include "cli/terminal.h"

namespace taskwheel::cli {
namespace {

struct Command {
  const char* name;
  const char* summary;
  Action (*define)(CLI::App& command);
};

constexpr Command kCommands[] = {
    {"run", "Run to idle without a window", &define_run},
    {"open", "Show the page in a window", &define_open},
    {"explain", "Show what ran, why then, and who queued it", &define_explain},
    {"compare", "Show the outputs of the three hosts side by side", &define_compare},
    {"explore", "List every output that the standards allow", &define_explore},
    {"test", "Run recorded cases and testharness.js pages", &define_test},
};

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("Runs a page or a script in the order that a browser or Node would.", "taskwheel");
  app.set_version_flag("--version", "taskwheel " TASKWHEEL_VERSION);
  app.require_subcommand(0, 1);
  Action action;
  for (const auto& [name, summary, define] : kCommands) {
    CLI::App& command = *app.add_subcommand(name, summary);
    // Declaring options takes time, so only the command that was asked for does.
    if (argc > 1 && std::string_view(argv[1]) == name) action = define(command);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::Fine;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(std::string(error.what()) + " (see taskwheel --help)");
  }
  if (action) return action();
  print_diagnostic(app.help());
  return ExitStatus::BadInput;
}

}  // namespace
}  // namespace taskwheel::cli

int main(int argc, char** argv) {
  using namespace taskwheel::cli;
  prepare_process();
  try {
    return static_cast<int>(dispatch(argc, argv));
  } catch (const std::exception& error) {
    print_diagnostic(std::string("taskwheel: ") + error.what());
    return static_cast<int>(ExitStatus::BadInput);
  }
}
