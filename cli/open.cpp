// taskwheel open
#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/explain/view.h"
#include "cli/open/inspector.h"

namespace taskwheel::cli {

Action define_open(CLI::App& command) {
  const auto options = std::make_shared<InspectorOptions>();
  options->run.clock = loop::ClockMode::Real;
  options->run.limits.is_interactive = true;
  add_run_options(command, options->run);
  add_language_option(command, options->language);
  CLI::Option* paused = command.add_flag_callback(
      "--paused", [options] { options->pace = Pace::ToEvent; }, "Pause before the first line of script");
  command
      .add_flag_callback(
          "--slow", [options] { options->pace = Pace::Slow; }, "Start in slow motion")
      ->excludes(paused);
  command.add_flag_callback(
      "--no-inspector", [options] { options->shows_inspector = false; }, "Show the page alone, until F12");
  return [options, &command] {
    options->is_replay = command.count("--schedule") > 0;
    return Inspector(*options, std::make_shared<Program>(options->run)).run();
  };
}

}  // namespace taskwheel::cli
