#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "cli/program_run.h"
#include "engine/loop/supervisor.h"

namespace taskwheel::cli::testing {

/// When a case has had the real time that --timeout gives it.
struct Deadline {
  /// One that is never reached.
  Deadline() = default;
  explicit Deadline(std::chrono::milliseconds timeout)
      : timeout(timeout), end(std::chrono::steady_clock::now() + timeout) {}

  [[nodiscard]] std::chrono::steady_clock::duration time_left() const { return end - std::chrono::steady_clock::now(); }

  std::chrono::milliseconds timeout{};
  std::chrono::steady_clock::time_point end = std::chrono::steady_clock::time_point::max();
};

/// Stops a run at its deadline from within, where it can still be told which line was running.
class Timekeeper final : private loop::Supervisor {
 public:
  /// The run's loop must not turn once this is gone.
  Timekeeper(ProgramRun& run, const Deadline& deadline);

  /// Why and where the run was stopped, if it was.
  [[nodiscard]] const std::optional<std::string>& complaint() const { return complaint_; }

 private:
  void will_wait() override {}
  loop::Time pace(loop::Time wake) override { return wake; }
  void script_goes_on() override;

  ProgramRun& run_;
  Deadline deadline_;
  std::optional<std::string> complaint_;
};

}  // namespace taskwheel::cli::testing
