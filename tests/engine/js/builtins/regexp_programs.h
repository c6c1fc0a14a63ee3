#pragma once

#include <cstdint>
#include <string>

namespace taskwheel::testing {

/// A program that runs one pattern on several subjects, and reports through `log` where it matched. It does so twice,
/// since PCRE2 turns to machine code in between. The same seed always gives the same text.
std::string generate_regexp_program(std::uint32_t seed);

}  // namespace taskwheel::testing
