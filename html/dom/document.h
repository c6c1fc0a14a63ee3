// https://dom.spec.whatwg.org/#interface-document
#pragma once

#include <array>
#include <unordered_map>
#include <unordered_set>

#include "engine/io/url.h"
#include "html/dom/node.h"

namespace taskwheel::html {

class Text;
class Window;

class DocumentFragment final : public Node {
 public:
  static const js::Interface kInterface;

  explicit DocumentFragment(Document& document) : Node(Type::DocumentFragment, &document) {}

  [[nodiscard]] std::string node_name() const override { return "#document-fragment"; }
  [[nodiscard]] std::optional<std::string> inspect() const override { return node_name(); }

 private:
  js::Ref<Node> clone_single(Document& into) const override;
};

class DocumentType final : public Node {
 public:
  static const js::Interface kInterface;

  DocumentType(Document& document, std::string name, std::string public_id = {}, std::string system_id = {})
      : Node(Type::DocumentType, &document),
        name(std::move(name)),
        public_id(std::move(public_id)),
        system_id(std::move(system_id)) {}

  [[nodiscard]] std::string node_name() const override { return name; }

  const std::string name;
  const std::string public_id;
  const std::string system_id;

 private:
  js::Ref<Node> clone_single(Document& into) const override;
  [[nodiscard]] bool equals_single(const Node& other) const override;
};

/// The connected elements that have each value of one attribute.
class ElementIndex {
 public:
  /// Empty values are not indexed.
  void add(std::string_view key, Element& element);
  void remove(std::string_view key, Element& element);
  /// In no order. Null if there are none.
  [[nodiscard]] const std::unordered_set<Element*>* find(const std::string& key) const;

 private:
  std::unordered_map<std::string, std::unordered_set<Element*>> elements_;
};

class Document final : public Node {
 public:
  static const js::Interface kInterface;

  /// Each kind of change also counts as the ones after it.
  enum class Change : std::uint8_t { Elements, Attributes, Appearance };

  /// The window's document.
  static Document& of(js::Realm& realm);
  /// A document without a window, in which scripts do not run and nothing loads.
  static js::Ref<Document> create(js::Realm& realm, std::string content_type = "text/html");

  explicit Document(std::string content_type);

  [[nodiscard]] bool is_html() const { return is_html_; }
  [[nodiscard]] io::Url base_url() const;
  [[nodiscard]] std::optional<io::Url> parse_url(std::string_view input) const;

  [[nodiscard]] Element* document_element() const { return first_element_child(); }
  [[nodiscard]] Element* head() const;
  [[nodiscard]] Element* body() const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] Element* element_by_id(const std::string& id) const;
  /// `attribute` is "id" or "name".
  ElementIndex& index_for(std::string_view attribute) { return attribute == "id" ? ids_ : names_; }

  js::Ref<Text> create_text_node(std::string data);
  js::Ref<DocumentFragment> create_document_fragment();
  /// Owns the contents of this document's templates.
  Document& inert_template_document();

  void did_change(Change change);
  /// Stays the same until a change of this kind.
  [[nodiscard]] std::uint64_t version(Change change) const { return versions_[static_cast<std::size_t>(change)]; }
  /// Lets whatever points into the subtree move out of it.
  void will_remove(Node& node);
  std::uint32_t next_node_serial() { return ++nodes_made_; }

  [[nodiscard]] std::string node_name() const override { return "#document"; }
  [[nodiscard]] std::optional<std::string> inspect() const override { return node_name(); }
  void trace(js::Tracer& tracer) const override;

  Window* window = nullptr;
  const std::string content_type;
  io::Url url;
  std::string encoding = "UTF-8";
  std::string ready_state = "complete";
  bool is_in_quirks_mode = false;
  js::Ref<Node> current_script;
  js::Ref<js::Cell> implementation;

 private:
  EventTarget* parent_for(const web::Event& event) override;
  js::Ref<Node> clone_single(Document& into) const override;

  bool is_html_;
  ElementIndex ids_;
  ElementIndex names_;
  std::array<std::uint64_t, 3> versions_{};
  std::uint32_t nodes_made_ = 0;
  js::Ref<Document> inert_template_document_;
  mutable std::optional<std::uint64_t> base_href_version_;
  mutable std::optional<std::string> base_href_;
};

extern const js::Interface kHtmlDocument;
extern const js::Interface kXmlDocument;
extern const js::Interface kDomImplementation;

}  // namespace taskwheel::html
