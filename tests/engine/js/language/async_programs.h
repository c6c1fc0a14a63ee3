#pragma once

#include <cstdint>
#include <string>

namespace taskwheel::testing {

/// A small program that mixes promises, thenables, async functions, generators and `try`, and reports through `log`.
/// It always ends, and the same seed always gives the same text.
std::string generate_async_program(std::uint32_t seed);

}  // namespace taskwheel::testing
