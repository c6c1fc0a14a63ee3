#pragma once

#include "cli/commands.h"
#include "cli/explore/search.h"
#include "cli/process_pool.h"

namespace taskwheel::cli::testing {

/// What the command line tells `taskwheel test`.
struct Suite {
  std::vector<std::string> paths;
  std::vector<std::string> filters;
  std::size_t shard = 1;  ///< From 1.
  std::size_t shard_count = 1;
  std::string reporter = "text";
  bool is_quiet = false;
  bool update = false;
  bool explores = false;
  exploring::Budget budget;
  ProcessPool::Options pool;
  Options options;
};

// These throw std::runtime_error if there are no cases.
ExitStatus list_cases(const Suite& suite);
ExitStatus run_cases(const Suite& suite);

/// Runs the cases now and after each change, until the process is interrupted.
ExitStatus watch_cases(const Suite& suite);

}  // namespace taskwheel::cli::testing
