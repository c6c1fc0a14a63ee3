#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "render/style/properties.h"

namespace taskwheel::render {
namespace {

using Text = std::string_view;
using Context = const ValueContext&;

template <typename T>
auto keywords(std::vector<std::pair<Text, T>> table) {
  return [table = std::move(table)](Text text, Context) -> std::optional<T> {
    for (const auto& [name, value] : table) {
      if (name == text) return value;
    }
    return std::nullopt;
  };
}

auto flag(Text off, Text on) { return keywords<bool>({{off, false}, {on, true}}); }

std::optional<Length> parse_length_or_auto(Text text, Context context) {
  return text == "auto" || text == "none" ? kAuto : parse_length(text, context);
}

std::optional<Length> parse_size(Text text, Context context) {
  const auto length = parse_length_or_auto(text, context);
  if (length && length->pixels + length->percent < 0 && length->percent <= 0) return std::nullopt;
  return length;
}

std::optional<Length> parse_padding(Text text, Context context) {
  const auto length = parse_size(text, context);
  return length && !length->is_auto ? length : std::nullopt;
}

std::optional<int> parse_pixels(Text text, Context context) {
  const auto length = parse_length(text, context);
  if (!length) return std::nullopt;
  return length->resolve();
}

std::optional<int> parse_line_width(Text text, Context context) {
  static const auto named = keywords<int>({{"thin", 1}, {"medium", 3}, {"thick", 5}});
  const auto length = parse_padding(text, context);
  if (!length) return named(text, context);
  return length->pixels > 0 ? std::max(1, static_cast<int>(length->pixels)) : 0;
}

/// One or two lengths; a single one serves for both axes.
std::optional<Offset> parse_offset(Text text, Context context) {
  const auto parts = split(text);
  if (parts.empty() || parts.size() > 2) return std::nullopt;
  const auto x = parse_length(parts.front(), context);
  const auto y = parse_length(parts.back(), context);
  if (!x || !y) return std::nullopt;
  return Offset{*x, *y};
}

/// Here the context's font size is the parent's.
std::optional<float> parse_font_size(Text text, Context context) {
  constexpr float kMaxFontSize = 1000;
  // clang-format off
  static const auto named = keywords<float>({{"xx-small", 9}, {"x-small", 10}, {"small", 13}, {"medium", 16},
                                             {"large", 18}, {"x-large", 24}, {"xx-large", 32}});
  // clang-format on
  const auto length = parse_padding(text == "smaller" ? "83%" : text == "larger" ? "120%" : text, context);
  if (!length) return named(text, context);
  return std::clamp(length->pixels + length->percent * context.font_size / 100, 0.F, kMaxFontSize);
}

std::optional<bool> parse_font_weight(Text text, Context context) {
  static const auto named = keywords<bool>({{"normal", false}, {"lighter", false}, {"bold", true}, {"bolder", true}});
  if (const auto weight = parse_number(text)) return *weight >= 600;
  return named(text, context);
}

std::optional<LineHeight> parse_line_height(Text text, Context context) {
  if (text == "normal") return LineHeight{};
  if (const auto factor = parse_number(text)) return LineHeight{std::clamp(*factor, 0.001F, 1000.F), true};
  const auto length = parse_padding(text, context);
  if (!length) return std::nullopt;
  return LineHeight{std::max(length->pixels + length->percent * context.font_size / 100, 0.001F)};
}

std::optional<TextDecoration> parse_text_decoration(Text text, Context) {
  if (text.find("underline") != Text::npos) return TextDecoration::Underline;
  return text.find("line-through") != Text::npos ? TextDecoration::LineThrough : TextDecoration::None;
}

std::optional<std::optional<int>> parse_z_index(Text text, Context) {
  if (text == "auto") return std::make_optional(std::optional<int>());
  if (const auto number = parse_number(text)) return static_cast<int>(*number);
  return std::nullopt;
}

/// Of the transform functions, only translations have an effect.
std::optional<std::optional<Offset>> parse_transform(Text text, Context context) {
  if (text == "none") return std::make_optional(std::optional<Offset>());
  Offset total;
  const auto add = [&](Length& sum, Text argument) {
    const Length length = parse_length(argument, context).value_or(Length{});
    sum = {sum.pixels + length.pixels, sum.percent + length.percent};
  };
  for (const Text function : split(text)) {
    const Text name = function.substr(0, function.find('('));
    const auto arguments = split(function_arguments(function, name).value_or(""), ",");
    if (arguments.empty()) return std::nullopt;
    if (!name.starts_with("translate") || name == "translatez") continue;
    add(name == "translatey" ? total.y : total.x, arguments[0]);
    if (arguments.size() > 1) add(total.y, arguments[1]);
  }
  return total;
}

std::optional<float> parse_gradient_direction(Text text) {
  const auto words = split(text);
  if (words.front() != "to") return parse_degrees(text);
  const auto has = [&](Text side) { return std::ranges::count(words, side) > 0; };
  const float from_top = has("top") ? 45 : has("bottom") ? 135 : 90;
  if (has("right")) return from_top;
  if (has("left")) return -from_top;
  return has("top") ? 0 : 180;
}

std::optional<BackgroundImage> parse_linear_gradient(Text arguments, Context context) {
  LinearGradient gradient;
  for (const Text argument : split(arguments, ",")) {
    const auto parts = split(argument);
    if (const auto color = parse_color(parts.front(), context)) {
      if (parts.size() == 1) gradient.stops.push_back({*color});
      for (const Text position : std::span(parts).subspan(1)) {
        gradient.stops.push_back({*color, parse_length(position, context).value_or(kAuto)});
      }
    } else if (const auto degrees = parse_gradient_direction(argument)) {
      gradient.degrees = *degrees;
    } else {
      return std::nullopt;
    }
  }
  if (gradient.stops.size() < 2) return std::nullopt;
  return gradient;
}

/// Only the top layer is drawn.
std::optional<BackgroundImage> parse_background_image(Text text, Context context) {
  text = trim(text.substr(0, find_top_level(text, ",")));
  if (text == "none") return BackgroundImage{};
  if (const auto gradient = function_arguments(text, "linear-gradient")) {
    return parse_linear_gradient(*gradient, context);
  }
  const auto url = function_arguments(text, "url");
  if (!url) return std::nullopt;
  return ImageUrl{std::string(unquote(*url)), std::string(context.base_url)};
}

std::optional<BackgroundSize> parse_background_size(Text text, Context context) {
  if (text == "cover") return BackgroundSize{BackgroundSize::Fit::Cover};
  if (text == "contain") return BackgroundSize{BackgroundSize::Fit::Contain};
  const auto parts = split(text);
  if (parts.empty()) return std::nullopt;
  const auto width = parse_size(parts[0], context);
  const auto height = parts.size() > 1 ? parse_size(parts[1], context) : kAuto;
  if (!width || !height) return std::nullopt;
  return BackgroundSize{.width = *width, .height = *height};
}

std::optional<Offset> parse_background_position(Text text, Context context) {
  static const auto percent =
      keywords<float>({{"left", 0}, {"top", 0}, {"center", 50}, {"right", 100}, {"bottom", 100}});
  auto parts = split(text);
  if (parts.empty() || parts.size() > 2) return std::nullopt;
  parts.resize(2, "center");
  if (parts[0] == "top" || parts[0] == "bottom" || parts[1] == "left" || parts[1] == "right") {
    std::swap(parts[0], parts[1]);
  }
  const auto axis = [&](Text part) {
    const auto named = percent(part, context);
    return named ? Length{.percent = *named} : parse_length(part, context);
  };
  const auto x = axis(parts[0]);
  const auto y = axis(parts[1]);
  if (!x || !y) return std::nullopt;
  return Offset{*x, *y};
}

/// Inset shadows are left out.
std::optional<std::vector<BoxShadow>> parse_box_shadows(Text text, Context context) {
  std::vector<BoxShadow> shadows;
  for (const Text shadow : split(text, ",")) {
    const auto parts = split(shadow);
    if (shadow == "none" || std::ranges::count(parts, "inset") > 0) continue;
    Color color = context.current_color;
    std::vector<int> lengths;
    for (const Text part : parts) {
      if (const auto pixels = parse_pixels(part, context)) {
        lengths.push_back(*pixels);
      } else if (const auto parsed = parse_color(part, context)) {
        color = *parsed;
      } else {
        return std::nullopt;
      }
    }
    lengths.resize(4);
    shadows.push_back({{lengths[0], lengths[1]}, std::max(lengths[2], 0), lengths[3], color});
  }
  return shadows;
}

std::optional<decltype(ComputedStyle::content)> parse_content(Text text, Context) {
  if (text == "none" || text == "normal") return std::make_optional(decltype(ComputedStyle::content)());
  std::vector<ContentItem> items;
  for (const Text part : split(text)) {
    if (auto string = parse_string(part)) items.push_back({std::move(*string)});
    if (const auto name = function_arguments(part, "attr")) items.push_back({std::string(*name), true});
  }
  return items;
}

class LonghandTable {
 public:
  LonghandTable() {
    add_text_properties();
    add_flow_properties();
    add_box_properties();
    add_paint_properties();
  }

  [[nodiscard]] const Longhand* find(Text name) const {
    const auto found = longhands_.find(std::string(name));
    return found == longhands_.end() ? nullptr : &found->second;
  }

 private:
  using Style = ComputedStyle;

  /// `field` is a pointer to a member of the style, or a function that gives one.
  void add(const std::string& name, auto field, auto parse) {
    longhands_[name] = {[=](Style& style, Text text, Context context) {
                          if (auto value = parse(text, context)) std::invoke(field, style) = std::move(*value);
                        },
                        [=](Style& to, const Style& from) { std::invoke(field, to) = std::invoke(field, from); }};
  }

  void add_border(const std::string& name, auto border) {
    using enum BorderStyle;
    // clang-format off
    static const auto parse_style = keywords<BorderStyle>({
        {"none", None}, {"hidden", None}, {"dashed", Dashed}, {"dotted", Dotted}, {"solid", Solid}, {"auto", Solid},
        {"double", Solid}, {"groove", Solid}, {"ridge", Solid}, {"inset", Solid}, {"outset", Solid}});
    add(name + "-width", [=](auto& style) -> auto& { return border(style).width; }, parse_line_width);
    add(name + "-style", [=](auto& style) -> auto& { return border(style).style; }, parse_style);
    add(name + "-color", [=](auto& style) -> auto& { return border(style).color; }, parse_color);
    // clang-format on
  }

  // clang-format off
  void add_text_properties() {
    add("color", &Style::color, parse_color);
    add("font-family", &Style::font_family, [](Text text, Context) { return std::optional<std::string>(text); });
    add("font-size", &Style::font_size, parse_font_size);
    add("font-weight", &Style::bold, parse_font_weight);
    add("font-style", &Style::italic, keywords<bool>({{"normal", false}, {"italic", true}, {"oblique", true}}));
    add("line-height", &Style::line_height, parse_line_height);
    add("text-align", &Style::text_align, keywords<Alignment>({
        {"left", Alignment::Left}, {"start", Alignment::Left}, {"justify", Alignment::Left},
        {"right", Alignment::Right}, {"end", Alignment::Right}, {"center", Alignment::Center}}));
    add("text-decoration", &Style::text_decoration, parse_text_decoration);
    add("text-decoration-line", &Style::text_decoration, parse_text_decoration);
    add("text-indent", &Style::text_indent, parse_length);
    add("text-transform", &Style::text_transform, keywords<TextTransform>({
        {"none", TextTransform::None}, {"uppercase", TextTransform::Uppercase},
        {"lowercase", TextTransform::Lowercase}, {"capitalize", TextTransform::Capitalize}}));
    add("white-space", &Style::white_space, keywords<WhiteSpace>({
        {"normal", WhiteSpace::Normal}, {"nowrap", WhiteSpace::Nowrap}, {"pre", WhiteSpace::Pre},
        {"pre-line", WhiteSpace::PreLine}, {"pre-wrap", WhiteSpace::PreWrap}, {"break-spaces", WhiteSpace::PreWrap}}));
    using enum ListStyleType;
    add("list-style-type", &Style::list_style_type, keywords<ListStyleType>({
        {"none", None}, {"disc", Disc}, {"circle", Circle}, {"square", Square}, {"decimal", Decimal},
        {"disclosure-closed", DisclosureClosed}, {"disclosure-open", DisclosureOpen},
        {"lower-alpha", LowerAlpha}, {"lower-latin", LowerAlpha}, {"upper-alpha", UpperAlpha},
        {"upper-latin", UpperAlpha}, {"lower-roman", LowerRoman}, {"upper-roman", UpperRoman}}));
    add("list-style-position", &Style::list_style_inside, flag("outside", "inside"));
    add("content", &Style::content, parse_content);
  }

  void add_flow_properties() {
    using enum Display;
    add("display", &Style::display, keywords<Display>({
        {"none", None}, {"inline", Inline}, {"contents", Inline}, {"block", Block}, {"flow-root", Block},
        {"inline-block", InlineBlock}, {"list-item", ListItem}, {"flex", Flex}, {"inline-flex", InlineFlex},
        {"grid", Grid}, {"inline-grid", InlineBlock}, {"table", Table}, {"inline-table", InlineTable},
        {"table-caption", TableCaption}, {"table-row-group", TableRowGroup}, {"table-header-group", TableRowGroup},
        {"table-footer-group", TableRowGroup}, {"table-row", TableRow}, {"table-cell", TableCell}}));
    add("position", &Style::position, keywords<Position>({
        {"static", Position::Static}, {"sticky", Position::Sticky}, {"relative", Position::Relative},
        {"absolute", Position::Absolute}, {"fixed", Position::Fixed}}));
    add("z-index", &Style::z_index, parse_z_index);
    const auto parse_side = keywords<Alignment>({
        {"none", Alignment::None}, {"left", Alignment::Left}, {"right", Alignment::Right}, {"both", Alignment::Both}});
    add("float", &Style::floats, parse_side);
    add("clear", &Style::clear, parse_side);
    add("vertical-align", &Style::vertical_align, keywords<VerticalAlign>({
        {"baseline", VerticalAlign::Baseline}, {"top", VerticalAlign::Top}, {"text-top", VerticalAlign::TextTop},
        {"middle", VerticalAlign::Middle}, {"bottom", VerticalAlign::Bottom},
        {"text-bottom", VerticalAlign::TextBottom}}));
    add("transform", &Style::translation, parse_transform);
    add("flex-direction", &Style::flex_column, flag("row", "column"));
    const auto parse_flex_alignment = keywords<Alignment>({
        {"normal", Alignment::None}, {"stretch", Alignment::None}, {"start", Alignment::Left},
        {"flex-start", Alignment::Left}, {"center", Alignment::Center}, {"end", Alignment::Right},
        {"flex-end", Alignment::Right}});
    add("justify-content", &Style::justify_content, parse_flex_alignment);
    add("align-items", &Style::align_items, parse_flex_alignment);
    add("row-gap", [](auto& style) -> auto& { return style.gap.y; }, parse_padding);
    add("column-gap", [](auto& style) -> auto& { return style.gap.x; }, parse_padding);
    add("border-collapse", &Style::border_collapse, flag("separate", "collapse"));
    add("border-spacing", &Style::border_spacing, parse_offset);
  }

  void add_box_properties() {
    add("box-sizing", &Style::border_box_sizing, flag("content-box", "border-box"));
    add("width", &Style::width, parse_size);
    add("height", &Style::height, parse_size);
    add("min-width", &Style::min_width, parse_size);
    add("min-height", &Style::min_height, parse_size);
    add("max-width", &Style::max_width, parse_size);
    add("max-height", &Style::max_height, parse_size);
    const auto parse_overflow = keywords<Overflow>({
        {"visible", Overflow::Visible}, {"clip", Overflow::Clip}, {"hidden", Overflow::Hidden},
        {"auto", Overflow::Auto}, {"scroll", Overflow::Auto}});
    add("overflow-x", &Style::overflow_x, parse_overflow);
    add("overflow-y", &Style::overflow_y, parse_overflow);
    for (const Side side : kSides) {
      const std::string name(kSideNames[side]);
      add(name, [side](auto& style) -> auto& { return style.inset[side]; }, parse_length_or_auto);
      add("margin-" + name, [side](auto& style) -> auto& { return style.margin[side]; }, parse_length_or_auto);
      add("padding-" + name, [side](auto& style) -> auto& { return style.padding[side]; }, parse_padding);
      add_border("border-" + name, [side](auto& style) -> auto& { return style.border[side]; });
      add("border-" + std::string(kCornerNames[side]) + "-radius",
          [side](auto& style) -> auto& { return style.border_radius[side]; }, parse_padding);
    }
  }

  void add_paint_properties() {
    add_border("outline", [](auto& style) -> auto& { return style.outline; });
    add("outline-offset", &Style::outline_offset, parse_pixels);
    add("background-color", &Style::background_color, parse_color);
    add("background-image", &Style::background_image, parse_background_image);
    add("background-size", &Style::background_size, parse_background_size);
    add("background-position", &Style::background_position, parse_background_position);
    add("background-repeat", &Style::background_repeat, keywords<BackgroundRepeat>({
        {"repeat", {true, true}}, {"repeat-x", {true, false}}, {"repeat-y", {false, true}},
        {"no-repeat", {false, false}}}));
    add("box-shadow", &Style::box_shadows, parse_box_shadows);
    add("opacity", &Style::opacity, [](Text text, Context) { return parse_alpha(text); });
    add("visibility", &Style::visible, keywords<bool>({{"visible", true}, {"hidden", false}, {"collapse", false}}));
    add("pointer-events", &Style::pointer_events, keywords<bool>({{"auto", true}, {"all", true}, {"none", false}}));
    using html::Cursor;
    add("cursor", &Style::cursor, keywords<Cursor>({
        {"auto", Cursor::Default}, {"default", Cursor::Default}, {"pointer", Cursor::Pointer}, {"text", Cursor::Text},
        {"not-allowed", Cursor::NotAllowed}, {"wait", Cursor::Wait}, {"progress", Cursor::Wait}}));
  }
  // clang-format on

  std::unordered_map<std::string, Longhand> longhands_;
};

}  // namespace

const Longhand* find_longhand(std::string_view name) {
  static const LonghandTable table;
  return table.find(name);
}

}  // namespace taskwheel::render
