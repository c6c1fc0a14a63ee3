// https://dom.spec.whatwg.org/#interface-node
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/web/event_target.h"

namespace taskwheel::html {

class Document;
class Element;
struct RegisteredObserver;

class Node : public web::EventTarget {
 public:
  static const js::Interface kInterface;
  enum class Type : std::uint8_t {
    Element = 1,
    Attribute = 2,
    Text = 3,
    ProcessingInstruction = 7,
    Comment = 8,
    Document = 9,
    DocumentType = 10,
    DocumentFragment = 11,
  };

  ~Node() override;

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] bool is_element() const { return type_ == Type::Element; }
  [[nodiscard]] bool is_text() const { return type_ == Type::Text; }
  [[nodiscard]] bool is_character_data() const { return type_ >= Type::Text && type_ <= Type::Comment; }
  [[nodiscard]] bool is_connected() const { return is_connected_; }
  /// The node document, which for a document is itself.
  [[nodiscard]] Document& document() const { return *document_; }

  [[nodiscard]] Node* parent() const { return parent_.get(); }
  [[nodiscard]] Node* first_child() const { return first_child_.get(); }
  [[nodiscard]] Node* last_child() const { return last_child_; }
  [[nodiscard]] Node* next_sibling() const { return next_sibling_.get(); }
  [[nodiscard]] Node* previous_sibling() const { return previous_sibling_; }
  [[nodiscard]] std::uint32_t child_count() const { return child_count_; }
  [[nodiscard]] std::uint32_t child_element_count() const { return child_element_count_; }
  /// Changes whenever the list of children does.
  [[nodiscard]] std::uint32_t children_version() const { return children_version_; }

  [[nodiscard]] Element* parent_element() const;
  [[nodiscard]] Element* first_element_child() const;
  [[nodiscard]] Element* last_element_child() const;
  [[nodiscard]] Element* next_element_sibling() const;
  [[nodiscard]] Element* previous_element_sibling() const;

  /// Steps through tree order without leaving `root`, and so without recursion.
  [[nodiscard]] Node* following(const Node* root) const {
    return first_child_ ? first_child() : following_skipping_children(root);
  }
  [[nodiscard]] Node* following_skipping_children(const Node* root) const;
  [[nodiscard]] Node* preceding(const Node* root) const;
  [[nodiscard]] Node& last_inclusive_descendant();
  [[nodiscard]] Node& root();
  /// Whether `other` is this node or lies below it.
  [[nodiscard]] bool contains(const Node* other) const;
  enum Position : unsigned {
    kDisconnected = 1,
    kPreceding = 2,
    kFollowing = 4,
    kContains = 8,
    kContainedBy = 16,
    kOurChoice = 32
  };
  [[nodiscard]] unsigned compare_document_position(const Node& other) const;

  [[nodiscard]] virtual std::string node_name() const = 0;
  [[nodiscard]] virtual std::optional<std::string> node_value() const { return std::nullopt; }
  virtual void set_node_value(const std::string& /*value*/) {}
  [[nodiscard]] std::optional<std::string> text_content() const;
  void set_text_content(const std::string& text);
  [[nodiscard]] std::string child_text_content() const;
  /// The children that are not really children: a template's.
  [[nodiscard]] virtual Node* template_contents() const { return nullptr; }

  js::Ref<Node> clone(Document& into, bool with_descendants) const;
  [[nodiscard]] bool equals(const Node* other) const;

  // These four throw a DOMException if the result would not be a valid tree.
  Node& insert_before(Node& node, Node* child);
  Node& append_child(Node& node) { return insert_before(node, nullptr); }
  Node& replace_child(Node& node, Node& child);
  Node& remove_child(Node& child);
  /// `replaced` is a child that is about to go.
  void ensure_pre_insertion_validity(const Node& node, const Node* child, const Node* replaced = nullptr) const;

  enum class Observers : bool { Notify, Suppress };
  /// https://dom.spec.whatwg.org/#concept-node-insert
  void insert(Node& node, Node* child, Observers observers = Observers::Notify);
  /// Does nothing without a parent. The caller must hold the node if it will use it again.
  void remove(Observers observers = Observers::Notify);
  void replace_all(Node* node);
  void adopt_into(Document& document);

  /// What few nodes need.
  struct RareData {
    RareData();
    ~RareData();

    std::vector<RegisteredObserver> observers;
    js::Ref<js::Cell> child_nodes;
    js::Ref<js::Cell> children;
    js::Ref<js::Cell> attributes;
    js::Ref<js::Cell> class_list;
    js::Ref<js::Cell> dataset;
    js::Ref<js::Cell> style;
    js::Ref<js::Cell> controls;  ///< A form's, or the options of a select.
    std::string custom_validity;
    std::string is_value;  ///< The name of a customized built-in element.
  };
  RareData& rare_data();
  [[nodiscard]] RareData* existing_rare_data() const { return rare_data_.get(); }

  /// The object for `slot` of the rare data, made by `make` the first time.
  template <typename Make>
  js::Ref<js::Cell> same_object(js::Ref<js::Cell> RareData::*slot, const Make& make) {
    if (!(rare_data().*slot)) rare_data().*slot = make();
    return rare_data().*slot;
  }

  void trace(js::Tracer& tracer) const override;

 protected:
  /// `document` is null only for a document.
  Node(Type type, Document* document);

  EventTarget* parent_for(const web::Event& /*event*/) override { return parent(); }
  [[nodiscard]] bool spans_page() const override;

  /// A copy without children.
  virtual js::Ref<Node> clone_single(Document& into) const = 0;
  /// Compares all but the children with a node of the same type.
  [[nodiscard]] virtual bool equals_single(const Node& other) const {
    return node_name() == other.node_name() && node_value() == other.node_value();
  }

  // Called on each node of a subtree. These three must not run script or change the tree.
  virtual void became_connected() {}
  virtual void became_disconnected() {}
  virtual void adopted(Document& /*old_document*/) {}
  // These two may.
  virtual void post_connection_steps() {}
  virtual void children_changed() {}

  bool has_post_connection_steps_ = false;

 private:
  friend class CharacterData;
  friend class Document;
  friend class Element;

  void link(Node& node, Node* child);
  void unlink();
  void set_subtree_connected(bool connected);

  Type type_;
  bool is_connected_;
  std::uint32_t child_count_ = 0;
  std::uint32_t child_element_count_ = 0;
  std::uint32_t children_version_ = 0;
  std::uint32_t serial_;  ///< Orders unrelated trees the same way in every run, which addresses would not.
  Document* document_;
  js::Ref<Node> document_owner_;  ///< Keeps `document_` alive.
  js::Ref<Node> parent_;
  js::Ref<Node> first_child_;
  js::Ref<Node> next_sibling_;
  Node* last_child_ = nullptr;
  Node* previous_sibling_ = nullptr;
  std::unique_ptr<RareData> rare_data_;
};

using Nodes = std::vector<js::Ref<Node>>;

}  // namespace taskwheel::html
