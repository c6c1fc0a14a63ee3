// Text that holds one number and nothing else.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace taskwheel::io {

/// Nothing unless all of `text` is a number that fits in a `Number`. An integer's radix may follow.
template <typename Number, typename... Radix>
std::optional<Number> parse_exactly(std::string_view text, Radix... radix) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, radix...);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

}  // namespace taskwheel::io
