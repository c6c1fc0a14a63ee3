// The forms in which verdicts go to standard output.
#pragma once

#include <memory>

#include "cli/test/verdict.h"

namespace taskwheel::cli::testing {

struct Tally {
  void add(const Verdict& verdict);
  /// "3 passed, 1 failed", and the others if there are any.
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::size_t total() const { return passed + failed + skipped + updated; }

  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t skipped = 0;
  std::size_t updated = 0;
  std::size_t incomplete = 0;  ///< Cases that were not explored to the end. Each also has a skipped check.
};

class Reporter {
 public:
  virtual ~Reporter() = default;

  /// Gives what to print now, if anything, without a final newline.
  virtual std::string add(const std::string& path, const Verdict& verdict) = 0;
  virtual std::string finish(const Tally& tally) = 0;
};

/// For people. A quiet one shows only failures and the summary.
std::unique_ptr<Reporter> make_text_reporter(bool is_quiet);
/// https://testanything.org/tap-version-13-specification.html
std::unique_ptr<Reporter> make_tap_reporter();
/// https://github.com/testmoapp/junitxml
std::unique_ptr<Reporter> make_junit_reporter();

}  // namespace taskwheel::cli::testing
