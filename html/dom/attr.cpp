#include "html/dom/attr.h"

#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"

namespace taskwheel::html {
namespace {

using Namespace = const js::Nullable<std::string>&;

Attr* attribute_node(Element& element, const std::string& name) {
  return Attr::of(element, element.find_attribute_by_name(name));
}

Attr* attribute_node_ns(Element& element, Namespace uri, const std::string& name) {
  return Attr::of(element, element.find_attribute(uri.value_or(""), name));
}

js::Ref<Attr> set_attribute_node(Element& element, Attr& attr) { return attr.attach(element); }

js::Ref<Attr> take_attribute_node(Element& element, Attr* attr) {
  if (!attr || attr->owner() != &element)
    web::throw_dom_exception(element.realm(), "NotFoundError", "The element has no such attribute.");
  js::Ref<Attr> taken = attr;
  element.remove_attribute(element.find_attribute(attr->name().uri, attr->name().local));
  return taken;
}

struct NamedNodeMap final : js::ExoticCell {
  static const js::Interface& kInterface;

  explicit NamedNodeMap(Element& element) : element(element) {}

  std::uint32_t length() override { return element->attributes().size(); }
  js::Value indexed_property(std::uint32_t index) override {
    return Attr::of(*element, &element->attributes()[index])->value();
  }
  [[nodiscard]] Names names() const override { return Names::Hidden; }

  std::optional<js::Value> named_property(const std::string& name) override {
    const Attr* attr = element->adjust_case(name) == name ? get(name) : nullptr;
    return attr ? std::optional(attr->value()) : std::nullopt;
  }

  std::vector<std::string> property_names() override {
    std::vector<std::string> names;
    for (const Attribute& attribute : element->attributes()) names.push_back(attribute.name.qualified());
    std::erase_if(names, [this](const std::string& name) { return element->adjust_case(name) != name; });
    return names;
  }

  Attr* get(const std::string& name) const { return attribute_node(*element, name); }
  Attr* get_ns(Namespace uri, const std::string& name) const { return attribute_node_ns(*element, uri, name); }
  js::Ref<Attr> set(Attr& attr) const { return attr.attach(*element); }
  js::Ref<Attr> remove(const std::string& name) const { return take_attribute_node(*element, get(name)); }
  js::Ref<Attr> remove_ns(Namespace uri, const std::string& name) const {
    return take_attribute_node(*element, get_ns(uri, name));
  }

  void trace(js::Tracer& tracer) const override { tracer(element); }

  js::Ref<Element> element;
};

const js::Interface& NamedNodeMap::kInterface = kNamedNodeMap;

js::Ref<js::Cell> attribute_map(Element& element) {
  return element.same_object(&Node::RareData::attributes, [&] { return element.realm().make<NamedNodeMap>(element); });
}

void define_named_node_map(js::InterfaceBuilder& map) {
  define_indexed_collection(map);
  map.method<&NamedNodeMap::get>("getNamedItem")
      .method<&NamedNodeMap::get_ns>("getNamedItemNS")
      .method<&NamedNodeMap::set>("setNamedItem")
      .method<&NamedNodeMap::set>("setNamedItemNS")
      .method<&NamedNodeMap::remove>("removeNamedItem")
      .method<&NamedNodeMap::remove_ns>("removeNamedItemNS");
}

std::optional<std::string_view> attr_namespace(const Attr& attr) { return null_if_empty(attr.name().uri); }
std::optional<std::string_view> attr_prefix(const Attr& attr) { return null_if_empty(attr.name().prefix); }
const std::string& attr_local_name(const Attr& attr) { return attr.name().local; }
bool attr_is_specified(const Attr& /*attr*/) { return true; }

void define_attr(js::InterfaceBuilder& attr) {
  attr.readonly<&attr_namespace>("namespaceURI")
      .readonly<&attr_prefix>("prefix")
      .readonly<&attr_local_name>("localName")
      .readonly<&Attr::node_name>("name")
      .attribute<&Attr::node_value, &Attr::set_node_value>("value")
      .readonly<&Attr::owner>("ownerElement")
      .readonly<&attr_is_specified>("specified");
}

}  // namespace

const js::Interface kNamedNodeMap{"NamedNodeMap", nullptr, &define_named_node_map};
const js::Interface Attr::kInterface{"Attr", &Node::kInterface, &define_attr};

void define_attribute_nodes(js::InterfaceBuilder& element) {
  element.readonly<&attribute_map>("attributes")
      .method<&attribute_node>("getAttributeNode")
      .method<&attribute_node_ns>("getAttributeNodeNS")
      .method<&set_attribute_node>("setAttributeNode")
      .method<&set_attribute_node>("setAttributeNodeNS")
      .method<&take_attribute_node>("removeAttributeNode");
}

Attr* Attr::of(Element& owner, const Attribute* attribute) {
  if (!attribute) return nullptr;
  if (!attribute->node) {
    const auto attr = owner.realm().make<Attr>(owner.document(), attribute->name);
    attr->owner_ = owner;
    const_cast<Attribute*>(attribute)->node = attr;
  }
  return static_cast<Attr*>(attribute->node.get());
}

std::optional<std::string> Attr::node_value() const {
  return owner_ ? owner_->find_attribute(name_.uri, name_.local)->value : own_value_;
}

void Attr::set_node_value(const std::string& value) {
  if (owner_) return owner_->set_attribute(name_, value);
  own_value_ = value;
}

// https://dom.spec.whatwg.org/#concept-element-attributes-set
js::Ref<Attr> Attr::attach(Element& owner) {
  if (owner_ == &owner) return *this;
  if (owner_) web::throw_dom_exception(realm(), "InUseAttributeError", "The attribute belongs to another element.");
  js::Ref<Attr> replaced = of(owner, owner.find_attribute(name_.uri, name_.local));
  if (replaced) replaced->detach(*replaced->node_value());
  owner.set_attribute(name_, own_value_);
  if (auto* attribute = const_cast<Attribute*>(owner.find_attribute(name_.uri, name_.local))) {
    if (attribute->node) static_cast<Attr&>(*attribute->node).owner_ = nullptr;
    attribute->name = name_;
    attribute->node = *this;
    owner_ = owner;
    adopt_into(owner.document());
  }
  return replaced;
}

void Attr::detach(std::string last_value) {
  own_value_ = std::move(last_value);
  owner_ = nullptr;
}

js::Ref<Node> Attr::clone_single(Document& into) const { return realm().make<Attr>(into, name_, *node_value()); }

void Attr::trace(js::Tracer& tracer) const {
  Node::trace(tracer);
  tracer(owner_);
}

}  // namespace taskwheel::html
