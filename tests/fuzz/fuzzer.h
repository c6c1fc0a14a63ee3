// The entry point of a fuzz target, whose one source file defines `fuzz`.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace taskwheel::testing {

void fuzz(std::string_view input);

/// Unlike an assertion, holds in every build.
inline void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace taskwheel::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  taskwheel::testing::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
