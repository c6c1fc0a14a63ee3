// gumbo builds a whole tree, but scripts must see the document grow. So its tree is turned into the list
// of steps that would build it, which can then be taken a few at a time. Only this pair of files knows gumbo.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "html/dom/element.h"

namespace taskwheel::html {

struct TextPosition {
  int line = 0;
  int column = 0;
};

struct TreeStep {
  enum class Kind : std::uint8_t { Doctype, Element, Text, Comment, EndOfScript };
  static constexpr std::size_t kRoot = SIZE_MAX;

  struct Attribute {
    QualifiedName name;
    std::string value;
    TextPosition position;
  };

  Kind kind;
  std::size_t parent = kRoot;  ///< The step that made the parent, or the script that ends.
  QualifiedName name;          ///< Of an element or a doctype.
  std::string text;
  std::vector<Attribute> attributes;  ///< A doctype's are its public and system ids.
  bool is_implied = false;            ///< An element without a tag in the source.
  TextPosition position;              ///< EndOfScript: where its text starts.
  std::size_t end_offset = 0;         ///< EndOfScript: just past its end tag.
};

struct ParsedTree {
  std::vector<TreeStep> steps;
  bool is_in_quirks_mode = false;
};

/// Parses a document or, with a context, the contents of such an element. Gives no steps once the loop has stopped.
/// What gumbo cannot parse is a script's exception, or outside script a std::runtime_error.
ParsedTree parse_tree(js::Realm& realm, std::string_view markup, const Element* context = nullptr);

/// Takes steps, remembering the node that each made.
class TreeBuilder {
 public:
  enum class Origin : bool { Document, Fragment };

  TreeBuilder(Node& root, Origin origin) : root_(root), origin_(origin) {}

  void take(const TreeStep& step);
  [[nodiscard]] std::size_t steps_taken() const { return nodes_.size(); }
  [[nodiscard]] Node* node_of(std::size_t step) const { return nodes_[step].get(); }

 private:
  js::Ref<Node> make_node(const TreeStep& step, Document& document) const;

  js::Ref<Node> root_;
  Origin origin_;
  Nodes nodes_;
};

}  // namespace taskwheel::html
