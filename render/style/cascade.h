// Decides which declarations apply to each element of a snapshot. litehtml matches the selectors.
#pragma once

#include <memory>
#include <vector>

#include "render/style/computed_values.h"

namespace litehtml {
class html_tag;
}

namespace taskwheel::render {

struct ElementStyle {
  ComputedStyle element;
  std::unique_ptr<ComputedStyle> before;
  std::unique_ptr<ComputedStyle> after;
};

/// By node index. Null for text, and for an element that is not displayed.
using DocumentStyle = std::vector<std::unique_ptr<ElementStyle>>;

/// Elements nested deeper than this are not displayed, because layout recurses.
inline constexpr int kMaxElementDepth = 256;

/// Keeps the parsed style sheets for as long as they and the viewport stay the same.
class Cascade {
 public:
  explicit Cascade(html::ResourceReader read_resource);
  ~Cascade();

  /// `snapshot` must last until the next call.
  void set_document(const html::Snapshot& snapshot);
  DocumentStyle compute();
  /// Styles only the element and its ancestors, displayed or not. `pseudo` is "before", "after" or empty.
  const ComputedValues& computed_values(html::NodeIndex element, std::string_view pseudo = {});

 private:
  class RuleSet;

  html::ResourceReader read_resource_;
  std::unique_ptr<RuleSet> rules_;
  const html::Snapshot* snapshot_ = nullptr;
  std::vector<std::shared_ptr<litehtml::html_tag>> subjects_;
  std::map<std::pair<html::NodeIndex, std::string>, ComputedValues> values_;
};

/// Null if the node has no such attribute.
const std::string* find_attribute(const html::Snapshot::Node& node, std::string_view name);

}  // namespace taskwheel::render
