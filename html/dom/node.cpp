// Reading the tree. Changing it is in node_mutation.cpp.
#include "html/dom/node.h"

#include <algorithm>

#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/dom/mutation_observer.h"

namespace taskwheel::html {
namespace {

Element* first_element_from(Node* node, Node* (Node::*step)() const) {
  while (node && !node->is_element()) node = (node->*step)();
  return static_cast<Element*>(node);
}

std::vector<const Node*> path_from_root(const Node& node) {
  std::vector<const Node*> path;
  for (const Node* each = &node; each; each = each->parent()) path.push_back(each);
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace

Node::RareData::RareData() = default;
Node::RareData::~RareData() = default;

bool Node::spans_page() const {
  return this == &document() || this == document().document_element() || this == document().body();
}

Node::Node(Type type, Document* document)
    : type_(type),
      is_connected_(type == Type::Document),
      serial_(document ? document->next_node_serial() : 0),
      document_(document),
      document_owner_(document) {}

Node::~Node() = default;

Node::RareData& Node::rare_data() {
  if (!rare_data_) rare_data_ = std::make_unique<RareData>();
  return *rare_data_;
}

void Node::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  tracer(document_owner_, parent_, first_child_, next_sibling_);
  if (const RareData* rare = rare_data_.get()) {
    tracer(rare->observers, rare->child_nodes, rare->children, rare->attributes, rare->class_list, rare->dataset,
           rare->style, rare->controls);
  }
}

Element* Node::parent_element() const { return as_element(parent()); }
Element* Node::first_element_child() const { return first_element_from(first_child(), &Node::next_sibling); }
Element* Node::last_element_child() const { return first_element_from(last_child(), &Node::previous_sibling); }
Element* Node::next_element_sibling() const { return first_element_from(next_sibling(), &Node::next_sibling); }
Element* Node::previous_element_sibling() const {
  return first_element_from(previous_sibling(), &Node::previous_sibling);
}

Node* Node::following_skipping_children(const Node* root) const {
  for (const Node* node = this; node && node != root; node = node->parent()) {
    if (node->next_sibling_) return node->next_sibling();
  }
  return nullptr;
}

Node* Node::preceding(const Node* root) const {
  if (this == root) return nullptr;
  return previous_sibling_ ? &previous_sibling_->last_inclusive_descendant() : parent();
}

Node& Node::last_inclusive_descendant() {
  Node* node = this;
  while (node->last_child_) node = node->last_child_;
  return *node;
}

Node& Node::root() {
  Node* node = is_connected_ ? document_ : this;
  while (node->parent_) node = node->parent();
  return *node;
}

bool Node::contains(const Node* other) const {
  if (!first_child_) return other == this;
  while (other && other != this) other = other->parent();
  return other;
}

// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
unsigned Node::compare_document_position(const Node& other) const {
  if (&other == this) return 0;
  const auto ours = path_from_root(*this);
  const auto theirs = path_from_root(other);
  if (ours[0] != theirs[0]) {
    return kDisconnected | kOurChoice | (theirs[0]->serial_ < ours[0]->serial_ ? kPreceding : kFollowing);
  }
  const auto [our_branch, their_branch] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
  if (our_branch == ours.end()) return kContainedBy | kFollowing;
  if (their_branch == theirs.end()) return kContains | kPreceding;
  // Search both ways at once, so that near siblings compare quickly.
  for (const Node *after = *our_branch, *before = after;;
       after = after->next_sibling(), before = before->previous_sibling()) {
    if (after == *their_branch || !before) return kFollowing;
    if (before == *their_branch || !after) return kPreceding;
  }
}

std::optional<std::string> Node::text_content() const {
  if (!is_element() && type_ != Type::DocumentFragment) return node_value();
  std::string text;
  for (const Node* node = first_child(); node; node = node->following(this)) {
    if (node->is_text()) text += static_cast<const Text*>(node)->data();
  }
  return text;
}

void Node::set_text_content(const std::string& text) {
  if (!is_element() && type_ != Type::DocumentFragment) return set_node_value(text);
  replace_all(text.empty() ? nullptr : document_->create_text_node(text).get());
}

std::string Node::child_text_content() const {
  std::string text;
  for (const Node* child = first_child(); child; child = child->next_sibling()) {
    if (child->is_text()) text += static_cast<const Text*>(child)->data();
  }
  return text;
}

// https://dom.spec.whatwg.org/#concept-node-clone
js::Ref<Node> Node::clone(Document& into, bool with_descendants) const {
  js::Ref<Node> copy = clone_single(into);
  // Each entry is a child still to copy, with its later siblings, and the copy of its parent.
  std::vector<std::pair<const Node*, Node*>> pending;
  const auto add_children = [&pending](const Node& original, Node& parent) {
    pending.emplace_back(original.first_child(), &parent);
    if (const Node* contents = original.template_contents())
      pending.emplace_back(contents->first_child(), parent.template_contents());
  };
  if (with_descendants) add_children(*this, *copy);
  while (!pending.empty()) {
    const auto [original, parent] = pending.back();
    pending.pop_back();
    if (!original) continue;
    const js::Ref<Node> child = original->clone_single(parent->document());
    parent->insert(*child, nullptr);
    pending.emplace_back(original->next_sibling(), parent);
    add_children(*original, *child);
  }
  return copy;
}

// https://dom.spec.whatwg.org/#concept-node-equals
bool Node::equals(const Node* other) const {
  if (!other) return false;
  for (const Node *ours = this, *theirs = other; ours;
       ours = ours->following(this), theirs = theirs->following(other)) {
    if (ours->type_ != theirs->type_ || ours->child_count_ != theirs->child_count_ || !ours->equals_single(*theirs))
      return false;
  }
  return true;
}

}  // namespace taskwheel::html
