// The nodes of the box tree. They are litehtml elements, so that litehtml flows them into blocks,
// lines, floats and tables, but their styles come from our cascade and not from litehtml's.
#pragma once

#include <litehtml/html.h>

#include "render/geometry.h"
#include "render/resources/fonts.h"
#include "render/resources/images.h"
#include "render/style/computed_style.h"

namespace taskwheel::render {

class Box;

/// What all the boxes of one tree share.
struct BoxEnvironment {
  std::shared_ptr<litehtml::document> document;
  FontLibrary& fonts;
  const html::LimitCheck& check_limits;
};

/// Text that is never split across lines.
class Word final : public litehtml::element {
 public:
  enum class Kind { Text, CollapsibleSpace, PreservedSpace, LineBreak, OutsideMarker };

  Word(const Box& owner, Kind kind, std::string text);

  /// The box whose style the word has.
  [[nodiscard]] const Box& owner() const { return owner_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const litehtml::box* line() const { return m_box; }
  /// From the font's ascent to its descent, relative to the content box of the block that it flows in.
  [[nodiscard]] html::Rect glyph_box() const;

  bool is_white_space() const override { return kind_ == Kind::CollapsibleSpace; }
  bool is_space() const override { return is_white_space() || kind_ == Kind::PreservedSpace; }
  bool is_break() const override { return kind_ == Kind::LineBreak; }
  litehtml::style_display get_display() const override { return litehtml::display_inline_text; }
  int line_height() const override;
  litehtml::uint_ptr get_font(litehtml::font_metrics* metrics) override;
  void get_content_size(litehtml::size& size, int max_width) override;

  html::Rect rect;  ///< The glyph box in the document. Set by place_boxes().

 private:
  const Box& owner_;
  Kind kind_;
  int width_ = -1;  ///< Until it is measured.
  std::string text_;
};

/// What the containing block gives a box to be laid out in.
struct Constraints {
  int available_width = 0;
  int containing_width = 0;
  std::optional<int> containing_height;
  /// Whether an `auto` width fills what is available, even in a box that would shrink to fit.
  bool stretches = false;
  /// What the margin box fills if the height is `auto`.
  std::optional<int> stretch_height;

  bool operator==(const Constraints&) const = default;
};

class Box final : public litehtml::html_tag {
 public:
  /// `node` is the element, or for a generated or anonymous box the element that it belongs to.
  Box(const BoxEnvironment& environment, ComputedStyle&& style, html::NodeIndex node);

  [[nodiscard]] const ComputedStyle& style() const { return style_; }
  [[nodiscard]] html::NodeIndex node() const { return node_; }
  [[nodiscard]] const litehtml::elements_vector& child_list() const { return m_children; }
  [[nodiscard]] Font& font() const;
  /// The font's metrics with half of the leading added above and half below.
  [[nodiscard]] litehtml::font_metrics line_metrics() const;

  [[nodiscard]] bool is_inline() const { return m_display == litehtml::display_inline; }
  [[nodiscard]] bool is_table() const;
  [[nodiscard]] bool is_row_or_row_group() const;
  [[nodiscard]] bool is_in_flow() const { return style_.floats == Alignment::None && !style_.is_out_of_flow(); }

  /// Lays out the box and its contents, apart from absolutely positioned descendants.
  /// Gives the width of the margin box if it were shrunk to fit.
  /// Under the same constraints as before, and away from floats, the contents stay as they are.
  int lay_out(html::Point at, const Constraints& constraints);
  /// Call once the box has its final size, before reading the places of its contents.
  void settle();
  /// For a box that is kept from an earlier snapshot, in which its nodes came `shift` earlier.
  void renumber(std::int64_t shift);

  [[nodiscard]] const Sides<int>& margin() const { return margin_; }
  [[nodiscard]] const Sides<int>& border() const { return border_; }
  [[nodiscard]] const Sides<int>& padding() const { return padding_; }
  /// Relative to the content box of the block that it flows in.
  [[nodiscard]] html::Rect local_border_box() const;
  /// Of the first fragment, in the document.
  [[nodiscard]] html::Rect padding_box() const { return shrink(fragments.front(), border_); }
  [[nodiscard]] html::Rect content_box() const { return shrink(padding_box(), padding_); }
  /// Where an absolutely positioned box would have been in the flow.
  [[nodiscard]] html::Point static_position() const { return static_position_; }
  [[nodiscard]] const litehtml::box* line() const { return m_box; }

  void init() override;
  void apply_vertical_align() override;
  int render(int x, int y, int max_width, bool second_pass) override;
  int place_element(const element::ptr& child, int max_width) override;
  bool get_predefined_height(int& height) const override;
  int get_base_line() override;
  int line_height() const override { return line_metrics().height; }
  litehtml::uint_ptr get_font(litehtml::font_metrics* metrics) override;
  bool is_replaced() const override { return image != nullptr; }

  Image* image = nullptr;
  bool is_anonymous = false;
  bool centers_content = false;  ///< Vertically, as a button does.
  bool shrinks_to_fit = false;   ///< Even as a block, as a button does.

  /// What went into a box besides its nodes and their styles.
  struct Circumstances {
    bool is_first_item = false;    ///< Of a flex or grid container.
    bool leads_list_item = false;  ///< So it may be given that item's marker.
    int list_number = 0;

    bool operator==(const Circumstances&) const = default;
  } circumstances;

  // Set by place_boxes().
  std::vector<html::Rect> fragments;  ///< Border boxes in the document.
  bool is_fixed = false;

  // Set by measure_overflow() and scroll_box().
  Box* container = nullptr;  ///< The next box in the chain of containing blocks, inline boxes included.
  bool clips = false;
  html::Size scroll_size;
  html::Point scroll;

 private:
  struct SizeLimits;

  /// What a layout gives the box's surroundings.
  struct Outcome {
    Constraints constraints;
    litehtml::position position;  ///< From the point that it was laid out at.
    litehtml::margins margins;
    litehtml::margins padding;
    litehtml::margins borders;
    int preferred_width;
  };

  [[nodiscard]] bool is_cell() const { return m_display == litehtml::display_table_cell; }
  [[nodiscard]] bool is_clear_of_floats() const;
  int lay_out_afresh(html::Point at, const Constraints& constraints);
  [[nodiscard]] bool establishes_formatting_context() const;
  [[nodiscard]] const Box& containing_block() const;
  [[nodiscard]] SizeLimits resolve_limits(Length size, Length min, Length max, std::optional<int> base,
                                          int edges) const;
  void resolve_edges(int containing_width);
  void size_image(SizeLimits& width, SizeLimits& height) const;
  int flow_contents(html::Point at, int available_width);
  void collapse_margins_through(Box& empty_child);

  FontLibrary& fonts_;
  const html::LimitCheck& check_limits_;
  mutable Font* font_ = nullptr;
  mutable std::optional<litehtml::font_metrics> line_metrics_;
  ComputedStyle style_;
  html::NodeIndex node_;
  Sides<int> margin_{};
  Sides<int> border_{};
  Sides<int> padding_{};
  int first_child_margin_ = 0;
  int line_width_ = 0;
  int passes_ = 0;
  std::optional<int> definite_height_;
  html::Point static_position_;
  bool is_initialized_ = false;
  /// The latest. A table tries its cells at several widths, so a cell keeps several.
  std::vector<Outcome> outcomes_;
  Constraints asked_;   ///< Last.
  Constraints flowed_;  ///< Those that the contents are in place for.
  int cell_alignment_ = 0;
};

/// Every node of the tree is either a Box or a Word. Each cast gives null for the other.
inline Box* as_box(const litehtml::element::ptr& node) {
  return node->get_display() == litehtml::display_inline_text ? nullptr : static_cast<Box*>(node.get());
}
inline Word* as_word(const litehtml::element::ptr& node) {
  return as_box(node) ? nullptr : static_cast<Word*>(node.get());
}

}  // namespace taskwheel::render
