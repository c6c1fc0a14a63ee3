// Node and its mixins, as scripts see them.
#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "html/dom/character_data.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/dom/node_mixins.h"
#include "html/selectors/selector.h"

namespace taskwheel::html {
namespace {

std::string base_uri(const Node& node) { return node.document().base_url().href(); }
Document* owner_document(const Node& node) { return node.type() == Node::Type::Document ? nullptr : &node.document(); }
bool has_child_nodes(const Node& node) { return node.first_child(); }
bool is_same_node(const Node& node, const Node* other) { return &node == other; }
void assign_node_value(Node& node, const js::Nullable<std::string>& value) { node.set_node_value(value.value_or("")); }
void assign_text_content(Node& node, const js::Nullable<std::string>& text) {
  node.set_text_content(text.value_or(""));
}
js::Ref<Node> clone_node(const Node& node, std::optional<bool> deep) {
  return node.clone(node.document(), deep.value_or(false));
}

js::Ref<js::Cell> child_nodes(Node& node) {
  return node.same_object(&Node::RareData::child_nodes, [&] { return make_child_node_list(node); });
}

js::Ref<js::Cell> child_elements(Node& node) {
  return node.same_object(&Node::RareData::children, [&] { return make_child_element_collection(node); });
}

// https://dom.spec.whatwg.org/#dom-node-normalize
void normalize(Node& root) {
  for (js::Ref node = root.first_child(); node;) {
    auto* text = js::as<Text>(node.get());
    if (text && text->data().empty()) {
      std::exchange(node, node->following(&root))->remove();
      continue;
    }
    while (auto* next = text ? js::as<Text>(text->next_sibling()) : nullptr) {
      const js::Ref merged(*next);
      if (!merged->data().empty()) text->append_data(merged->data());
      merged->remove();
    }
    node = node->following(&root);
  }
}

void define_node(js::InterfaceBuilder& node) {
  node.constants({"ELEMENT_NODE", "ATTRIBUTE_NODE", "TEXT_NODE", "CDATA_SECTION_NODE", "ENTITY_REFERENCE_NODE",
                  "ENTITY_NODE", "PROCESSING_INSTRUCTION_NODE", "COMMENT_NODE", "DOCUMENT_NODE", "DOCUMENT_TYPE_NODE",
                  "DOCUMENT_FRAGMENT_NODE", "NOTATION_NODE"},
                 1)
      .constant("DOCUMENT_POSITION_DISCONNECTED", 1)
      .constant("DOCUMENT_POSITION_PRECEDING", 2)
      .constant("DOCUMENT_POSITION_FOLLOWING", 4)
      .constant("DOCUMENT_POSITION_CONTAINS", 8)
      .constant("DOCUMENT_POSITION_CONTAINED_BY", 16)
      .constant("DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC", 32)
      .readonly<&Node::type>("nodeType")
      .readonly<&Node::node_name>("nodeName")
      .readonly<&base_uri>("baseURI")
      .readonly<&Node::is_connected>("isConnected")
      .readonly<&owner_document>("ownerDocument")
      .method<&Node::root>("getRootNode")
      .readonly<&Node::parent>("parentNode")
      .readonly<&Node::parent_element>("parentElement")
      .method<&has_child_nodes>("hasChildNodes")
      .readonly<&child_nodes>("childNodes")
      .readonly<&Node::first_child>("firstChild")
      .readonly<&Node::last_child>("lastChild")
      .readonly<&Node::previous_sibling>("previousSibling")
      .readonly<&Node::next_sibling>("nextSibling")
      .attribute<&Node::node_value, &assign_node_value>("nodeValue")
      .attribute<&Node::text_content, &assign_text_content>("textContent")
      .method<&normalize>("normalize")
      .method<&clone_node>("cloneNode")
      .method<&Node::equals>("isEqualNode")
      .method<&is_same_node>("isSameNode")
      .method<&Node::compare_document_position>("compareDocumentPosition")
      .method<&Node::contains>("contains")
      .method<&Node::insert_before>("insertBefore")
      .method<&Node::append_child>("appendChild")
      .method<&Node::replace_child>("replaceChild")
      .method<&Node::remove_child>("removeChild");
}

/// The arguments of `append` and its kin, with strings made into text.
class NodeArguments {
 public:
  NodeArguments(const Node& context, js::Arguments arguments) : document_(context.document()) {
    for (const js::Value& argument : arguments) {
      Node* node = js::as<Node>(argument);
      nodes_.push_back(node ? js::Ref(node)
                            : js::Ref<Node>(document_.create_text_node(js::to_string(context.realm(), argument))));
    }
  }

  /// The nearest sibling in one direction that is not among the arguments.
  Node* viable_sibling(const Node& node, Node* (Node::*step)() const) const {
    Node* sibling = (node.*step)();
    while (sibling && std::any_of(nodes_.begin(), nodes_.end(), [&](const auto& each) { return each == sibling; }))
      sibling = (sibling->*step)();
    return sibling;
  }

  // https://dom.spec.whatwg.org/#converting-nodes-into-a-node
  [[nodiscard]] js::Ref<Node> gather() const {
    if (nodes_.size() == 1) return nodes_[0];
    js::Ref<Node> fragment = document_.create_document_fragment();
    for (const auto& node : nodes_) fragment->append_child(*node);
    return fragment;
  }

 private:
  Document& document_;
  Nodes nodes_;
};

void prepend_nodes(Node& parent, js::Arguments arguments) {
  const auto node = NodeArguments(parent, arguments).gather();
  parent.insert_before(*node, parent.first_child());
}

void append_nodes(Node& parent, js::Arguments arguments) {
  parent.append_child(*NodeArguments(parent, arguments).gather());
}

void replace_children(Node& parent, js::Arguments arguments) {
  const auto node = NodeArguments(parent, arguments).gather();
  parent.ensure_pre_insertion_validity(*node, nullptr);
  node->remove();
  parent.replace_all(node.get());
}

void insert_nodes_before(Node& child, js::Arguments arguments) {
  const NodeArguments nodes(child, arguments);
  const js::Ref parent = child.parent();
  if (!parent) return;
  const js::Ref previous = nodes.viable_sibling(child, &Node::previous_sibling);
  const auto node = nodes.gather();
  parent->insert_before(*node, previous ? previous->next_sibling() : parent->first_child());
}

template <bool kReplaces>
void insert_nodes_after(Node& child, js::Arguments arguments) {
  const NodeArguments nodes(child, arguments);
  const js::Ref parent = child.parent();
  if (!parent) return;
  const js::Ref next = nodes.viable_sibling(child, &Node::next_sibling);
  const auto node = nodes.gather();
  kReplaces&& child.parent() == parent.get() ? parent->replace_child(*node, child)
                                             : parent->insert_before(*node, next.get());
}

void remove_node(Node& node) { node.remove(); }

js::Ref<js::Cell> query_all(Node& root, const std::string& selectors) {
  return make_static_node_list(root.realm(), query_selector_all(root, selectors));
}

js::Ref<js::Cell> elements_by_tag_name(Node& root, const std::string& name) {
  const bool ignores_case = root.document().is_html();
  return make_descendant_collection(
      root, Dependence::Tree, [name, html_name = ignores_case ? ascii::lower(name) : name](const Element& element) {
        return name == "*" || element.qualified_name() == (element.is_html() ? html_name : name);
      });
}

js::Ref<js::Cell> elements_by_tag_name_ns(Node& root, const js::Nullable<std::string>& uri, const std::string& name) {
  return make_descendant_collection(root, Dependence::Tree, [uri = uri.value_or(""), name](const Element& element) {
    return (uri == "*" || element.namespace_uri() == uri) && (name == "*" || element.local_name() == name);
  });
}

js::Ref<js::Cell> elements_by_class_name(Node& root, const std::string& names) {
  const auto words = ascii::split(names);
  return make_descendant_collection(
      root, Dependence::Attributes,
      [classes = std::vector<std::string>(words.begin(), words.end())](const Element& element) {
        return !classes.empty() &&
               std::all_of(classes.begin(), classes.end(), [&](const auto& name) { return element.has_class(name); });
      });
}

/// Keeps these names from hiding variables in handler attributes.
void add_unscopables(js::InterfaceBuilder& builder, std::initializer_list<const char*> names) {
  js::Realm& realm = builder.realm();
  js::Value list = js::get(realm, builder.prototype(), js::symbols::kUnscopables);
  if (!list.is_object())
    js::define_property(realm, builder.prototype(), js::symbols::kUnscopables, list = js::make_object(realm, {}),
                        js::kConfigurable);
  for (const char* name : names) js::define_property(realm, list, name, true);
}

}  // namespace

const js::Interface Node::kInterface{"Node", &EventTarget::kInterface, &define_node};

void define_parent_node(js::InterfaceBuilder& builder) {
  builder.readonly<&child_elements>("children")
      .readonly<&Node::first_element_child>("firstElementChild")
      .readonly<&Node::last_element_child>("lastElementChild")
      .readonly<&Node::child_element_count>("childElementCount")
      .method<&prepend_nodes>("prepend")
      .method<&append_nodes>("append")
      .method<&replace_children>("replaceChildren")
      .method<&query_selector>("querySelector")
      .method<&query_all>("querySelectorAll");
  add_unscopables(builder, {"prepend", "append", "replaceChildren"});
}

void define_child_node(js::InterfaceBuilder& builder) {
  builder.method<&insert_nodes_before>("before")
      .method<&insert_nodes_after<false>>("after")
      .method<&insert_nodes_after<true>>("replaceWith")
      .method<&remove_node>("remove");
  add_unscopables(builder, {"before", "after", "replaceWith", "remove"});
}

void define_element_siblings(js::InterfaceBuilder& builder) {
  builder.readonly<&Node::previous_element_sibling>("previousElementSibling")
      .readonly<&Node::next_element_sibling>("nextElementSibling");
}

void define_element_queries(js::InterfaceBuilder& builder) {
  builder.method<&elements_by_tag_name>("getElementsByTagName")
      .method<&elements_by_tag_name_ns>("getElementsByTagNameNS")
      .method<&elements_by_class_name>("getElementsByClassName");
}

}  // namespace taskwheel::html
