// Which CSS properties exist, and how their values are read.
#pragma once

#include <functional>

#include "render/style/computed_style.h"

namespace taskwheel::render {

inline constexpr Sides<std::string_view> kSideNames{"top", "right", "bottom", "left"};
inline constexpr std::array<std::string_view, 4> kCornerNames{"top-left", "top-right", "bottom-right", "bottom-left"};

struct Longhand {
  /// Does nothing if the value is invalid.
  std::function<void(ComputedStyle&, std::string_view value, const ValueContext&)> set;
  std::function<void(ComputedStyle& to, const ComputedStyle& from)> copy;
};

/// Null for a property that we do not support.
const Longhand* find_longhand(std::string_view name);

struct LonghandValue {
  std::string name;
  std::string value;
  const Longhand* property = find_longhand(name);
};

/// The longhands that a declaration sets: itself, unless it is a shorthand.
std::vector<LonghandValue> expand_shorthand(const std::string& name, std::string_view value);

}  // namespace taskwheel::render
