#include "render/style/values.h"

#include <litehtml/html.h>
#include <litehtml/utf8_strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace taskwheel::render {
namespace {

/// Keeps sums of lengths far from integer overflow.
constexpr float kMaxMagnitude = 1e6F;
constexpr int kMaxCalcDepth = 32;

float clamp_magnitude(float number) { return std::clamp(number, -kMaxMagnitude, kMaxMagnitude); }

std::optional<float> pixels_per_unit(std::string_view unit, const ValueContext& context) {
  const float vw = context.viewport.width / 100.F;
  const float vh = context.viewport.height / 100.F;
  const float em = context.font_size;
  // clang-format off
  const std::pair<std::string_view, float> units[] = {
      {"px", 1}, {"em", em}, {"rem", context.root_font_size}, {"ex", em * 0.55F}, {"ch", em * 0.6F},
      {"vw", vw}, {"vh", vh}, {"dvh", vh}, {"svh", vh}, {"vmin", std::min(vw, vh)}, {"vmax", std::max(vw, vh)},
      {"in", 96}, {"cm", 96 / 2.54F}, {"mm", 96 / 25.4F}, {"pt", 96 / 72.F}, {"pc", 16}};
  // clang-format on
  for (const auto& [name, pixels] : units) {
    if (name == unit) return pixels;
  }
  return std::nullopt;
}

std::optional<Length> parse_calc_sum(std::string_view text, const ValueContext& context, int depth);

/// min(), max() and clamp(). Percentages cannot be compared before layout, so they are not supported here.
std::optional<Length> parse_comparison(std::string_view text, const ValueContext& context, int depth) {
  const std::string_view name = text.substr(0, text.find('('));
  std::vector<float> values;
  for (const auto argument : split(function_arguments(text, name).value_or(""), ",")) {
    const auto length = parse_calc_sum(argument, context, depth + 1);
    if (!length || length->percent != 0) return std::nullopt;
    values.push_back(length->pixels);
  }
  if (name == "min" && !values.empty()) return Length{std::ranges::min(values)};
  if (name == "max" && !values.empty()) return Length{std::ranges::max(values)};
  if (name == "clamp" && values.size() == 3) return Length{std::max(values[0], std::min(values[1], values[2]))};
  return std::nullopt;
}

std::optional<Length> parse_length_term(std::string_view text, const ValueContext& context, int depth) {
  if (const auto dimension = parse_dimension(text)) {
    if (dimension->unit == "%") return Length{.percent = dimension->number};
    if (dimension->unit.empty() && dimension->number == 0) return Length{};
    const auto scale = pixels_per_unit(dimension->unit, context);
    if (!scale) return std::nullopt;
    return Length{clamp_magnitude(dimension->number * *scale)};
  }
  if (depth > kMaxCalcDepth) return std::nullopt;
  if (const auto sum = function_arguments(text, text.starts_with('(') ? "" : "calc")) {
    return parse_calc_sum(*sum, context, depth + 1);
  }
  return parse_comparison(text, context, depth);
}

/// One length, multiplied and divided by any numbers.
std::optional<Length> parse_calc_product(std::string_view text, const ValueContext& context, int depth) {
  std::optional<Length> length;
  float factor = 1;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(find_top_level(text, "*/", start), text.size());
    const auto operand = trim(text.substr(start, end - start));
    const bool divides = start > 0 && text[start - 1] == '/';
    if (const auto number = parse_number(operand)) {
      if (divides && *number == 0) return std::nullopt;
      factor = clamp_magnitude(divides ? factor / *number : factor * *number);
    } else {
      if (length || divides) return std::nullopt;
      length = parse_length_term(operand, context, depth);
      if (!length) return std::nullopt;
    }
    start = end + 1;
  }
  if (!length) return std::nullopt;
  return Length{length->pixels * factor, length->percent * factor};
}

std::optional<Length> parse_calc_sum(std::string_view text, const ValueContext& context, int depth) {
  Length sum;
  float sign = 1;
  std::string product;
  auto tokens = split(text);
  tokens.emplace_back("+");
  for (const auto token : tokens) {
    if (token != "+" && token != "-") {
      product += token;
      continue;
    }
    const auto term = parse_calc_product(product, context, depth);
    if (!term) return std::nullopt;
    sum = {clamp_magnitude(sum.pixels + sign * term->pixels), clamp_magnitude(sum.percent + sign * term->percent)};
    sign = token == "+" ? 1 : -1;
    product.clear();
  }
  return sum;
}

std::uint8_t to_channel(float fraction) { return std::lround(std::clamp(fraction, 0.F, 1.F) * 255); }

std::optional<Color> parse_hex_color(std::string_view digits) {
  const std::size_t width = digits.size() <= 4 ? 1 : 2;
  if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t i = 0; i < digits.size() / width; ++i) {
    const char* first = digits.data() + i * width;
    if (std::from_chars(first, first + width, channels[i], 16).ptr != first + width) return std::nullopt;
    if (width == 1) channels[i] *= 0x11;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

// https://drafts.csswg.org/css-color-4/#hsl-to-rgb
Color hsl_to_color(float hue, float saturation, float lightness, std::uint8_t alpha) {
  const float swing = saturation * std::min(lightness, 1 - lightness);
  const auto channel = [&](float phase) {
    const float distance_from_opposite = std::abs(std::remainder(hue - phase - 180, 360.F));
    return to_channel(lightness + swing * std::clamp(distance_from_opposite / 30 - 3, -1.F, 1.F));
  };
  return {channel(0), channel(120), channel(240), alpha};
}

std::optional<Color> parse_color_function(std::string_view text) {
  const std::string_view name = text.substr(0, text.find('('));
  const auto arguments = split(function_arguments(text, name).value_or(""), ",/ \t\n\r");
  if (arguments.size() != 3 && arguments.size() != 4) return std::nullopt;
  const auto first = parse_dimension(arguments[0]);
  const auto second = parse_dimension(arguments[1]);
  const auto third = parse_dimension(arguments[2]);
  const auto alpha = arguments.size() == 4 ? parse_alpha(arguments[3]) : 1.F;
  if (!first || !second || !third || !alpha) return std::nullopt;

  if (name == "rgb" || name == "rgba") {
    const auto channel = [](Dimension value) { return to_channel(value.number / (value.unit == "%" ? 100 : 255)); };
    return Color{channel(*first), channel(*second), channel(*third), to_channel(*alpha)};
  }
  if (name == "hsl" || name == "hsla") {
    const float hue = parse_degrees(arguments[0]).value_or(first->number);
    return hsl_to_color(hue, second->number / 100, third->number / 100, to_channel(*alpha));
  }
  return std::nullopt;
}

}  // namespace

int Length::resolve(int base) const { return std::lround(clamp_magnitude(pixels + percent * base / 100)); }

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhiteSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kWhiteSpace) - first + 1);
}

std::string ascii_lowercase(std::string_view text) {
  std::string result(text);
  litehtml::lcase(result);
  return result;
}

std::string_view unquote(std::string_view text) {
  const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::size_t find_top_level(std::string_view text, std::string_view characters, std::size_t from) {
  int depth = 0;
  char quote = 0;
  for (std::size_t i = from; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') {
      ++i;
    } else if (quote) {
      if (c == quote || c == '\n') quote = 0;
    } else if (depth == 0 && characters.find(c) != std::string_view::npos) {
      return i;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (depth > 0 && (c == ')' || c == ']' || c == '}')) {
      --depth;
    }
  }
  return std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(find_top_level(text, separators, start), text.size());
    if (const auto part = trim(text.substr(start, end - start)); !part.empty()) parts.push_back(part);
    start = end + 1;
  }
  return parts;
}

std::optional<std::string_view> function_arguments(std::string_view text, std::string_view name) {
  const std::size_t start = name.size() + 1;
  if (text.size() <= start || !text.starts_with(name) || text[name.size()] != '(') return std::nullopt;
  if (find_top_level(text, ")", start) != text.size() - 1) return std::nullopt;
  return trim(text.substr(start, text.size() - 1 - start));
}

std::optional<Dimension> parse_dimension(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  float number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || !std::isfinite(number)) return std::nullopt;
  return Dimension{clamp_magnitude(number), text.substr(end - text.data())};
}

std::optional<float> parse_number(std::string_view text) {
  const auto dimension = parse_dimension(text);
  if (!dimension || !dimension->unit.empty()) return std::nullopt;
  return dimension->number;
}

std::optional<float> parse_degrees(std::string_view text) {
  const auto dimension = parse_dimension(text);
  if (!dimension) return std::nullopt;
  if (dimension->unit == "deg") return dimension->number;
  if (dimension->unit == "turn") return dimension->number * 360;
  if (dimension->unit == "rad") return dimension->number * 180 / std::numbers::pi_v<float>;
  return std::nullopt;
}

std::optional<float> parse_alpha(std::string_view text) {
  const auto dimension = parse_dimension(text);
  if (!dimension || (!dimension->unit.empty() && dimension->unit != "%")) return std::nullopt;
  return std::clamp(dimension->number / (dimension->unit.empty() ? 1 : 100), 0.F, 1.F);
}

std::optional<Length> parse_length(std::string_view text, const ValueContext& context) {
  return parse_length_term(text, context, 0);
}

std::optional<Color> parse_color(std::string_view text, const ValueContext& context) {
  if (text.starts_with('#')) return parse_hex_color(text.substr(1));
  if (text.ends_with(')')) return parse_color_function(text);
  if (text == "transparent") return Color{};
  if (text == "currentcolor") return context.current_color;
  // The one name that is newer than litehtml's table.
  if (text == "rebeccapurple") return parse_hex_color("663399");
  const std::string named = litehtml::web_color::resolve_name(std::string(text).c_str(), nullptr);
  if (!named.starts_with('#')) return std::nullopt;
  return parse_hex_color(std::string_view(named).substr(1));
}

std::optional<std::string> parse_string(std::string_view text) {
  const std::string_view body = unquote(text);
  if (body.size() == text.size()) return std::nullopt;
  std::string result;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i] == '\\' && i + 1 < body.size()) {
      const std::string_view digits = body.substr(++i, 6);
      std::uint32_t code_point = 0;
      const auto length = std::from_chars(digits.begin(), digits.end(), code_point, 16).ptr - digits.begin();
      if (length > 0) {
        result += litehtml::wchar_to_utf8(std::wstring(1, static_cast<wchar_t>(code_point))).c_str();
        // One space may end the escape.
        i += body.substr(i + length).starts_with(' ') ? length : length - 1;
        continue;
      }
    }
    result += body[i];
  }
  return result;
}

}  // namespace taskwheel::render
