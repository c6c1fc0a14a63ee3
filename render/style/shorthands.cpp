// Expands shorthands: "margin: 0 auto" becomes margin-top: 0, margin-right: auto, and so on.
// Parts are only told apart here. Each longhand then checks its own.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "render/style/properties.h"

namespace taskwheel::render {
namespace {

using Tokens = std::vector<std::string_view>;
/// A value for each longhand, in order. They repeat if there are more longhands, and an empty one is `initial`.
using Parts = std::vector<std::string>;

struct Shorthand {
  std::vector<std::string> longhands;
  Parts (*divide)(std::string_view value);
};

bool is_one_of(std::string_view token, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, token) > 0;
}

bool is_length(std::string_view token) { return parse_length(token, {}).has_value(); }

void append_token(std::string& part, std::string_view token) { part.append(part.empty() ? "" : " ").append(token); }

/// One to four values, for sides or corners. The vertical radii after a slash are left out.
Parts divide_sides(std::string_view value) {
  const Tokens tokens = split(value.substr(0, find_top_level(value, "/")));
  if (tokens.size() > 4) return {};
  Parts parts(tokens.begin(), tokens.end());
  if (tokens.size() == 3) parts.emplace_back(tokens[1]);
  return parts;
}

Parts divide_border(std::string_view value) {
  Parts parts{"", "", "currentcolor"};
  for (const auto token : split(value)) {
    const bool is_width = is_length(token) || is_one_of(token, {"thin", "medium", "thick"});
    parts[is_width ? 0 : token.ends_with(')') || parse_color(token, {}) ? 2 : 1] = token;
  }
  return parts;
}

Parts divide_list_style(std::string_view value) {
  Parts parts(2);
  for (const auto token : split(value)) parts[is_one_of(token, {"inside", "outside"}) ? 1 : 0] = token;
  return parts;
}

Parts divide_background(std::string_view value) {
  enum { kColor, kImage, kRepeat, kPosition, kSize, kCount };
  Parts parts(kCount);
  const Tokens layers = split(value, ",");
  if (layers.empty()) return {};
  for (const auto token : split(layers.back())) {
    if (parse_color(token, {})) parts[kColor] = token;
  }
  int geometry = kPosition;
  for (const auto half : split(layers.front(), "/")) {
    for (const auto token : split(half)) {
      if (token.starts_with("url(") || token.find("gradient(") != std::string_view::npos) {
        parts[kImage] = token;
      } else if (token.find("repeat") != std::string_view::npos) {
        parts[kRepeat] = token;
      } else if (is_length(token) ||
                 is_one_of(token, {"left", "right", "top", "bottom", "center", "cover", "contain", "auto"})) {
        append_token(parts[geometry], token);
      }
    }
    geometry = kSize;
  }
  return parts;
}

Parts divide_font(std::string_view value) {
  enum { kStyle, kWeight, kSize, kLineHeight, kFamily, kCount };
  Parts parts(kCount);
  const Tokens tokens = split(value, " \t\r\n/");
  auto token = tokens.begin();
  for (; token != tokens.end(); ++token) {
    if (is_one_of(*token, {"italic", "oblique"})) {
      parts[kStyle] = *token;
    } else if (parse_number(*token) || is_one_of(*token, {"bold", "bolder", "lighter"})) {
      parts[kWeight] = *token;
    } else if (!is_one_of(*token, {"normal", "small-caps"})) {
      break;
    }
  }
  const bool has_line_height = find_top_level(value, "/") != std::string_view::npos;
  if (tokens.end() - token < (has_line_height ? 3 : 2)) return {};
  parts[kSize] = *token++;
  if (has_line_height) parts[kLineHeight] = *token++;
  parts[kFamily] = value.substr(token->data() - value.data());
  return parts;
}

/// Nothing is animated, but libraries read these to learn how long to wait.
Parts divide_transition(std::string_view value) {
  enum { kProperty, kDuration, kDelay, kTiming, kCount };
  Parts parts(kCount);
  for (const auto transition : split(value, ",")) {
    std::array<std::string_view, kCount> own{"all", "0s", "0s", "ease"};
    int time = kDuration;
    for (const auto token : split(transition)) {
      const bool is_timing =
          token.starts_with("ease") || token.starts_with("step") || token == "linear" || token.ends_with(')');
      own[parse_dimension(token) ? std::exchange(time, kDelay) : is_timing ? kTiming : kProperty] = token;
    }
    for (int i = 0; i < kCount; ++i) parts[i].append(parts[i].empty() ? "" : ", ").append(own[i]);
  }
  return parts;
}

std::unordered_map<std::string, Shorthand> make_shorthands() {
  const auto around = [](const std::string& prefix, const auto& names, const std::string& suffix = "") {
    std::vector<std::string> longhands;
    longhands.reserve(names.size());
    for (const auto name : names) longhands.push_back(std::string(prefix).append(name).append(suffix));
    return longhands;
  };
  constexpr std::array<std::string_view, 3> kBorderParts{"width", "style", "color"};
  constexpr std::array<std::string_view, 5> kBackgroundParts{"color", "image", "repeat", "position", "size"};
  constexpr std::array<std::string_view, 4> kTransitionParts{"property", "duration", "delay", "timing-function"};

  std::unordered_map<std::string, Shorthand> table{
      {"inset", {around("", kSideNames), divide_sides}},
      {"gap", {{"row-gap", "column-gap"}, divide_sides}},
      {"overflow", {{"overflow-x", "overflow-y"}, divide_sides}},
      {"transition", {around("transition-", kTransitionParts), divide_transition}},
      {"border", {{}, divide_border}},
      {"border-radius", {around("border-", kCornerNames, "-radius"), divide_sides}},
      {"outline", {around("outline-", kBorderParts), divide_border}},
      {"list-style", {{"list-style-type", "list-style-position"}, divide_list_style}},
      {"background", {around("background-", kBackgroundParts), divide_background}},
      {"font", {{"font-style", "font-weight", "font-size", "line-height", "font-family"}, divide_font}},
  };
  for (const std::string name : {"margin", "padding"}) {
    table[name] = {around(name + "-", kSideNames), divide_sides};
    table[name + "-block"] = {{name + "-top", name + "-bottom"}, divide_sides};
    table[name + "-inline"] = {{name + "-left", name + "-right"}, divide_sides};
  }
  for (const auto part : kBorderParts) {
    const std::string suffix = std::string("-").append(part);
    table["border" + suffix] = {around("border-", kSideNames, suffix), divide_sides};
  }
  for (const std::string& side : around("border-", kSideNames)) {
    table[side] = {around(side + "-", kBorderParts), divide_border};
    std::ranges::copy(table[side].longhands, std::back_inserter(table["border"].longhands));
  }
  return table;
}

}  // namespace

std::vector<LonghandValue> expand_shorthand(const std::string& name, std::string_view value) {
  static const auto shorthands = make_shorthands();
  const auto found = shorthands.find(name);
  if (found == shorthands.end()) return {{name, std::string(value)}};

  const auto& [longhands, divide] = found->second;
  const Parts parts = is_one_of(value, {"inherit", "initial", "unset"}) ? Parts{std::string(value)} : divide(value);
  std::vector<LonghandValue> expanded;
  for (std::size_t i = 0; i < longhands.size() && !parts.empty(); ++i) {
    const std::string& part = parts[i % parts.size()];
    expanded.push_back({longhands[i], part.empty() ? "initial" : part});
  }
  return expanded;
}

}  // namespace taskwheel::render
