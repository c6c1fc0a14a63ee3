// Document, DocumentFragment, DocumentType and DOMImplementation, as scripts see them.
#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"
#include "html/dom/attr.h"
#include "html/dom/character_data.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"
#include "html/dom/node_mixins.h"
#include "html/dom/traversal.h"
#include "html/elements/custom_elements.h"
#include "html/elements/event_handlers.h"
#include "html/input/ui_events.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

using NullableText = const js::Nullable<std::string>&;

js::Ref<Element> create_element_by_name(Document& document, const std::string& name, js::Arguments options) {
  require_element_name(document.realm(), name);
  const bool is_html = document.is_html() || document.content_type == "application/xhtml+xml";
  return create_element_synchronously(
      document, {document.is_html() ? ascii::lower(name) : name, is_html ? namespaces::kHtml : ""},
      options[0].is_object() ? js::Dictionary::from_js(document.realm(), options[0]).get<std::string>("is") : "");
}

js::Ref<Element> create_element_ns(Document& document, NullableText uri, const std::string& name) {
  return create_element_synchronously(document, QualifiedName::extract(document.realm(), uri.value_or(""), name, true));
}

js::Ref<Node> create_comment(Document& document, std::string data) {
  return document.realm().make<Comment>(document, std::move(data));
}

js::Ref<Node> create_processing_instruction(Document& document, std::string target, std::string data) {
  require_element_name(document.realm(), target);
  if (data.find("?>") != std::string::npos)
    web::throw_dom_exception(document.realm(), "InvalidCharacterError", "The data contains '?>'.");
  return document.realm().make<ProcessingInstruction>(document, std::move(target), std::move(data));
}

js::Ref<Attr> create_attribute(Document& document, const std::string& name) {
  require_attribute_name(document.realm(), name);
  return document.realm().make<Attr>(document, QualifiedName{document.is_html() ? ascii::lower(name) : name});
}

js::Ref<Attr> create_attribute_ns(Document& document, NullableText uri, const std::string& name) {
  return document.realm().make<Attr>(document, QualifiedName::extract(document.realm(), uri.value_or(""), name, false));
}

void refuse_document(const Node& node) {
  if (node.type() == Node::Type::Document)
    web::throw_dom_exception(node.realm(), "NotSupportedError", "A document cannot move to another.");
}

js::Ref<Node> import_node(Document& document, const Node& node, std::optional<bool> deep) {
  refuse_document(node);
  return node.clone(document, deep.value_or(false));
}

Node& adopt_node(Document& document, Node& node) {
  refuse_document(node);
  node.adopt_into(document);
  return node;
}

Node* doctype_of(const Document& document) {
  Node* child = document.first_child();
  while (child && child->type() != Node::Type::DocumentType) child = child->next_sibling();
  return child;
}

std::string document_url(const Document& document) { return document.url.href(); }
const char* compat_mode(const Document& document) { return document.is_in_quirks_mode ? "BackCompat" : "CSS1Compat"; }
bool is_hidden(const Document& document) { return !document.window; }
const char* visibility_state(const Document& document) { return document.window ? "visible" : "hidden"; }

void set_title(Document& document, const std::string& title) {
  js::Ref element = find_element(document, [](const Element& each) { return each.is("title"); });
  if (!element && document.head()) document.head()->append_child(*(element = create_html_element(document, "title")));
  if (element) element->set_text_content(title);
}

void set_body(Document& document, Element& body) {
  if (!body.is("body") || !document.document_element()) {
    web::throw_dom_exception(document.realm(), "HierarchyRequestError",
                             "The new body is not a body element, or there is no root.");
  }
  if (const js::Ref old = document.body()) {
    old->parent()->replace_child(body, *old);
  } else {
    document.document_element()->append_child(body);
  }
}

js::Ref<js::Cell> elements_with_tag(Document& document, js::Datum tag) {
  return make_descendant_collection(document, Dependence::Tree,
                                    [tag](const Element& element) { return element.is(tag.text); });
}

js::Ref<js::Cell> links_of(Document& document) {
  return make_descendant_collection(document, Dependence::Attributes, [](const Element& element) {
    return (element.is("a") || element.is("area")) && element.has_attribute("href");
  });
}

js::Ref<js::Cell> elements_by_name(Document& document, const std::string& name) {
  const auto has_name = [name](const Element& element) {
    return element.is_html() && element.has_attribute("name") && *element.attribute("name") == name;
  };
  return make_descendant_collection(document, Dependence::Attributes, has_name, kNodeList);
}

struct DomImplementation final : js::Cell {
  static const js::Interface& kInterface;

  explicit DomImplementation(Document& document) : document(document) {}

  static js::Ref<js::Cell> of(Document& document) {
    if (!document.implementation) document.implementation = document.realm().make<DomImplementation>(document);
    return document.implementation;
  }

  [[nodiscard]] js::Ref<Node> create_document_type(std::string name, std::string public_id,
                                                   std::string system_id) const {
    return realm().make<DocumentType>(*document, std::move(name), std::move(public_id), std::move(system_id));
  }

  [[nodiscard]] js::Ref<Document> create_document(NullableText uri, const js::NullAsEmpty& name,
                                                  std::optional<DocumentType*> doctype) const {
    auto made = Document::create(realm(), uri == namespaces::kHtml  ? "application/xhtml+xml"
                                          : uri == namespaces::kSvg ? "image/svg+xml"
                                                                    : "application/xml");
    const auto root = name.empty() ? nullptr : create_element_ns(*made, uri, name);
    if (doctype && *doctype) made->append_child(**doctype);
    if (root) made->append_child(*root);
    return made;
  }

  [[nodiscard]] js::Ref<Document> create_html_document(const std::optional<std::string>& title) const {
    auto made = Document::create(realm());
    const auto add = [&](Node& parent, const char* tag) -> Node& {
      return parent.append_child(*create_html_element(*made, tag));
    };
    made->append_child(*realm().make<DocumentType>(*made, "html"));
    Node& html = add(*made, "html");
    Node& head = add(html, "head");
    if (title) add(head, "title").append_child(*made->create_text_node(*title));
    add(html, "body");
    return made;
  }

  void trace(js::Tracer& tracer) const override { tracer(document); }

  js::Ref<Document> document;
};

const js::Interface& DomImplementation::kInterface = kDomImplementation;

bool has_every_feature() { return true; }

void define_dom_implementation(js::InterfaceBuilder& implementation) {
  implementation.method<&DomImplementation::create_document_type>("createDocumentType")
      .method<&DomImplementation::create_document>("createDocument")
      .method<&DomImplementation::create_html_document>("createHTMLDocument")
      .function<&has_every_feature>("hasFeature");
}

js::Ref<Document> construct_document(js::Realm& realm) { return realm.make<Document>("application/xml"); }

void define_document(js::InterfaceBuilder& document) {
  document.constructor<&construct_document>()
      .readonly<&DomImplementation::of>("implementation")
      .readonly<&document_url>("URL")
      .readonly<&document_url>("documentURI")
      .readonly<&compat_mode>("compatMode")
      .readonly<&Document::encoding>("characterSet")
      .readonly<&Document::encoding>("charset")
      .readonly<&Document::encoding>("inputEncoding")
      .readonly<&Document::content_type>("contentType")
      .readonly<&doctype_of>("doctype")
      .readonly<&Document::document_element>("documentElement")
      .method<&Document::element_by_id>("getElementById")
      .method<&elements_by_name>("getElementsByName")
      .method<&create_element_by_name>("createElement")
      .method<&create_element_ns>("createElementNS")
      .method<&Document::create_document_fragment>("createDocumentFragment")
      .method<&Document::create_text_node>("createTextNode")
      .method<&create_comment>("createComment")
      .method<&create_processing_instruction>("createProcessingInstruction")
      .method<&create_attribute>("createAttribute")
      .method<&create_attribute_ns>("createAttributeNS")
      .function<&create_legacy_event>("createEvent")
      .method<&import_node>("importNode")
      .method<&adopt_node>("adoptNode")
      .readonly<&Document::ready_state>("readyState")
      .attribute<&Document::title, &set_title>("title")
      .attribute<&Document::body, &set_body>("body")
      .readonly<&Document::head>("head")
      .readonly<&elements_with_tag>("forms", "form")
      .readonly<&elements_with_tag>("images", "img")
      .readonly<&elements_with_tag>("scripts", "script")
      .readonly<&links_of>("links")
      .readonly<&Document::current_script>("currentScript")
      .readonly<&Document::window>("defaultView")
      .readonly<&is_hidden>("hidden")
      .readonly<&visibility_state>("visibilityState");
  define_parent_node(document);
  define_element_queries(document);
  define_traversal(document);
  define_global_event_handlers(document);
  web::define_event_handlers(document, {"onreadystatechange", "onvisibilitychange"});
  define_window_document(document);
}

js::Ref<DocumentFragment> construct_fragment(js::Realm& realm) {
  return Document::of(realm).create_document_fragment();
}

Element* fragment_element_by_id(const DocumentFragment& fragment, const std::string& id) {
  return id.empty() ? nullptr
                    : find_element(fragment, [&](const Element& each) { return each.attribute_or_empty("id") == id; });
}

void define_document_fragment(js::InterfaceBuilder& fragment) {
  fragment.constructor<&construct_fragment>().method<&fragment_element_by_id>("getElementById");
  define_parent_node(fragment);
}

void define_document_type(js::InterfaceBuilder& doctype) {
  doctype.readonly<&DocumentType::name>("name")
      .readonly<&DocumentType::public_id>("publicId")
      .readonly<&DocumentType::system_id>("systemId");
  define_child_node(doctype);
}

}  // namespace

const js::Interface Document::kInterface{"Document", &Node::kInterface, &define_document};
const js::Interface kHtmlDocument{"HTMLDocument", &Document::kInterface};
const js::Interface kXmlDocument{"XMLDocument", &Document::kInterface};
const js::Interface kDomImplementation{"DOMImplementation", nullptr, &define_dom_implementation};
const js::Interface DocumentFragment::kInterface{"DocumentFragment", &Node::kInterface, &define_document_fragment};
const js::Interface DocumentType::kInterface{"DocumentType", &Node::kInterface, &define_document_type};

}  // namespace taskwheel::html
