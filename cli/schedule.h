// One order of a run, as the answers in which it departs from the usual ones. See docs/explore.md for the token.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/loop/choice.h"

namespace taskwheel::cli {

struct Departure {
  std::uint32_t index = 0;  ///< Which of the run's choices, counting from 0.
  loop::Choice choice{};
  std::uint32_t answer = 1;
};

/// In the order of the run. The usual schedule is empty.
using Schedule = std::vector<Departure>;

std::string token_of(const Schedule& schedule);
/// Throws std::runtime_error naming the cause.
Schedule parse_schedule(std::string_view token);

/// Answers a run's choices as a schedule says.
class Replay {
 public:
  explicit Replay(Schedule schedule) : schedule_(std::move(schedule)) {}

  std::size_t choose(loop::Choice choice, std::size_t count);

  [[nodiscard]] std::uint32_t choices_made() const { return choices_made_; }
  /// Whether every departure has been taken.
  [[nodiscard]] bool is_over() const { return taken_ == schedule_.size(); }
  /// Whether a departure has met another choice than it was made for.
  [[nodiscard]] bool has_strayed() const { return !is_over() && schedule_[taken_].index < choices_made_; }

 private:
  Schedule schedule_;
  std::size_t taken_ = 0;
  std::uint32_t choices_made_ = 0;
};

}  // namespace taskwheel::cli
