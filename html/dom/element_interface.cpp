// Element, as scripts see it.
#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"
#include "html/dom/attr.h"
#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/dom/node_mixins.h"
#include "html/dom/token_list.h"
#include "html/elements/reflection.h"
#include "html/parser/fragment_parser.h"
#include "html/parser/serializer.h"
#include "html/rendering/geometry.h"
#include "html/selectors/selector.h"

namespace taskwheel::html {
namespace {

using NamespaceArgument = const js::Nullable<std::string>&;

std::optional<std::string_view> element_namespace(const Element& element) { return null_if_empty(element.name().uri); }
std::optional<std::string_view> element_prefix(const Element& element) { return null_if_empty(element.name().prefix); }

js::Ref<js::Cell> class_list(Element& element) {
  return element.same_object(&Node::RareData::class_list, [&] { return make_token_list(element, "class"); });
}
void set_class_list(Element& element, std::string text) { element.set_attribute("class", std::move(text)); }

const std::string* value_of(const Attribute* attribute) { return attribute ? &attribute->value : nullptr; }

bool has_attributes(const Element& element) { return !element.attributes().empty(); }
bool has_attribute(const Element& element, const std::string& name) { return element.find_attribute_by_name(name); }
const std::string* get_attribute(const Element& element, const std::string& name) {
  return value_of(element.find_attribute_by_name(name));
}
void remove_attribute(Element& element, const std::string& name) {
  element.remove_attribute(element.find_attribute_by_name(name));
}

std::vector<std::string> attribute_names(const Element& element) {
  std::vector<std::string> names;
  for (const Attribute& attribute : element.attributes()) names.push_back(attribute.name.qualified());
  return names;
}

void set_attribute(Element& element, const std::string& name, std::string value) {
  require_attribute_name(element.realm(), name);
  const Attribute* existing = element.find_attribute_by_name(name);
  element.set_attribute(existing ? existing->name : QualifiedName{element.adjust_case(name)}, std::move(value));
}

bool toggle_attribute(Element& element, const std::string& name, std::optional<bool> force) {
  require_attribute_name(element.realm(), name);
  const bool present = has_attribute(element, name);
  const bool wanted = force.value_or(!present);
  if (wanted != present) wanted ? set_attribute(element, name, "") : remove_attribute(element, name);
  return wanted;
}

bool has_attribute_ns(const Element& element, NamespaceArgument uri, const std::string& name) {
  return element.find_attribute(uri.value_or(""), name);
}

const std::string* get_attribute_ns(const Element& element, NamespaceArgument uri, const std::string& name) {
  return value_of(element.find_attribute(uri.value_or(""), name));
}

void set_attribute_ns(Element& element, NamespaceArgument uri, const std::string& name, std::string value) {
  element.set_attribute(QualifiedName::extract(element.realm(), uri.value_or(""), name, false), std::move(value));
}

void remove_attribute_ns(Element& element, NamespaceArgument uri, const std::string& name) {
  element.remove_attribute(element.find_attribute(uri.value_or(""), name));
}

/// Where "beforebegin" and its kin point. The parent is null beside an element that has none.
struct AdjacentPlace {
  AdjacentPlace(Element& element, const std::string& where) {
    const std::string position = ascii::lower(where);
    if (!ascii::is_one_of(position, {"beforebegin", "afterbegin", "beforeend", "afterend"})) {
      web::throw_dom_exception(element.realm(), "SyntaxError",
                               "'" + where + "' is not 'beforebegin', 'afterbegin', 'beforeend' or 'afterend'.");
    }
    const bool is_outside = position == "beforebegin" || position == "afterend";
    parent = is_outside ? element.parent() : &element;
    child = position == "beforebegin"  ? &element
            : position == "afterbegin" ? element.first_child()
            : position == "afterend"   ? element.next_sibling()
                                       : nullptr;
  }

  Node* insert(Node& node) const { return parent ? &parent->insert_before(node, child.get()) : nullptr; }

  js::Ref<Node> parent;
  js::Ref<Node> child;
};

Node* insert_adjacent_element(Element& element, const std::string& where, Element& added) {
  return AdjacentPlace(element, where).insert(added);
}

void insert_adjacent_text(Element& element, const std::string& where, std::string text) {
  AdjacentPlace(element, where).insert(*element.document().create_text_node(std::move(text)));
}

/// Parses markup that is to become children of `parent`.
js::Ref<Node> parse_for_parent(const Element& element, const Node* parent, std::string_view markup) {
  if (!parent || parent->type() == Node::Type::Document) {
    web::throw_dom_exception(element.realm(), "NoModificationAllowedError", "The element's parent is not an element.");
  }
  const Element* context = as_element(parent);
  return parse_fragment(context && !context->is("html") ? *context : *create_html_element(element.document(), "body"),
                        markup);
}

void insert_adjacent_html(Element& element, const std::string& where, const std::string& markup) {
  const AdjacentPlace place(element, where);
  place.insert(*parse_for_parent(element, place.parent.get(), markup));
}

std::string inner_html(const Element& element) { return serialize_children(element); }
std::string outer_html(const Element& element) { return serialize_node(element); }

void set_inner_html(Element& element, const js::NullAsEmpty& markup) {
  Node* contents = element.template_contents();
  (contents ? contents : &element)->replace_all(parse_fragment(element, markup).get());
}

void set_outer_html(Element& element, const js::NullAsEmpty& markup) {
  if (const js::Ref parent = element.parent())
    parent->replace_child(*parse_for_parent(element, parent.get(), markup), element);
}

void define_element(js::InterfaceBuilder& element) {
  element.readonly<&element_namespace>("namespaceURI")
      .readonly<&element_prefix>("prefix")
      .readonly<&Element::local_name>("localName")
      .readonly<&Element::node_name>("tagName")
      .attribute<&class_list, &set_class_list>("classList")
      .method<&has_attributes>("hasAttributes")
      .method<&attribute_names>("getAttributeNames")
      .method<&get_attribute>("getAttribute")
      .method<&get_attribute_ns>("getAttributeNS")
      .method<&set_attribute>("setAttribute")
      .method<&set_attribute_ns>("setAttributeNS")
      .method<&remove_attribute>("removeAttribute")
      .method<&remove_attribute_ns>("removeAttributeNS")
      .method<&toggle_attribute>("toggleAttribute")
      .method<&has_attribute>("hasAttribute")
      .method<&has_attribute_ns>("hasAttributeNS")
      .method<&closest>("closest")
      .method<&matches>("matches")
      .method<&matches>("webkitMatchesSelector")
      .method<&insert_adjacent_element>("insertAdjacentElement")
      .method<&insert_adjacent_text>("insertAdjacentText")
      .method<&insert_adjacent_html>("insertAdjacentHTML")
      .attribute<&inner_html, &set_inner_html>("innerHTML")
      .attribute<&outer_html, &set_outer_html>("outerHTML");
  reflect_strings(element, {"id", "className", "slot", "role"});
  define_attribute_nodes(element);
  define_parent_node(element);
  define_child_node(element);
  define_element_siblings(element);
  define_element_queries(element);
  define_element_geometry(element);
}

}  // namespace

const js::Interface Element::kInterface{"Element", &Node::kInterface, &define_element};

}  // namespace taskwheel::html
