#include "render/layout/box.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace taskwheel::render {
namespace {

litehtml::style_display to_litehtml(Display display) {
  switch (display) {
    case Display::None: return litehtml::display_none;
    case Display::Inline: return litehtml::display_inline;
    case Display::Block:
    case Display::ListItem:
    case Display::Flex:
    case Display::Grid: return litehtml::display_block;
    case Display::InlineBlock:
    case Display::InlineFlex: return litehtml::display_inline_block;
    case Display::Table: return litehtml::display_table;
    case Display::InlineTable: return litehtml::display_inline_table;
    case Display::TableCaption: return litehtml::display_table_caption;
    case Display::TableRowGroup: return litehtml::display_table_row_group;
    case Display::TableRow: return litehtml::display_table_row;
    case Display::TableCell: return litehtml::display_table_cell;
  }
  return litehtml::display_inline;
}

litehtml::vertical_align to_litehtml(VerticalAlign align) {
  switch (align) {
    case VerticalAlign::Baseline: return litehtml::va_baseline;
    case VerticalAlign::Top: return litehtml::va_top;
    case VerticalAlign::TextTop: return litehtml::va_text_top;
    case VerticalAlign::Middle: return litehtml::va_middle;
    case VerticalAlign::Bottom: return litehtml::va_bottom;
    case VerticalAlign::TextBottom: return litehtml::va_text_bottom;
  }
  return litehtml::va_baseline;
}

litehtml::white_space to_litehtml(WhiteSpace white_space) {
  switch (white_space) {
    case WhiteSpace::Normal:
    case WhiteSpace::PreLine: return litehtml::white_space_normal;
    case WhiteSpace::Nowrap: return litehtml::white_space_nowrap;
    case WhiteSpace::Pre: return litehtml::white_space_pre;
    case WhiteSpace::PreWrap: return litehtml::white_space_pre_wrap;
  }
  return litehtml::white_space_normal;
}

/// Nothing means `auto`.
litehtml::css_length to_litehtml(std::optional<int> pixels) {
  litehtml::css_length length;
  length.predef(0);
  if (pixels) length.set_value(*pixels, litehtml::css_units_px);
  return length;
}

litehtml::css_length to_litehtml(const Length& length) {
  auto result = to_litehtml(length.is_auto ? std::nullopt : std::optional(length.resolve()));
  if (length.percent != 0) result.set_value(length.percent, litehtml::css_units_percentage);
  return result;
}

template <typename T>
T by_alignment(Alignment alignment, T left, T right, T other, T none) {
  if (alignment == Alignment::None) return none;
  return alignment == Alignment::Left ? left : alignment == Alignment::Right ? right : other;
}

}  // namespace

Word::Word(const Box& owner, Kind kind, std::string text)
    : element(nullptr), owner_(owner), kind_(kind), text_(std::move(text)) {}

html::Rect Word::glyph_box() const {
  Font& font = owner_.font();
  const auto [ascent, descent] = font.metrics();
  html::Rect box{m_pos.x, m_pos.y + owner_.line_metrics().ascent - ascent, m_pos.width, ascent + descent};
  if (kind_ == Kind::OutsideMarker) {
    box.width = font.measure(text_);
    box.x -= box.width;
  }
  return box;
}

int Word::line_height() const { return owner_.line_height(); }

litehtml::uint_ptr Word::get_font(litehtml::font_metrics* metrics) {
  *metrics = owner_.line_metrics();
  return 0;
}

void Word::get_content_size(litehtml::size& size, int /*max_width*/) {
  if (width_ < 0) width_ = kind_ == Kind::OutsideMarker ? 0 : owner_.font().measure(text_);
  size.width = width_;
  size.height = line_height();
}

/// Along one axis, for the content box.
struct Box::SizeLimits {
  std::optional<int> size;
  int min = 0;
  int max = std::numeric_limits<int>::max();

  [[nodiscard]] int clamp(int value) const { return std::max(min, std::min(value, max)); }
};

Box::Box(const BoxEnvironment& environment, ComputedStyle&& style, html::NodeIndex node)
    : html_tag(environment.document),
      fonts_(environment.fonts),
      check_limits_(environment.check_limits),
      style_(std::move(style)),
      node_(node) {
  using namespace litehtml;
  m_display = to_litehtml(style_.display);
  // Relative offsets and the places of absolute boxes are left to place_boxes().
  m_el_position = style_.is_out_of_flow() ? element_position_absolute : element_position_static;
  m_float = by_alignment(style_.floats, float_left, float_right, float_none, float_none);
  m_clear = by_alignment(style_.clear, clear_left, clear_right, clear_both, clear_none);
  m_text_align = by_alignment(style_.text_align, text_align_left, text_align_right, text_align_center, text_align_left);
  m_vertical_align = to_litehtml(style_.vertical_align);
  m_white_space = to_litehtml(style_.white_space);
  m_overflow = style_.clips_overflow() ? overflow_hidden : overflow_visible;
  m_css_text_indent = to_litehtml(style_.text_indent);
  m_css_width = to_litehtml(style_.width);
  m_css_height = to_litehtml(style_.height);
  m_border_collapse = style_.border_collapse ? border_collapse_collapse : border_collapse_separate;
  if (!style_.border_collapse) {
    m_border_spacing_x = style_.border_spacing.x.resolve();
    m_border_spacing_y = style_.border_spacing.y.resolve();
  }
  resolve_edges(0);
}

Font& Box::font() const {
  if (!font_) font_ = &fonts_.font_for(style_);
  return *font_;
}

litehtml::font_metrics Box::line_metrics() const {
  if (line_metrics_) return *line_metrics_;
  const auto [ascent, descent] = font().metrics();
  const auto [value, is_factor] = style_.line_height;
  litehtml::font_metrics& metrics = line_metrics_.emplace();
  metrics.height = value == 0 ? ascent + descent : std::lround(is_factor ? value * style_.font_size : value);
  metrics.ascent = ascent + (metrics.height - ascent - descent) / 2;
  metrics.descent = metrics.height - metrics.ascent;
  metrics.x_height = std::lround(style_.font_size * 0.55F);
  return metrics;
}

litehtml::uint_ptr Box::get_font(litehtml::font_metrics* metrics) {
  *metrics = line_metrics();
  return 0;
}

bool Box::is_table() const { return style_.display == Display::Table || style_.display == Display::InlineTable; }

bool Box::is_row_or_row_group() const {
  return style_.display == Display::TableRow || style_.display == Display::TableRowGroup;
}

bool Box::establishes_formatting_context() const {
  return is_floats_holder() || is_table() || style_.display == Display::Flex || style_.display == Display::Grid;
}

html::Rect Box::local_border_box() const {
  litehtml::position box = m_pos;
  box += m_padding;
  box += m_borders;
  return {box.x, box.y, box.width, box.height};
}

/// Runs once the tree is whole.
void Box::init() {
  if (std::exchange(is_initialized_, true)) return;
  html_tag::init();
  if (is_inline()) return;
  // litehtml counts a trailing space when it shrinks a box to fit.
  while (!m_children.empty() && m_children.back()->is_white_space()) m_children.pop_back();

  // litehtml moves a box before it knows the margins of the box's descendants, and so counts those twice.
  if (establishes_formatting_context() || border_[kTop] != 0 || padding_[kTop] != 0) return;
  for (const auto& child : m_children) {
    const Box* box = as_box(child);
    if (box ? !box->is_in_flow() : child->is_white_space()) continue;
    if (box && !box->is_inline_box()) first_child_margin_ = box->margin_[kTop];
    break;
  }
  resolve_edges(0);
}

void Box::resolve_edges(int containing_width) {
  for (const Side side : kSides) {
    margin_[side] = style_.margin[side].resolve(containing_width);
    border_[side] = style_.border[side].used_width();
    padding_[side] = std::max(style_.padding[side].resolve(containing_width), 0);
  }
  if (first_child_margin_ > 0)
    margin_[kTop] = std::max(margin_[kTop], first_child_margin_ + std::min(margin_[kTop], 0));

  const auto assign = [](auto& target, const auto& value_of) {
    target.top = value_of(kTop);
    target.right = value_of(kRight);
    target.bottom = value_of(kBottom);
    target.left = value_of(kLeft);
  };
  assign(m_css_margins, [&](Side side) {
    const bool centers = style_.margin[side].is_auto && (side == kLeft || side == kRight);
    return centers ? to_litehtml(kAuto) : to_litehtml(margin_[side]);
  });
  assign(m_css_padding, [&](Side side) { return to_litehtml(padding_[side]); });
  assign(m_borders, [&](Side side) { return border_[side]; });
  m_css_borders.left.width = to_litehtml(border_[kLeft]);
  m_css_borders.right.width = to_litehtml(border_[kRight]);
  calc_outlines(containing_width);
}

Box::SizeLimits Box::resolve_limits(Length size, Length min, Length max, std::optional<int> base, int edges) const {
  const auto content_size = [&](const Length& length) {
    return std::max(length.resolve(base.value_or(0)) - (style_.border_box_sizing ? edges : 0), 0);
  };
  SizeLimits limits;
  if (min.is_definite(base)) limits.min = content_size(min);
  if (max.is_definite(base)) limits.max = content_size(max);
  if (size.is_definite(base)) limits.size = limits.clamp(content_size(size));
  return limits;
}

/// An `auto` side keeps the image's proportions.
void Box::size_image(SizeLimits& width, SizeLimits& height) const {
  const html::Size natural = image->size();
  const auto scale = [](int side, int numerator, int denominator) {
    return Length{static_cast<float>(side) * numerator / denominator}.resolve();
  };
  const int tallest = height.size.value_or(height.clamp(natural.height));
  const int used_width = width.size.value_or(width.clamp(scale(tallest, natural.width, natural.height)));
  width.size = used_width;
  height.size = height.size.value_or(height.clamp(scale(used_width, natural.height, natural.width)));
}

const Box& Box::containing_block() const {
  const Box* block = as_box(parent());
  while (block->is_inline()) block = as_box(block->parent());
  return *block;
}

int Box::render(int x, int y, int max_width, bool second_pass) {
  // The second pass is litehtml shrinking the box to fit, from within lay_out().
  if (second_pass) return html_tag::render(x, y, max_width, true);
  if (style_.is_out_of_flow()) {
    static_position_ = {x, y};
    return 0;
  }
  const Box& block = containing_block();
  return lay_out({x, y}, {max_width, block.line_width_, block.definite_height_});
}

int Box::place_element(const element::ptr& child, int max_width) {
  check_limits_();
  line_width_ = max_width;
  if (child->get_float() != litehtml::float_none && !m_boxes.empty() &&
      m_boxes.back()->get_type() == litehtml::box_block) {
    // litehtml flows the last line again around a new float, and would do the same to a finished block.
    litehtml::font_metrics no_font;
    m_boxes.push_back(std::make_unique<litehtml::line_box>(finish_last_box(), 0, max_width, 0, no_font, m_text_align));
  }
  const int preferred_width = html_tag::place_element(child, max_width);
  Box* box = as_box(child);
  if (box && box->m_display == litehtml::display_block && box->is_in_flow() && box->local_border_box().height == 0) {
    collapse_margins_through(*box);
  }
  return preferred_width;
}

/// Merges the margins above an empty block into the one below it, where the next block will meet them.
void Box::collapse_margins_through(Box& empty_child) {
  litehtml::margins& margins = empty_child.m_margins;
  if (m_boxes.size() < 2 || margins.top < 0 || margins.bottom < 0 || empty_child.establishes_formatting_context())
    return;
  const int above = std::max(m_boxes[m_boxes.size() - 2]->bottom_margin(), margins.top);
  margins.top -= above;
  margins.bottom = std::max(margins.bottom, above);
}

void Box::renumber(std::int64_t shift) {
  node_ += shift;
  for (const auto& child : m_children) {
    if (Box* box = as_box(child)) box->renumber(shift);
  }
}

/// Whether no float, so far, can reach into the box or out of it.
bool Box::is_clear_of_floats() const {
  const Box* holder = this;
  while (!holder->is_floats_holder()) holder = as_box(holder->parent());
  return holder == this || (holder->m_floats_left.empty() && holder->m_floats_right.empty());
}

int Box::lay_out(html::Point at, const Constraints& constraints) {
  check_limits_();
  asked_ = constraints;
  const bool was_clear = is_clear_of_floats();
  if (const auto known = std::ranges::find(outcomes_, constraints, &Outcome::constraints);
      was_clear && known != outcomes_.end()) {
    m_pos = known->position;
    m_pos.move_to(m_pos.x + at.x, m_pos.y + at.y);
    std::tie(m_margins, m_padding, m_borders) = std::tie(known->margins, known->padding, known->borders);
    return known->preferred_width;
  }

  constexpr std::size_t kMostOutcomesOfCell = 6;
  if (!is_cell() || outcomes_.size() == kMostOutcomesOfCell) outcomes_.clear();
  const int preferred_width = lay_out_afresh(at, constraints);
  if (was_clear && is_clear_of_floats()) {
    const litehtml::position position(m_pos.x - at.x, m_pos.y - at.y, m_pos.width, m_pos.height);
    outcomes_.push_back({constraints, position, m_margins, m_padding, m_borders, preferred_width});
  }
  return preferred_width;
}

/// A cell's contents may not be in place yet, so it waits for settle().
void Box::apply_vertical_align() {
  if (!is_cell()) html_tag::apply_vertical_align();
}

void Box::settle() {
  passes_ = 0;
  if (!is_cell()) return;
  if (flowed_ != asked_) {
    const litehtml::position given = m_pos;
    lay_out_afresh({}, asked_);
    m_pos = given;
  }
  if (m_boxes.empty()) return;
  for (const auto& box : m_boxes) box->y_shift(-cell_alignment_);
  const int top = m_boxes.front()->top();
  html_tag::apply_vertical_align();
  cell_alignment_ = m_boxes.front()->top() - top;
}

int Box::lay_out_afresh(html::Point at, const Constraints& constraints) {
  flowed_ = constraints;
  cell_alignment_ = 0;
  // litehtml lays out cells and shrinking boxes at several widths, so nesting them can multiply the work.
  constexpr int kMostPasses = 600'000;
  if (++passes_ > kMostPasses)
    throw std::runtime_error("cannot lay out the page: tables or shrinking boxes are nested too deeply");
  resolve_edges(constraints.containing_width);
  const int edges_x = m_padding.width() + m_borders.width();
  const int edges_y = m_padding.height() + m_borders.height();
  auto width = resolve_limits(style_.width, style_.min_width, style_.max_width, constraints.containing_width, edges_x);
  auto height =
      resolve_limits(style_.height, style_.min_height, style_.max_height, constraints.containing_height, edges_y);
  if (image) size_image(width, height);
  if (!width.size && constraints.stretches)
    width.size = width.clamp(constraints.available_width - content_margins_width());
  if (!height.size && constraints.stretch_height) {
    height.size = height.clamp(*constraints.stretch_height - content_margins_height());
  }
  // Tables and cells grow with their contents, whatever their height says.
  const bool is_tabular = is_table() || style_.display == Display::TableCell;
  if (is_tabular && height.size) height = {.min = *height.size};
  if (is_table() && width.size) *width.size += edges_x;

  definite_height_ = height.size;
  m_css_width = to_litehtml(width.size);
  m_css_min_width = to_litehtml(width.min);
  m_css_max_width = style_.max_width.is_auto || width.size ? to_litehtml(kAuto) : to_litehtml(width.max);
  m_css_min_height = to_litehtml(height.min);
  int preferred_width = flow_contents(at, constraints.available_width);
  if (shrinks_to_fit && !width.size && !is_inline_box()) {
    m_css_width = to_litehtml(preferred_width - margin_[kLeft] - margin_[kRight] - edges_x);
    preferred_width = flow_contents(at, constraints.available_width);
  }

  // litehtml reads this before the next layout, as does a new table of its cells.
  m_css_width = to_litehtml(style_.width);
  m_pos.width = std::max(m_pos.width, 0);
  m_pos.height = height.clamp(m_pos.height);
  if (centers_content && !is_tabular) {
    m_vertical_align = litehtml::va_middle;
    apply_vertical_align();
    m_vertical_align = to_litehtml(style_.vertical_align);
  }
  if (m_display == litehtml::display_block) {
    // litehtml collapses a bottom margin with the next box's only if it sees no padding or border above it.
    m_pos.height += std::exchange(m_padding.bottom, 0) + std::exchange(m_borders.bottom, 0);
  }
  return preferred_width;
}

/// litehtml lets margins collapse through every edge that has no border or padding. Where CSS
/// forbids that, the edge gets a border for the length of the call.
int Box::flow_contents(html::Point at, int available_width) {
  const bool seals_top = establishes_formatting_context() && !is_table();
  const bool seals_bottom = seals_top || definite_height_.has_value();
  m_borders.top += seals_top;
  m_borders.bottom += seals_bottom;
  const int preferred_width = html_tag::render(at.x, at.y - seals_top, available_width, false);
  m_borders.top -= seals_top;
  m_borders.bottom -= seals_bottom;
  return preferred_width;
}

bool Box::get_predefined_height(int& height) const {
  height = definite_height_.value_or(m_pos.height);
  return definite_height_.has_value();
}

/// Measured up from the bottom of the margin box.
int Box::get_base_line() {
  if (m_boxes.empty()) return 0;
  return m_boxes.back()->baseline() + m_pos.height - m_boxes.back()->bottom() + content_margins_bottom();
}

}  // namespace taskwheel::render
