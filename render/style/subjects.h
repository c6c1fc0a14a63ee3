// The elements of a snapshot, as litehtml's selectors need them.
#pragma once

#include <litehtml/html.h>

#include <set>

#include "html/rendering/renderer.h"

namespace taskwheel::render {

class Subject final : public litehtml::html_tag {
 public:
  explicit Subject(const std::string& tag) : html_tag(nullptr) { set_tagName(tag.c_str()); }

  [[nodiscard]] const std::vector<std::string>& classes() const { return m_class_values; }
  void set_attributes(const html::Snapshot::Node& node);
  /// Forgets its place in the tree and its pseudo-classes.
  void detach();

  // litehtml tries every way to fit a selector's parts to an element's ancestors or siblings, which for a long selector
  // takes for ever. These remember the searches that failed.
  element::ptr find_ancestor(const litehtml::css_selector& selector, bool apply_pseudo, bool* is_pseudo) override;
  element::ptr find_sibling(const element::ptr& child, const litehtml::css_selector& selector, bool apply_pseudo,
                            bool* is_pseudo) override;

 private:
  element::ptr search(const element* child, const litehtml::css_selector& selector, const auto& find);

  std::set<std::pair<const element*, const litehtml::css_selector*>> failed_;
};

/// By node index. Null for text, and for an element that is nested too deep.
using Subjects = std::vector<std::shared_ptr<Subject>>;

/// Takes what it can from `old`, the subjects of the snapshot `before`.
Subjects make_subjects(const html::Snapshot& snapshot, const html::Snapshot& before, Subjects old,
                       const html::LimitCheck& check_limits);

}  // namespace taskwheel::render
