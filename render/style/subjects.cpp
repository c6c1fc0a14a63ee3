#include "render/style/subjects.h"

#include <algorithm>

#include "render/node_matching.h"
#include "render/style/cascade.h"

namespace taskwheel::render {
namespace {

bool is_form_control(const html::Snapshot::Node& node) {
  constexpr std::array<std::string_view, 6> kTags{"button", "input", "select", "textarea", "option", "fieldset"};
  return std::ranges::count(kTags, node.tag) > 0;
}

void set_pseudo_classes(const html::Snapshot::Node& node, litehtml::html_tag& subject) {
  const auto set_on_ancestors = [&](const char* name) {
    for (auto element = subject.shared_from_this(); element; element = element->parent()) {
      element->set_pseudo_class(name, true);
    }
  };
  if (node.hovered) set_on_ancestors("hover");
  if (node.active) set_on_ancestors("active");
  if (node.focused) set_on_ancestors("focus-within");
  if (node.focused) subject.set_pseudo_class("focus", true);
  if (node.is_open) subject.set_pseudo_class("open", true);
  if (node.checked) subject.set_pseudo_class("checked", true);
  if (node.tag == "a" && find_attribute(node, "href")) subject.set_pseudo_class("link", true);
  if (is_form_control(node)) subject.set_pseudo_class(find_attribute(node, "disabled") ? "disabled" : "enabled", true);
  if ((node.tag == "input" || node.tag == "textarea") && node.text.empty() && find_attribute(node, "placeholder")) {
    subject.set_pseudo_class("placeholder-shown", true);
  }
}

}  // namespace

void Subject::set_attributes(const html::Snapshot::Node& node) {
  m_attrs.clear();
  m_class_values.clear();
  for (auto [name, value] : node.attributes) {
    // litehtml splits classes at spaces only.
    if (name == "class")
      std::ranges::replace_if(
          value, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    set_attr(name.c_str(), value.c_str());
  }
}

void Subject::detach() {
  m_parent.reset();
  m_children.clear();
  m_pseudo_classes.clear();
  failed_.clear();
}

litehtml::element::ptr Subject::search(const element* child, const litehtml::css_selector& selector, const auto& find) {
  if (!selector.m_left || !selector.m_left->m_left) return find();
  if (failed_.contains({child, &selector})) return nullptr;
  element::ptr found = find();
  if (!found) failed_.emplace(child, &selector);
  return found;
}

litehtml::element::ptr Subject::find_ancestor(const litehtml::css_selector& selector, bool apply_pseudo,
                                              bool* is_pseudo) {
  return search(nullptr, selector, [&] { return html_tag::find_ancestor(selector, apply_pseudo, is_pseudo); });
}

litehtml::element::ptr Subject::find_sibling(const element::ptr& child, const litehtml::css_selector& selector,
                                             bool apply_pseudo, bool* is_pseudo) {
  return search(child.get(), selector,
                [&] { return html_tag::find_sibling(child, selector, apply_pseudo, is_pseudo); });
}

Subjects make_subjects(const html::Snapshot& snapshot, const html::Snapshot& before, Subjects old,
                       const html::LimitCheck& check_limits) {
  const std::vector matches = match_nodes(before, snapshot);
  Subjects subjects(snapshot.nodes.size());
  std::vector<int> depths(snapshot.nodes.size());
  std::vector<bool> has_children(snapshot.nodes.size());
  for (std::size_t i = 1; i < snapshot.nodes.size(); ++i) has_children[snapshot.nodes[i].parent] = true;

  for (std::size_t i = 0; i < snapshot.nodes.size(); ++i) {
    const html::Snapshot::Node& node = snapshot.nodes[i];
    check_limits();
    depths[i] = depths[node.parent] + 1;
    if (node.tag.empty() || depths[i] > kMaxElementDepth) continue;

    const html::NodeIndex was = matches[i];
    const bool is_kept = was != kNoNode && old[was] && before.nodes[was].tag == node.tag;
    const auto& subject = subjects[i] = is_kept ? std::move(old[was]) : std::make_shared<Subject>(node.tag);
    if (!is_kept || before.nodes[was].attributes != node.attributes) subject->set_attributes(node);
    subject->detach();
    i == 0 ? subject->set_pseudo_class("root", true) : subjects[node.parent]->appendChild(subject);
    if (!has_children[i]) subject->set_pseudo_class("empty", true);
    set_pseudo_classes(node, *subject);
  }
  return subjects;
}

}  // namespace taskwheel::render
