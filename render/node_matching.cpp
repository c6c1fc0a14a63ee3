#include "render/node_matching.h"

#include <unordered_map>

namespace taskwheel::render {

std::vector<html::NodeIndex> match_nodes(const html::Snapshot& before, const html::Snapshot& now) {
  std::vector matches(now.nodes.size(), kNoNode);
  std::vector<bool> is_taken(before.nodes.size());
  std::unordered_map<std::uintptr_t, html::NodeIndex> by_key;
  const auto look_up = [&](std::uintptr_t key) {
    if (by_key.empty()) {
      by_key.reserve(before.nodes.size());
      for (html::NodeIndex i = 0; i < before.nodes.size(); ++i) by_key.emplace(before.nodes[i].key, i);
    }
    const auto found = by_key.find(key);
    return found == by_key.end() ? kNoNode : found->second;
  };

  // Most nodes follow the same node as before, and most others stand where one has been replaced.
  html::NodeIndex expected = 0;
  const auto is_at = [&](std::size_t old, std::size_t index) {
    return old < before.nodes.size() && index < now.nodes.size() && before.nodes[old].key == now.nodes[index].key;
  };
  for (std::size_t i = 0; i < now.nodes.size(); ++i) {
    const html::NodeIndex old = is_at(expected, i) || is_at(expected + 1, i + 1) ? expected : look_up(now.nodes[i].key);
    if (old == kNoNode || is_taken[old]) continue;
    is_taken[old] = true;
    matches[i] = old;
    expected = old + 1;
  }
  return matches;
}

}  // namespace taskwheel::render
