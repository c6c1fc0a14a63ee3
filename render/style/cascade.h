// Decides which declarations apply to each element of a snapshot. litehtml matches the selectors.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "render/style/computed_values.h"

namespace taskwheel::render {

class Subject;

struct ElementStyle {
  ComputedStyle element;
  std::unique_ptr<ComputedStyle> before;
  std::unique_ptr<ComputedStyle> after;
};

/// By node index. Null for text, and for an element that is not displayed. Elements that match the same rules under
/// the same parent style share one style, and do so from one snapshot to the next.
using DocumentStyle = std::vector<std::shared_ptr<const ElementStyle>>;

/// Elements nested deeper than this are not displayed, because layout recurses.
inline constexpr int kMaxElementDepth = 256;

/// Keeps the parsed style sheets for as long as they and the viewport stay the same.
class Cascade {
 public:
  /// `check_limits` must outlive it.
  Cascade(html::ResourceReader read_resource, const html::LimitCheck& check_limits);
  ~Cascade();

  void set_document(std::shared_ptr<const html::Snapshot> snapshot);
  DocumentStyle compute();
  /// Styles only the element and its ancestors, displayed or not. `pseudo` is "before", "after" or empty.
  const ComputedValues& computed_values(html::NodeIndex element, std::string_view pseudo = {});

 private:
  class RuleSet;

  struct SharedStyle {
    std::shared_ptr<const ElementStyle> style;
    std::shared_ptr<const ElementStyle> parent;  ///< Keeps the address in the key from being used again.
    std::uint64_t last_use = 0;
  };

  html::ResourceReader read_resource_;
  const html::LimitCheck& check_limits_;
  std::unique_ptr<RuleSet> rules_;
  std::shared_ptr<const html::Snapshot> snapshot_ = std::make_shared<html::Snapshot>();
  std::vector<std::shared_ptr<Subject>> subjects_;
  std::unordered_map<std::string, SharedStyle> shared_styles_;
  std::uint64_t computations_ = 0;
  std::map<std::pair<html::NodeIndex, std::string>, ComputedValues> values_;
};

/// Null if the node has no such attribute.
const std::string* find_attribute(const html::Snapshot::Node& node, std::string_view name);

}  // namespace taskwheel::render
