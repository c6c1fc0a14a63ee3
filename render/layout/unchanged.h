// Which parts of a document would get the same boxes as they got before.
#pragma once

#include "render/node_matching.h"
#include "render/style/cascade.h"

namespace taskwheel::render {

/// For each node, how many its subtree has, itself included. They follow it in the snapshot.
std::vector<html::NodeIndex> subtree_sizes(const html::Snapshot& snapshot);

/// For each node of `now`, the node of `before` whose subtree has the same contents and styles, or kNoNode.
std::vector<html::NodeIndex> find_unchanged_subtrees(const html::Snapshot& before, const DocumentStyle& styles_before,
                                                     const html::Snapshot& now, const DocumentStyle& styles_now);

}  // namespace taskwheel::render
