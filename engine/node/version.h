#pragma once

#include <cstdint>

namespace taskwheel::node {

/// Whose order to follow. The language and the library are today's in both.
enum class Version : std::uint8_t { Current, Ten };

}  // namespace taskwheel::node
