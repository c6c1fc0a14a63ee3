// Finds what a snapshot has in common with an earlier one, so that the work done for that can be kept.
#pragma once

#include <limits>

#include "html/rendering/renderer.h"

namespace taskwheel::render {

inline constexpr html::NodeIndex kNoNode = std::numeric_limits<html::NodeIndex>::max();

/// For each node of `now`, the node of `before` that it probably was, or kNoNode. None is given twice.
std::vector<html::NodeIndex> match_nodes(const html::Snapshot& before, const html::Snapshot& now);

}  // namespace taskwheel::render
