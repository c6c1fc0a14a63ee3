#include "html/dom/collections.h"

#include <algorithm>
#include <array>

#include "engine/js/bindings.h"
#include "engine/js/builtins/array.h"
#include "html/dom/document.h"
#include "html/dom/element.h"

namespace taskwheel::html {
namespace {

class StaticNodeList final : public js::ExoticCell {
 public:
  explicit StaticNodeList(Nodes nodes) : nodes_(std::move(nodes)) {}

  std::uint32_t length() override { return nodes_.size(); }
  js::Value indexed_property(std::uint32_t index) override { return nodes_[index].value(); }
  void trace(js::Tracer& tracer) const override { tracer(nodes_); }

 private:
  Nodes nodes_;
};

/// Finds its members by walking the tree from the nearest known one, so that a loop over it is linear,
/// even one that takes members from either end.
class LiveCollection : public js::ExoticCell {
 public:
  js::Value indexed_property(std::uint32_t index) override {
    refresh();
    if (!cursor_ || index < distance(index, cursor_index_)) move_cursor(advance(nullptr, true), 0);
    if (const std::uint32_t last = length() - 1; last - index < distance(index, cursor_index_))
      move_cursor(advance(nullptr, false), last);
    while (cursor_index_ < index) move_cursor(advance(cursor_, true), cursor_index_ + 1);
    while (cursor_index_ > index) move_cursor(advance(cursor_, false), cursor_index_ - 1);
    return cursor_->value();
  }

  [[nodiscard]] Names names() const override { return implements(kHtmlCollection) ? Names::Hidden : Names::None; }

  std::optional<js::Value> named_property(const std::string& name) override {
    for (Node* node = nullptr; !name.empty() && (node = advance(node, true));) {
      const auto names = names_of(*node);
      if (names[0] == name || names[1] == name) return node->value();
    }
    return std::nullopt;
  }

  std::vector<std::string> property_names() override {
    std::vector<std::string> all;
    for (Node* node = nullptr; names() != Names::None && (node = advance(node, true));) {
      for (const std::string_view name : names_of(*node)) {
        if (!name.empty() && std::find(all.begin(), all.end(), name) == all.end()) all.emplace_back(name);
      }
    }
    return all;
  }

  void trace(js::Tracer& tracer) const override { tracer(root_); }

 protected:
  explicit LiveCollection(Node& root) : root_(root) {}

  /// The next member after `node`, or before it. Null starts from the matching end.
  virtual Node* advance(Node* node, bool forwards) const = 0;
  /// Stays the same for as long as the members do.
  [[nodiscard]] virtual std::uint64_t version() const = 0;

  /// Forgets what the tree has outdated.
  void refresh() {
    const std::pair now(&root_->document(), version());
    if (std::exchange(known_version_, now) == now) return;
    cursor_ = nullptr;
    known_length_.reset();
  }

  js::Ref<Node> root_;
  std::optional<std::uint32_t> known_length_;

 private:
  static std::uint32_t distance(std::uint32_t a, std::uint32_t b) { return a > b ? a - b : b - a; }

  static std::array<std::string_view, 2> names_of(const Node& node) {
    const auto& element = static_cast<const Element&>(node);
    return {element.attribute_or_empty("id"), element.is_html() ? element.attribute_or_empty("name") : ""};
  }

  void move_cursor(Node* node, std::uint32_t index) {
    cursor_ = node;
    cursor_index_ = index;
  }

  std::pair<Document*, std::uint64_t> known_version_;
  Node* cursor_ = nullptr;
  std::uint32_t cursor_index_ = 0;
};

class ChildCollection final : public LiveCollection {
 public:
  ChildCollection(Node& parent, bool only_elements) : LiveCollection(parent), only_elements_(only_elements) {}

  std::uint32_t length() override { return only_elements_ ? root_->child_element_count() : root_->child_count(); }

 private:
  Node* advance(Node* node, bool forwards) const override {
    do {
      node = node ? (forwards ? node->next_sibling() : node->previous_sibling())
                  : (forwards ? root_->first_child() : root_->last_child());
    } while (node && only_elements_ && !node->is_element());
    return node;
  }

  [[nodiscard]] std::uint64_t version() const override { return root_->children_version(); }

  bool only_elements_;
};

class DescendantCollection final : public LiveCollection {
 public:
  DescendantCollection(Node& root, Dependence dependence, ElementFilter filter)
      : LiveCollection(root), dependence_(dependence), filter_(std::move(filter)) {}

  std::uint32_t length() override {
    refresh();
    if (!known_length_) {
      known_length_ = 0;
      for (Node* node = nullptr; (node = advance(node, true));) ++*known_length_;
    }
    return *known_length_;
  }

 private:
  Node* advance(Node* node, bool forwards) const override {
    Node* root = root_.get();
    do {
      node = forwards ? (node ? node : root)->following(root)
             : node   ? node->preceding(root)
                      : &root->last_inclusive_descendant();
      if (node == root) return nullptr;
    } while (node && !(node->is_element() && filter_(*static_cast<Element*>(node))));
    return node;
  }

  [[nodiscard]] std::uint64_t version() const override {
    return root_->document().version(dependence_ == Dependence::Tree         ? Document::Change::Elements
                                     : dependence_ == Dependence::Attributes ? Document::Change::Attributes
                                                                             : Document::Change::Appearance);
  }

  Dependence dependence_;
  ElementFilter filter_;
};

js::ExoticCell& require_collection(js::Realm& realm, const js::Value& self) {
  js::ExoticCell* collection = self.cell() ? self.cell()->exotic_properties() : nullptr;
  if (!collection) js::throw_call_error(realm, "Illegal invocation");
  return *collection;
}

std::uint32_t collection_length(const js::Value& self, js::Realm& realm) {
  return require_collection(realm, self).length();
}

js::Value collection_item(const js::Value& self, js::Realm& realm, std::uint32_t index) {
  js::ExoticCell& collection = require_collection(realm, self);
  return index < collection.length() ? collection.indexed_property(index) : nullptr;
}

js::Value collection_named_item(const js::Value& self, js::Realm& realm, const std::string& name) {
  return require_collection(realm, self).named_property(name).value_or(nullptr);
}

void define_node_list(js::InterfaceBuilder& list) {
  define_indexed_collection(list);
  js::define_value_iterator(list);
}

void define_html_collection(js::InterfaceBuilder& collection) {
  define_indexed_collection(collection);
  collection.method<&collection_named_item>("namedItem");
}

}  // namespace

const js::Interface kNodeList{"NodeList", nullptr, &define_node_list};
const js::Interface kHtmlCollection{"HTMLCollection", nullptr, &define_html_collection};

void define_indexed_collection(js::InterfaceBuilder& builder) {
  builder.readonly<&collection_length>("length").method<&collection_item>("item");
  js::define_indexed_iterator(builder);
}

js::Ref<js::ExoticCell> make_static_node_list(js::Realm& realm, Nodes nodes, const js::Interface& interface) {
  return realm.make_as<StaticNodeList>(interface, std::move(nodes));
}

js::Ref<js::ExoticCell> make_child_node_list(Node& parent) {
  return parent.realm().make_as<ChildCollection>(kNodeList, parent, false);
}

js::Ref<js::ExoticCell> make_child_element_collection(Node& parent) {
  return parent.realm().make_as<ChildCollection>(kHtmlCollection, parent, true);
}

js::Ref<js::ExoticCell> make_descendant_collection(Node& root, Dependence dependence, ElementFilter filter,
                                                   const js::Interface& interface) {
  return root.realm().make_as<DescendantCollection>(interface, root, dependence, std::move(filter));
}

}  // namespace taskwheel::html
