// The basic CSS value types and their parsers. A parser gives nothing for a value that is invalid
// or beyond us, so that the declaration is ignored and an earlier fallback stays in force.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "html/rendering/renderer.h"

namespace taskwheel::render {

/// Not premultiplied.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;
};

/// `pixels` plus `percent` of some base, which also covers calc(). Or `auto`.
struct Length {
  float pixels = 0;
  float percent = 0;
  bool is_auto = false;

  /// `auto` resolves to zero.
  [[nodiscard]] int resolve(int base = 0) const;
  /// Whether there is a value, given that percentages may have nothing to refer to.
  [[nodiscard]] bool is_definite(std::optional<int> base) const { return !is_auto && (percent == 0 || base); }
};
inline constexpr Length kAuto{.is_auto = true};

enum Side { kTop, kRight, kBottom, kLeft };
inline constexpr std::array kSides{kTop, kRight, kBottom, kLeft};
template <typename T>
using Sides = std::array<T, 4>;

/// What relative values are measured against.
struct ValueContext {
  float font_size = 16;
  float root_font_size = 16;
  html::Size viewport;
  Color current_color;
  std::string_view base_url;
};

inline constexpr std::string_view kWhiteSpace = " \t\n\r\f";

std::string_view trim(std::string_view text);
std::string ascii_lowercase(std::string_view text);
std::string_view unquote(std::string_view text);

/// The first of `characters` that is outside every string and bracket, or npos.
std::size_t find_top_level(std::string_view text, std::string_view characters, std::size_t from = 0);
/// The trimmed, non-empty parts between top-level separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kWhiteSpace);
/// The text between the parentheses if `text` is one call of the function `name`.
std::optional<std::string_view> function_arguments(std::string_view text, std::string_view name);

struct Dimension {
  float number = 0;
  std::string_view unit;
};
std::optional<Dimension> parse_dimension(std::string_view text);
std::optional<float> parse_number(std::string_view text);
std::optional<float> parse_degrees(std::string_view text);
/// A number or a percentage, clamped to the range 0 to 1.
std::optional<float> parse_alpha(std::string_view text);
std::optional<Length> parse_length(std::string_view text, const ValueContext& context);
std::optional<Color> parse_color(std::string_view text, const ValueContext& context);
/// A quoted string, with its escapes replaced.
std::optional<std::string> parse_string(std::string_view text);

}  // namespace taskwheel::render
