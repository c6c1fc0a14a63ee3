// https://dom.spec.whatwg.org/#interface-element
#pragma once

#include "html/dom/node.h"
#include "html/dom/qualified_name.h"

namespace taskwheel::html {

struct Attribute {
  QualifiedName name;
  std::string value;
  js::Ref<Node> node;  ///< Its Attr, once a script has asked for one.

  void trace(js::Tracer& tracer) const { tracer(node); }
};

class Element : public Node {
 public:
  static const js::Interface kInterface;

  /// Use create_element, which picks the class.
  Element(Document& document, QualifiedName name)
      : Node(Type::Element, &document), name_(std::move(name)), is_html_(name_.uri == namespaces::kHtml) {}

  [[nodiscard]] const QualifiedName& name() const { return name_; }
  [[nodiscard]] const std::string& local_name() const { return name_.local; }
  [[nodiscard]] std::string_view namespace_uri() const { return name_.uri; }
  [[nodiscard]] std::string qualified_name() const { return name_.qualified(); }
  [[nodiscard]] std::string node_name() const override;
  [[nodiscard]] bool is_html() const { return is_html_; }
  /// Whether this is the HTML element of that name.
  [[nodiscard]] bool is(std::string_view tag) const { return is_html_ && name_.local == tag; }
  /// The nearest such HTML element, starting with this one.
  Element* closest(std::string_view tag);

  // These take the local name of an attribute with no namespace.
  [[nodiscard]] const std::string* attribute(std::string_view name) const;
  [[nodiscard]] std::string_view attribute_or_empty(std::string_view name) const;
  [[nodiscard]] bool has_attribute(std::string_view name) const { return attribute(name); }
  void set_attribute(std::string_view name, std::string value) {
    set_attribute(QualifiedName{std::string(name)}, std::move(value));
  }
  void remove_attribute(std::string_view name) { remove_attribute(find_attribute("", name)); }
  void set_boolean_attribute(std::string_view name, bool present) {
    present ? set_attribute(name, "") : remove_attribute(name);
  }
  [[nodiscard]] bool has_class(std::string_view name) const;

  [[nodiscard]] const std::vector<Attribute>& attributes() const { return attributes_; }
  [[nodiscard]] const Attribute* find_attribute(std::string_view uri, std::string_view local_name) const;
  /// As getAttribute finds it: by qualified name, in lower case where HTML wants that.
  [[nodiscard]] const Attribute* find_attribute_by_name(std::string_view name) const;
  [[nodiscard]] std::string adjust_case(std::string_view attribute_name) const;
  void set_attribute(QualifiedName name, std::string value);
  /// Null does nothing.
  void remove_attribute(const Attribute* attribute);

  [[nodiscard]] std::optional<std::string> inspect() const override;
  void trace(js::Tracer& tracer) const override;

  /// https://dom.spec.whatwg.org/#concept-element-custom-element-state
  enum class CustomState : std::uint8_t { Uncustomized, Undefined, Failed, Custom };
  CustomState custom_state = CustomState::Uncustomized;

 protected:
  /// For attributes with no namespace. A null value is an absent attribute. May run script.
  virtual void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value);
  /// Copies what attributes do not hold.
  virtual void cloning_steps(Element& /*copy*/) const {}

  void became_connected() override;
  void became_disconnected() override;
  void adopted(Document& old_document) override;

 private:
  js::Ref<Node> clone_single(Document& into) const override;
  [[nodiscard]] bool equals_single(const Node& other) const override;
  void handle_attribute_changes(const QualifiedName& name, const std::string* old_value, const std::string* value);

  QualifiedName name_;
  bool is_html_;
  std::vector<Attribute> attributes_;
};

inline Element* as_element(Node* node) { return node && node->is_element() ? static_cast<Element*>(node) : nullptr; }
inline const Element* as_element(const Node* node) { return as_element(const_cast<Node*>(node)); }

/// The first element below `root`, in tree order, that `selects`.
template <typename Predicate>
Element* find_element(const Node& root, const Predicate& selects) {
  for (Node* node = root.first_child(); node; node = node->following(&root)) {
    if (node->is_element() && selects(*static_cast<Element*>(node))) return static_cast<Element*>(node);
  }
  return nullptr;
}

/// `visit` must not change the tree.
template <typename Visit>
void for_each_element(const Node& root, const Visit& visit) {
  find_element(root, [&](Element& element) {
    visit(element);
    return false;
  });
}

/// https://dom.spec.whatwg.org/#concept-create-element
js::Ref<Element> create_element(Document& document, QualifiedName name);
inline js::Ref<Element> create_html_element(Document& document, std::string tag) {
  return create_element(document, {std::move(tag), namespaces::kHtml});
}

}  // namespace taskwheel::html
