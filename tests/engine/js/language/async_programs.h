#pragma once

#include <cstdint>
#include <string>

namespace taskwheel::testing {

/// Node's two add ticks, immediates and timers. Such a program is a whole script, which prints its log as it exits.
enum class Dialect : std::uint8_t { Language, Node, Node10 };

/// A small program that mixes promises, thenables, async functions, generators and `try`, and reports through `log`.
/// It always ends, and the same seed always gives the same text.
std::string generate_async_program(std::uint32_t seed, Dialect dialect = Dialect::Language);

}  // namespace taskwheel::testing
