// The commands. Each declares its own options and gives what to do once they are parsed.
#pragma once

#include <functional>

#include "cli/options.h"

namespace taskwheel::cli {

/// Node's `process.exit` can give any other value.
enum class ExitStatus : std::uint8_t { Fine = 0, PageFailed = 1, BadInput = 2, LimitReached = 3 };

/// Throws std::runtime_error for input that it cannot use.
using Action = std::function<ExitStatus()>;

Action define_run(CLI::App& command);

Action define_open(CLI::App& command);

Action define_compare(CLI::App& command);

Action define_explore(CLI::App& command);

Action define_explain(CLI::App& command);

Action define_test(CLI::App& command);

}  // namespace taskwheel::cli
