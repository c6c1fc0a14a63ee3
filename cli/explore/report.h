// What explore found, for a person and as data.
#pragma once

#include <span>

#include "cli/explore/race.h"
#include "cli/explore/search.h"

namespace taskwheel::cli::exploring {

/// Only this many outcomes are traced for their race, and shown to a person.
inline constexpr std::size_t kMostShown = 20;

/// `races` has one entry for each of the first outcomes.
void print_report(const Findings& findings, std::span<const std::optional<Race>> races);
void print_json_report(const Findings& findings, std::span<const std::optional<Race>> races);

/// One sentence on whether the search was complete.
std::string describe_extent(const Findings& findings);

}  // namespace taskwheel::cli::exploring
