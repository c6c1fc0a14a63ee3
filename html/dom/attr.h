// Attributes as nodes.
// https://dom.spec.whatwg.org/#interface-attr
#pragma once

#include "html/dom/element.h"

namespace taskwheel::html {

extern const js::Interface kNamedNodeMap;

/// While it has an owner, its value is the owner's attribute.
class Attr final : public Node {
 public:
  static const js::Interface kInterface;

  /// The node for one of `owner`'s attributes; null for null.
  static Attr* of(Element& owner, const Attribute* attribute);

  Attr(Document& document, QualifiedName name, std::string value = {})
      : Node(Type::Attribute, &document), name_(std::move(name)), own_value_(std::move(value)) {}

  [[nodiscard]] const QualifiedName& name() const { return name_; }
  [[nodiscard]] Element* owner() const { return owner_.get(); }
  [[nodiscard]] std::string node_name() const override { return name_.qualified(); }
  [[nodiscard]] std::optional<std::string> node_value() const override;
  void set_node_value(const std::string& value) override;

  /// Gives the node that this one replaces, if any.
  js::Ref<Attr> attach(Element& owner);
  void detach(std::string last_value);

  void trace(js::Tracer& tracer) const override;

 private:
  js::Ref<Node> clone_single(Document& into) const override;

  QualifiedName name_;
  std::string own_value_;
  js::Ref<Element> owner_;
};

/// Adds the members of Element that deal in Attr nodes.
void define_attribute_nodes(js::InterfaceBuilder& element);

}  // namespace taskwheel::html
