#include "html/dom/document.h"

#include "engine/io/ascii.h"
#include "engine/io/urls/parser.h"
#include "html/dom/character_data.h"
#include "html/dom/element.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

Element* child_of_html(const Document& document, std::string_view tag) {
  const Element* root = document.document_element();
  Element* child = root && root->is("html") ? root->first_element_child() : nullptr;
  while (child && !child->is(tag)) child = child->next_element_sibling();
  return child;
}

}  // namespace

js::Ref<Node> DocumentFragment::clone_single(Document& into) const { return into.create_document_fragment(); }

js::Ref<Node> DocumentType::clone_single(Document& into) const {
  return realm().make<DocumentType>(into, name, public_id, system_id);
}

bool DocumentType::equals_single(const Node& other) const {
  const auto& doctype = static_cast<const DocumentType&>(other);
  return name == doctype.name && public_id == doctype.public_id && system_id == doctype.system_id;
}

void ElementIndex::add(std::string_view key, Element& element) {
  if (!key.empty()) elements_[std::string(key)].insert(&element);
}

void ElementIndex::remove(std::string_view key, Element& element) {
  const auto found = key.empty() ? elements_.end() : elements_.find(std::string(key));
  if (found != elements_.end() && found->second.erase(&element) > 0 && found->second.empty()) elements_.erase(found);
}

const std::unordered_set<Element*>* ElementIndex::find(const std::string& key) const {
  const auto found = elements_.find(key);
  return found == elements_.end() ? nullptr : &found->second;
}

Document& Document::of(js::Realm& realm) { return Window::of(realm).document(); }

js::Ref<Document> Document::create(js::Realm& realm, std::string content_type) {
  const js::Interface& interface = content_type == "text/html" ? kHtmlDocument : kXmlDocument;
  return realm.make_as<Document>(interface, std::move(content_type));
}

Document::Document(std::string content_type)
    : Node(Type::Document, nullptr),
      content_type(std::move(content_type)),
      is_html_(this->content_type == "text/html") {
  document_ = this;
}

// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url
io::Url Document::base_url() const {
  if (std::exchange(base_href_version_, version(Change::Attributes)) != version(Change::Attributes)) {
    // Deviation: only the head is searched, so that loading a long page stays linear.
    const auto is_base = [](const Element& element) { return element.is("base") && element.has_attribute("href"); };
    const Element* base = head() ? find_element(*head(), is_base) : nullptr;
    base_href_ = base ? std::optional(*base->attribute("href")) : std::nullopt;
  }
  return base_href_ ? io::Url::parse(*base_href_, &url).value_or(url) : url;
}

std::optional<io::Url> Document::parse_url(std::string_view input) const {
  const io::Url base = base_url();
  return io::parse_url(input, &base, encoding);
}

Element* Document::head() const { return child_of_html(*this, "head"); }
Element* Document::body() const { return child_of_html(*this, "body"); }

std::string Document::title() const {
  const Element* element = find_element(*this, [](const Element& each) { return each.is("title"); });
  return element ? ascii::strip_and_collapse_whitespace(element->child_text_content()) : "";
}

Element* Document::element_by_id(const std::string& id) const {
  const auto* elements = ids_.find(id);
  if (!elements) return nullptr;
  return elements->size() == 1 ? *elements->begin()
                               : find_element(*this, [&](Element& each) { return elements->contains(&each); });
}

js::Ref<Text> Document::create_text_node(std::string data) { return realm().make<Text>(*this, std::move(data)); }

js::Ref<DocumentFragment> Document::create_document_fragment() { return realm().make<DocumentFragment>(*this); }

Document& Document::inert_template_document() {
  if (!inert_template_document_) {
    inert_template_document_ = create(realm(), content_type);
    inert_template_document_->inert_template_document_ = inert_template_document_;
  }
  return *inert_template_document_;
}

void Document::did_change(Change change) {
  for (auto kind = static_cast<std::size_t>(change); kind < versions_.size(); ++kind) ++versions_[kind];
  if (window) window->did_change_appearance();
}

void Document::will_remove(Node& node) {
  if (window && node.is_connected()) window->will_remove(node);
}

web::EventTarget* Document::parent_for(const web::Event& event) { return event.type == "load" ? nullptr : window; }

js::Ref<Node> Document::clone_single(Document& /*into*/) const {
  js::Ref<Document> copy = realm().make_as<Document>(interface(), content_type);
  copy->url = url;
  copy->encoding = encoding;
  copy->is_in_quirks_mode = is_in_quirks_mode;
  return copy;
}

void Document::trace(js::Tracer& tracer) const {
  Node::trace(tracer);
  tracer(current_script, implementation, inert_template_document_);
}

}  // namespace taskwheel::html
