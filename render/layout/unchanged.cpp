#include "render/layout/unchanged.h"

namespace taskwheel::render {
namespace {

/// The other states matter only to selectors.
bool has_same_contents(const html::Snapshot::Node& a, const html::Snapshot::Node& b) {
  return a.tag == b.tag && a.text == b.text && a.attributes == b.attributes && a.checked == b.checked &&
         a.is_open == b.is_open;
}

}  // namespace

std::vector<html::NodeIndex> subtree_sizes(const html::Snapshot& snapshot) {
  std::vector<html::NodeIndex> sizes(snapshot.nodes.size(), 1);
  for (std::size_t i = sizes.size(); i-- > 1;) sizes[snapshot.nodes[i].parent] += sizes[i];
  return sizes;
}

std::vector<html::NodeIndex> find_unchanged_subtrees(const html::Snapshot& before, const DocumentStyle& styles_before,
                                                     const html::Snapshot& now, const DocumentStyle& styles_now) {
  const std::vector sizes_before = subtree_sizes(before);
  const std::vector sizes_now = subtree_sizes(now);
  std::vector matches = match_nodes(before, now);
  // Backwards, so that a node has heard from all its children.
  for (std::size_t i = matches.size(); i-- > 0;) {
    html::NodeIndex& was = matches[i];
    if (was != kNoNode && (styles_before[was] != styles_now[i] || sizes_before[was] != sizes_now[i] ||
                           !has_same_contents(before.nodes[was], now.nodes[i]))) {
      was = kNoNode;
    }
    const html::NodeIndex parent = now.nodes[i].parent;
    if (was == kNoNode || std::size_t{matches[parent]} + (i - parent) != was) matches[parent] = kNoNode;
  }
  return matches;
}

}  // namespace taskwheel::render
