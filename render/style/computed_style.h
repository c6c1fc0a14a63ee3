// The properties that layout and painting understand.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <variant>

#include "render/style/style_sheet.h"
#include "render/style/values.h"

namespace taskwheel::render {

// clang-format off
enum class Display {
  None, Inline, Block, InlineBlock, ListItem, Flex, InlineFlex, Grid,
  Table, InlineTable, TableCaption, TableRowGroup, TableRow, TableCell
};
enum class ListStyleType {
  None, Disc, Circle, Square, DisclosureClosed, DisclosureOpen,
  Decimal, LowerAlpha, UpperAlpha, LowerRoman, UpperRoman
};
// clang-format on
enum class Position { Static, Relative, Absolute, Fixed, Sticky };
/// From `Hidden` on, a box is a scroll container.
enum class Overflow { Visible, Clip, Hidden, Auto };
/// A value of `float`, `clear`, `text-align` and the flex alignments, each of which uses only some.
enum class Alignment { None, Left, Right, Center, Both };
enum class VerticalAlign { Baseline, Top, TextTop, Middle, Bottom, TextBottom };
enum class WhiteSpace { Normal, Nowrap, Pre, PreLine, PreWrap };
enum class TextTransform { None, Uppercase, Lowercase, Capitalize };
enum class TextDecoration { None, Underline, LineThrough };
enum class BorderStyle { None, Solid, Dashed, Dotted };

struct Border {
  int width = 3;
  BorderStyle style = BorderStyle::None;
  std::optional<Color> color;  ///< By default, the text's.

  [[nodiscard]] int used_width() const { return style == BorderStyle::None ? 0 : width; }
};

struct BoxShadow {
  html::Point offset;
  int blur = 0;
  int spread = 0;
  Color color;
};

struct ImageUrl {
  std::string url;
  std::string base_url;
};

struct LinearGradient {
  struct Stop {
    Color color;
    Length position = kAuto;
  };

  float degrees = 180;
  std::vector<Stop> stops;
};

using BackgroundImage = std::variant<std::monostate, ImageUrl, LinearGradient>;

struct BackgroundSize {
  enum class Fit { None, Cover, Contain };

  Fit fit = Fit::None;
  Length width = kAuto;
  Length height = kAuto;
};

struct BackgroundRepeat {
  bool x = true;
  bool y = true;
};

struct Offset {
  Length x;
  Length y;
};

struct LineHeight {
  float value = 0;  ///< Zero for `normal`.
  bool is_factor = false;
};

/// One part of a `content` value: text, or the name of the attribute that holds it.
struct ContentItem {
  std::string text;
  bool is_attribute = false;
};

using CustomProperties = std::map<std::string, std::string, std::less<>>;

struct InheritedStyle {
  std::shared_ptr<const CustomProperties> custom_properties;
  Color color{0, 0, 0, 255};
  std::string font_family = "sans-serif";
  float font_size = 16;
  bool bold = false;
  bool italic = false;
  LineHeight line_height;
  Alignment text_align = Alignment::Left;
  TextDecoration text_decoration = TextDecoration::None;
  TextTransform text_transform = TextTransform::None;
  Length text_indent;
  WhiteSpace white_space = WhiteSpace::Normal;
  ListStyleType list_style_type = ListStyleType::Disc;
  bool list_style_inside = false;
  bool border_collapse = false;
  Offset border_spacing;
  bool visible = true;
  bool pointer_events = true;
  html::Cursor cursor = html::Cursor::Default;
};

struct ComputedStyle : InheritedStyle {
  Display display = Display::Inline;
  Position position = Position::Static;
  Sides<Length> inset{kAuto, kAuto, kAuto, kAuto};
  std::optional<int> z_index;
  Alignment floats = Alignment::None;
  Alignment clear = Alignment::None;
  VerticalAlign vertical_align = VerticalAlign::Baseline;
  std::optional<Offset> translation;

  bool border_box_sizing = false;
  Length width = kAuto;
  Length height = kAuto;
  Length min_width = kAuto;
  Length min_height = kAuto;
  Length max_width = kAuto;
  Length max_height = kAuto;
  Sides<Length> margin;
  Sides<Length> padding;
  Sides<Border> border;
  Overflow overflow_x = Overflow::Visible;
  Overflow overflow_y = Overflow::Visible;

  bool flex_column = false;
  Alignment justify_content = Alignment::None;
  Alignment align_items = Alignment::None;
  Offset gap;

  std::array<Length, 4> border_radius;  ///< Clockwise from the top left.
  Border outline;
  int outline_offset = 0;
  Color background_color;
  BackgroundImage background_image;
  BackgroundSize background_size;
  BackgroundRepeat background_repeat;
  Offset background_position;
  std::vector<BoxShadow> box_shadows;
  float opacity = 1;
  std::optional<std::vector<ContentItem>> content;

  [[nodiscard]] bool clips_overflow() const {
    return overflow_x != Overflow::Visible || overflow_y != Overflow::Visible;
  }
  [[nodiscard]] bool scrolls() const { return overflow_x >= Overflow::Hidden || overflow_y >= Overflow::Hidden; }
  [[nodiscard]] bool is_out_of_flow() const { return position == Position::Absolute || position == Position::Fixed; }
};

/// The style of a box that nothing selects.
ComputedStyle inherit_from(const ComputedStyle& parent);

/// Replaces each var(). Nothing if one has no value.
std::optional<std::string> substitute_variables(std::string value, const CustomProperties* variables);

struct CascadedValue {
  std::shared_ptr<const LonghandValue> longhand;
  std::string_view base_url;
};

/// The longhands that `blocks` set, whether we support them or not, in ascending order of precedence.
std::vector<CascadedValue> collect_longhands(std::span<const DeclarationBlock* const> blocks,
                                             const CustomProperties* variables);

/// `blocks` are in ascending order of precedence. `context` gives the viewport and the root's font size.
ComputedStyle compute_style(std::span<const DeclarationBlock* const> blocks, const ComputedStyle& parent,
                            ValueContext context);

}  // namespace taskwheel::render
