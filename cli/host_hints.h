#pragma once

#include "cli/options.h"

namespace taskwheel::cli {

/// If an uncaught error shows that the program was written for another host, a sentence that says so. Else nothing.
std::string host_hint(Host host, std::string_view error_message);

}  // namespace taskwheel::cli
