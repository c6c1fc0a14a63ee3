#pragma once

#include "cli/program_run.h"
#include "cli/test/deadline.h"
#include "cli/test/lines.h"

namespace taskwheel::cli::testing {

/// Keeps what a run would have shown on the terminal.
struct ConsoleCapture {
  /// Adds to `hooks`, which must not outlive this.
  RunHooks attach(RunHooks hooks = {});

  /// Finishes the run, and gives why it was cut short, if it was. An uncaught error does not cut it short.
  std::optional<std::string> finish(ProgramRun& run, const Deadline& deadline);

  std::string output;
  std::string diagnostics;
  Lines errors;  ///< The first line of each uncaught one.
  ExitStatus status = ExitStatus::Fine;
  std::optional<std::string> runaway;
};

/// The first lines of `text` under a heading, for a failure's detail. Nothing if it has none.
std::string excerpt(std::string_view heading, std::string_view text);

}  // namespace taskwheel::cli::testing
