// What scripts and input ask about a box that has been placed.
#pragma once

#include "render/layout/box_tree.h"

namespace taskwheel::render {

html::BoxGeometry describe_geometry(const BoxTree& tree, const Box& box);

/// Whether layout can turn this computed value into another.
/// https://drafts.csswg.org/cssom/#resolved-values
bool depends_on_layout(std::string_view property, std::string_view computed_value);
/// In pixels. Nothing where the computed value stands.
std::optional<int> used_value(const Box& box, std::string_view property, html::Size viewport);

/// The caret before each code point of the box's own words, and after the last.
std::vector<html::Rect> find_caret_positions(const Box& field);

}  // namespace taskwheel::render
