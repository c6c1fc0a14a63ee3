#pragma once

#include "cli/test/cases.h"
#include "cli/test/console_capture.h"

namespace taskwheel::cli::testing {

/// What went wrong in a run that reached its end, set against what the case's NAME.errors says that it expects. Each
/// line of that file is a part of the first line of some error.
class Mishaps {
 public:
  /// Throws std::runtime_error if NAME.errors cannot be read.
  Mishaps(const Case& test_case, ProgramRun& run, const ConsoleCapture& console);

  /// Why the case fails whatever it logged: an uncaught error or exit status that is not listed, or a listed one that
  /// did not happen.
  [[nodiscard]] std::optional<std::string> objection() const;
  /// A script that did not load and is not listed. The output can still be compared, but is not fit to be recorded.
  [[nodiscard]] std::optional<std::string> missing_script() const { return first_unlisted(missing_scripts_); }

 private:
  [[nodiscard]] std::optional<std::string> first_unlisted(const Lines& happened) const;

  std::string path_;
  Lines listed_;
  Lines errors_;
  Lines missing_scripts_;
};

}  // namespace taskwheel::cli::testing
