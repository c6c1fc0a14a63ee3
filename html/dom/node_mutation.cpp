// https://dom.spec.whatwg.org/#mutation-algorithms
#include "engine/web/dom_exception.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/dom/mutation_observer.h"

namespace taskwheel::html {
namespace {

[[noreturn]] void throw_hierarchy_error(const Node& parent, std::string_view message) {
  web::throw_dom_exception(parent.realm(), "HierarchyRequestError", message);
}

void require_child(const Node& parent, const Node* child) {
  if (child && child->parent() != &parent) {
    web::throw_dom_exception(parent.realm(), "NotFoundError", "The node is not a child of this node.");
  }
}

Nodes children_of(const Node& parent) {
  Nodes children;
  children.reserve(parent.child_count());
  for (Node* child = parent.first_child(); child; child = child->next_sibling()) children.emplace_back(child);
  return children;
}

/// What inserting `node` really adds.
Nodes nodes_inserted_by(Node* node) {
  return !node ? Nodes() : node->type() == Node::Type::DocumentFragment ? children_of(*node) : Nodes{node};
}

/// Whether a document's children would be at most one doctype and then at most one element.
bool fits_in_document(const Node& document, const Node& node, const Node* child, const Node* replaced) {
  int doctypes = 0;
  int elements = 0;
  const auto accept = [&](const Node& next) {
    if (next.type() == Node::Type::DocumentType) return ++doctypes == 1 && elements == 0;
    return next.is_element() ? ++elements == 1 : !next.is_text();
  };
  for (const Node* each = document.first_child();; each = each->next_sibling()) {
    if (each == child) {
      for (const auto& added : nodes_inserted_by(const_cast<Node*>(&node))) {
        if (!accept(*added)) return false;
      }
    }
    if (!each) return true;
    if (each != replaced && !accept(*each)) return false;
  }
}

}  // namespace

void Node::ensure_pre_insertion_validity(const Node& node, const Node* child, const Node* replaced) const {
  if (!is_element() && type_ != Type::Document && type_ != Type::DocumentFragment) {
    throw_hierarchy_error(*this, "This type of node cannot have children.");
  }
  if (node.contains(this) || (node.template_contents() && node.template_contents()->contains(this))) {
    throw_hierarchy_error(*this, "The new child contains the parent.");
  }
  require_child(*this, child);
  if (node.type_ == Type::Attribute || node.type_ == Type::Document ||
      (type_ == Type::Document ? !fits_in_document(*this, node, child, replaced) : node.type_ == Type::DocumentType)) {
    throw_hierarchy_error(
        *this, "A '" + node.node_name() + "' node cannot be inserted at this place in a '" + node_name() + "' node.");
  }
}

Node& Node::insert_before(Node& node, Node* child) {
  ensure_pre_insertion_validity(node, child);
  insert(node, child == &node ? node.next_sibling() : child);
  return node;
}

// https://dom.spec.whatwg.org/#concept-node-replace
Node& Node::replace_child(Node& node, Node& child) {
  ensure_pre_insertion_validity(node, &child, &child);
  const js::Ref next(child.next_sibling() == &node ? node.next_sibling() : child.next_sibling());
  node.remove();
  const js::Ref previous(child.parent() ? child.previous_sibling() : next ? next->previous_sibling() : last_child());
  Nodes removed = child.parent() ? Nodes{child} : Nodes();
  child.remove(Observers::Suppress);
  Nodes added = nodes_inserted_by(&node);
  insert(node, next.get(), Observers::Suppress);
  queue_tree_mutation_record(*this, added, removed, previous.get(), next.get());
  return child;
}

Node& Node::remove_child(Node& child) {
  require_child(*this, &child);
  child.remove();
  return child;
}

// https://dom.spec.whatwg.org/#concept-node-replace-all
void Node::replace_all(Node* node) {
  const Nodes removed = children_of(*this);
  const Nodes added = nodes_inserted_by(node);
  for (const auto& child : removed) child->remove(Observers::Suppress);
  if (node) insert(*node, nullptr, Observers::Suppress);
  if (!added.empty() || !removed.empty()) queue_tree_mutation_record(*this, added, removed, nullptr, nullptr);
}

void Node::insert(Node& node, Node* child, Observers observers) {
  const bool is_fragment = node.type_ == Type::DocumentFragment;
  const js::Ref single(node);
  const Nodes several = is_fragment ? children_of(node) : Nodes();
  const auto nodes = is_fragment ? std::span(several) : std::span(&single, 1);
  if (nodes.empty()) return;

  for (const auto& each : nodes) each->remove(is_fragment ? Observers::Suppress : Observers::Notify);
  if (is_fragment) queue_tree_mutation_record(node, {}, nodes, nullptr, nullptr);
  Node* previous = child ? child->previous_sibling_ : last_child_;
  for (const auto& each : nodes) {
    each->adopt_into(*document_);
    link(*each, child);
    if (is_connected_) each->set_subtree_connected(true);
  }
  if (observers == Observers::Notify) queue_tree_mutation_record(*this, nodes, {}, previous, child);

  // Scripts run only now, and may change anything.
  Nodes waiting;
  for (const auto& root : nodes) {
    for (Node* each = root.get(); is_connected_ && each; each = each->following(root.get())) {
      if (each->has_post_connection_steps_) waiting.emplace_back(each);
    }
  }
  children_changed();
  for (const auto& each : waiting) {
    if (each->is_connected_) each->post_connection_steps();
  }
}

// https://dom.spec.whatwg.org/#concept-node-remove
void Node::remove(Observers observers) {
  if (!parent_) return;
  const js::Ref self(*this);
  const js::Ref parent = parent_;
  Node* previous = previous_sibling_;
  Node* next = next_sibling();
  document_->will_remove(*this);
  unlink();
  if (is_connected_) set_subtree_connected(false);
  add_transient_observers(*this, *parent);
  if (observers == Observers::Notify) queue_tree_mutation_record(*parent, {}, std::span(&self, 1), previous, next);
  // Of the children-changed steps, only the one that runs a script is left out: callers rely on the tree staying put.
  if (!parent->has_post_connection_steps_) parent->children_changed();
}

// https://dom.spec.whatwg.org/#concept-node-adopt
void Node::adopt_into(Document& document) {
  remove();
  if (document_ == &document) return;
  const js::Ref old_document(*document_);
  for (Node* node = this; node; node = node->following(this)) {
    node->document_ = &document;
    node->document_owner_ = &document;
    node->adopted(*old_document);
  }
}

void Node::link(Node& node, Node* child) {
  Node*& link_back = child ? child->previous_sibling_ : last_child_;
  js::Ref<Node>& link_forward = link_back ? link_back->next_sibling_ : first_child_;
  node.parent_ = this;
  node.previous_sibling_ = std::exchange(link_back, &node);
  node.next_sibling_ = std::exchange(link_forward, js::Ref(node));
  ++child_count_;
  child_element_count_ += node.is_element();
  ++children_version_;
  document_->did_change(node.is_element() ? Document::Change::Elements : Document::Change::Appearance);
}

void Node::unlink() {
  const js::Ref parent = std::move(parent_);
  (next_sibling_ ? next_sibling_->previous_sibling_ : parent->last_child_) = previous_sibling_;
  (previous_sibling_ ? previous_sibling_->next_sibling_ : parent->first_child_) = std::move(next_sibling_);
  previous_sibling_ = nullptr;
  --parent->child_count_;
  parent->child_element_count_ -= is_element();
  ++parent->children_version_;
  document_->did_change(is_element() ? Document::Change::Elements : Document::Change::Appearance);
}

void Node::set_subtree_connected(bool connected) {
  for (Node* node = this; node; node = node->following(this)) {
    node->is_connected_ = connected;
    connected ? node->became_connected() : node->became_disconnected();
  }
}

}  // namespace taskwheel::html
