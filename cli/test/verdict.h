#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace taskwheel::cli::testing {

/// What a report counts: a case with a recording, or a subtest.
struct Check {
  enum class Status : std::uint8_t { Passed, Failed, Skipped, Updated };

  static auto fields(auto& self) { return std::tie(self.status, self.message, self.detail, self.name); }

  Status status = Status::Passed;
  std::string message;  ///< Why. Its first line can stand alone.
  std::string detail;   ///< Further lines, such as a diff.
  std::string name;     ///< Of the subtest; empty for the case as a whole.
};

/// What became of one case.
struct Verdict {
  static Verdict failure(std::string message, std::string detail = "") {
    return {{{Check::Status::Failed, std::move(message), std::move(detail)}}};
  }
  static auto fields(auto& self) { return std::tie(self.checks, self.seconds, self.is_incomplete); }

  [[nodiscard]] std::size_t count(Check::Status status) const {
    return std::ranges::count(checks, status, &Check::status);
  }
  [[nodiscard]] bool failed() const { return count(Check::Status::Failed) > 0; }

  std::vector<Check> checks;
  double seconds = 0;
  bool is_incomplete = false;  ///< Whether --explore ran out of its budget.
};

}  // namespace taskwheel::cli::testing
