#include "render/style/computed_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "render/style/properties.h"

namespace taskwheel::render {
namespace {

struct PropertyDefinition {
  enum class Type { Text, Keyword, Color, Length, LineWidth, Times, Alpha };

  std::string_view initial;
  Type type = Type::Text;
  bool is_inherited = false;
  std::string_view keywords;  ///< For Type::Keyword, the other valid ones.
};

using PropertyDefinitions = std::map<std::string, PropertyDefinition, std::less<>>;

PropertyDefinitions make_property_definitions() {
  using enum PropertyDefinition::Type;
  PropertyDefinitions table;
  const auto add = [&](std::string_view names, PropertyDefinition definition) {
    for (const auto name : split(names)) table.emplace(name, definition);
  };
  add("color", {"rgb(0, 0, 0)", Color, true});
  add("font-size", {"16px", Length, true});
  add("font-family", {"sans-serif", Text, true});
  add("font-weight", {"400", Text, true});
  add("font-style font-variant white-space word-break overflow-wrap", {"normal", Text, true});
  add("line-height letter-spacing", {"normal", Length, true});
  add("text-indent word-spacing border-spacing", {"0px", Length, true});
  add("text-align", {"start", Text, true});
  add("text-transform text-shadow", {"none", Text, true});
  add("direction", {"ltr", Text, true});
  add("cursor pointer-events", {"auto", Text, true});
  add("list-style-type", {"disc", Text, true});
  add("list-style-position", {"outside", Text, true});
  add("border-collapse", {"separate", Text, true});
  add("visibility", {"visible", Keyword, true, "hidden collapse"});

  add("display", {"inline", Keyword, false,
                  "none contents block flow-root inline-block list-item flex inline-flex grid inline-grid table "
                  "inline-table table-caption table-row-group table-header-group table-footer-group table-row "
                  "table-cell table-column table-column-group"});
  add("position", {"static", Keyword, false, "relative absolute fixed sticky"});
  add("overflow-x overflow-y", {"visible", Keyword, false, "hidden clip auto scroll"});
  add("box-sizing", {"content-box", Keyword, false, "border-box"});
  add("float clear transform filter box-shadow background-image animation-name outline-style text-decoration",
      {"none"});
  add("z-index user-select scroll-behavior will-change align-self", {"auto"});
  add("content justify-content align-items align-content", {"normal"});
  add("width height top right bottom left flex-basis", {"auto", Length});
  add("min-width min-height outline-offset", {"0px", Length});
  add("max-width max-height", {"none", Length});
  add("row-gap column-gap", {"normal", Length});
  add("vertical-align", {"baseline", Length});
  add("flex-direction", {"row"});
  add("flex-wrap", {"nowrap"});
  add("flex-grow order", {"0"});
  add("flex-shrink", {"1"});
  add("opacity", {"1", Alpha});
  add("background-color", {"rgba(0, 0, 0, 0)", Color});
  add("outline-color", {"currentcolor", Color});
  add("outline-width", {"3px", LineWidth});
  add("transition-property", {"all"});
  add("transition-timing-function animation-timing-function", {"ease"});
  add("transition-duration transition-delay animation-duration animation-delay", {"0s", Times});
  for (const Side side : kSides) {
    const std::string name(kSideNames[side]);
    add("margin-" + name, {"0px", Length});
    add("padding-" + name, {"0px", Length});
    add("border-" + name + "-width", {"3px", LineWidth});
    add("border-" + name + "-style", {"none"});
    add("border-" + name + "-color", {"currentcolor", Color});
    add("border-" + std::string(kCornerNames[side]) + "-radius", {"0px", Length});
  }
  return table;
}

const PropertyDefinitions& property_definitions() {
  static const PropertyDefinitions table = make_property_definitions();
  return table;
}

PropertyDefinition definition_of(std::string_view name) {
  const auto found = property_definitions().find(name);
  return found == property_definitions().end() ? PropertyDefinition() : found->second;
}

std::string serialize_number(float number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number + 0.F, std::chars_format::general, 6).ptr};
}

// https://drafts.csswg.org/css-color-4/#serializing-sRGB-values
std::string serialize_color(Color color) {
  const std::string channels =
      std::to_string(color.red) + ", " + std::to_string(color.green) + ", " + std::to_string(color.blue);
  if (color.alpha == 255) return "rgb(" + channels + ")";
  // Two decimals, unless they would not give the same alpha back.
  const int percent = std::lround(color.alpha / 2.55);
  const float alpha =
      (percent * 255 + 50) / 100 == color.alpha ? percent / 100.F : std::round(color.alpha / 0.255F) / 1000;
  return "rgba(" + channels + ", " + serialize_number(alpha) + ")";
}

std::string serialize_length(const Length& length) {
  if (length.percent == 0) return serialize_pixels(length.pixels);
  std::string percent = serialize_number(length.percent) + "%";
  if (length.pixels == 0) return percent;
  return "calc(" + percent + (length.pixels < 0 ? " - " : " + ") + serialize_pixels(std::abs(length.pixels)) + ")";
}

std::optional<std::string> compute_times(std::string_view list) {
  std::string text;
  for (const auto item : split(list, ",")) {
    const auto time = parse_dimension(item);
    if (!time || (time->unit != "s" && time->unit != "ms")) return std::nullopt;
    text.append(text.empty() ? "" : ", ").append(serialize_number(time->number / (time->unit == "ms" ? 1000 : 1))) +=
        's';
  }
  return text;
}

/// Nothing if the value is invalid.
std::optional<std::string> compute_text(const PropertyDefinition& definition, const std::string& value,
                                        const ValueContext& context) {
  using Type = PropertyDefinition::Type;
  switch (definition.type) {
    case Type::Text: return value;
    case Type::Keyword:
      if (value == definition.initial || std::ranges::count(split(definition.keywords), value) > 0) return value;
      break;
    case Type::Color:
      if (value == "currentcolor") return value;
      if (const auto color = parse_color(value, context)) return serialize_color(*color);
      break;
    case Type::LineWidth:
      if (value == "thin" || value == "medium" || value == "thick")
        return value == "thin" ? "1px" : value == "thick" ? "5px" : "3px";
      [[fallthrough]];
    case Type::Length:
      if (const auto length = parse_length(value, context)) return serialize_length(*length);
      if (!parse_dimension(value)) return value;
      break;
    case Type::Times: return compute_times(value);
    case Type::Alpha:
      if (const auto alpha = parse_alpha(value)) return serialize_number(*alpha);
      break;
  }
  return std::nullopt;
}

// https://drafts.csswg.org/css-fonts-4/#relative-weights
std::string compute_font_weight(const std::string& value, float inherited) {
  if (value == "bolder") return inherited < 350 ? "400" : inherited < 550 ? "700" : "900";
  if (value == "lighter") return inherited < 550 ? "100" : inherited < 750 ? "400" : "700";
  return value == "normal" ? "400" : value == "bold" ? "700" : value;
}

std::string blockify_keyword(const std::string& display) {
  if (display == "inline" || display.starts_with("table-")) return "block";
  return display.starts_with("inline-") ? display.substr(std::string_view("inline-").size()) : display;
}

}  // namespace

ComputedValues::ComputedValues(std::span<const DeclarationBlock* const> blocks, const ComputedValues* parent,
                               ValueContext context) {
  static const ComputedValues initial;
  const ComputedValues& inherited = parent ? *parent : initial;
  style_ = compute_style(blocks, inherited.style_, context);
  context.font_size = style_.font_size;
  for (const auto& entry : inherited.values_) {
    if (definition_of(entry.first).is_inherited) values_.insert(entry);
  }
  for (const auto& [longhand, base_url] : collect_longhands(blocks, style_.custom_properties.get())) {
    const auto& [name, value, property] = *longhand;
    const PropertyDefinition definition = definition_of(name);
    if (value == "inherit" || (value == "unset" && definition.is_inherited)) {
      values_[name] = inherited.longhand(name);
    } else if (value == "initial" || value == "unset") {
      values_.erase(name);
    } else if (name == "font-weight") {
      values_[name] = compute_font_weight(value, parse_number(inherited.longhand(name)).value_or(400));
    } else if (auto text = compute_text(definition, value, context)) {
      values_[name] = std::move(*text);
    }
  }
  adjust(parent);
}

/// Sets the values that depend on others.
void ComputedValues::adjust(const ComputedValues* parent) {
  values_["color"] = serialize_color(style_.color);
  values_["font-size"] = serialize_pixels(style_.font_size);
  if (const auto [height, is_factor] = style_.line_height; height > 0)
    values_["line-height"] = serialize_pixels(is_factor ? height * style_.font_size : height);

  const std::string outer = parent ? parent->longhand("display") : "";
  const bool is_item = outer.ends_with("flex") || outer.ends_with("grid");
  if (!parent || is_item || style_.is_out_of_flow() || style_.floats != Alignment::None)
    values_["display"] = blockify_keyword(longhand("display"));
  if (style_.is_out_of_flow()) values_.erase("float");
  for (const char* axis : {"overflow-x", "overflow-y"}) {
    if (style_.scrolls() && longhand(axis) == "visible") values_[axis] = "auto";
    if (style_.scrolls() && longhand(axis) == "clip") values_[axis] = "hidden";
  }
  if (const std::string transform = longhand("transform"); style_.translation && split(transform).size() == 1 &&
                                                           transform.starts_with("translate") &&
                                                           transform.find('%') == std::string::npos) {
    values_["transform"] = "matrix(1, 0, 0, 1, " + serialize_number(style_.translation->x.pixels) + ", " +
                           serialize_number(style_.translation->y.pixels) + ")";
  }
}

std::string ComputedValues::longhand(const std::string& name) const {
  if (name.starts_with("--"))
    return substitute_variables("var(" + name + ")", style_.custom_properties.get()).value_or("");
  const PropertyDefinition definition = definition_of(name);
  if (definition.type == PropertyDefinition::Type::LineWidth) {
    const std::string line = longhand(name.substr(0, name.rfind('-')) + "-style");
    if (line == "none" || line == "hidden") return "0px";
  }
  const auto found = values_.find(name);
  const std::string value(found == values_.end() ? definition.initial : std::string_view(found->second));
  return value == "currentcolor" ? serialize_color(style_.color) : value;
}

std::vector<std::string> ComputedValues::known_longhands() {
  std::vector<std::string> names;
  for (const auto& entry : property_definitions()) names.push_back(entry.first);
  return names;
}

std::string serialize_pixels(float pixels) { return serialize_number(pixels) + "px"; }

std::string serialize_property(const std::string& name,
                               const std::function<std::string(const std::string&)>& longhand) {
  const auto longhands = expand_shorthand(name, "inherit");
  std::vector<std::string> parts;
  parts.reserve(longhands.size());
  for (const LonghandValue& each : longhands) parts.push_back(longhand(each.name));
  const auto repeats_every = [&](std::size_t count) {
    return std::equal(parts.begin() + count, parts.end(), parts.begin());
  };

  if (name == "border") {
    if (!repeats_every(3)) return "";
    parts.resize(3);
  } else if (name == "font") {
    return parts[0] + " " + parts[1] + " " + parts[2] + " / " + parts[3] + " " + parts[4];
  } else if (name != "transition" && parts.size() % 2 == 0) {
    // Sides, corners and axes leave out what repeats.
    if (parts.size() == 4 && parts[3] == parts[1]) parts.pop_back();
    if (parts.size() == 3 && parts[2] == parts[0]) parts.pop_back();
    if (parts.size() == 2 && parts[1] == parts[0]) parts.pop_back();
  }
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() || part.empty() ? "" : " ").append(part);
  return text;
}

}  // namespace taskwheel::render
