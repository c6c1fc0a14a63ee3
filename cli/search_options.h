// The options that `explore` and `test` share.
#pragma once

#include "cli/explore/search.h"

namespace taskwheel::cli {

/// Nothing unless all of `text` is a whole number from 1 up.
std::optional<unsigned> parse_count(std::string_view text);

void add_jobs_option(CLI::App& command, unsigned& jobs);
void add_budget_options(CLI::App& command, exploring::Budget& budget);

/// Throws std::runtime_error if a run with these options could not be made again and again.
void require_repeatable(const Options& options);

}  // namespace taskwheel::cli
