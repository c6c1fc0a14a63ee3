#include "html/parser/tree_steps.h"

#include <fmt/core.h>
#include <gumbo.h>

#include <algorithm>
#include <cstring>
#include <memory_resource>

#include "engine/io/ascii.h"
#include "engine/js/errors.h"
#include "engine/js/realm.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/elements/custom_elements.h"
#include "html/elements/html_element.h"
#include "html/scripting/script_element.h"

namespace taskwheel::html {
namespace {

/// As in browsers, an element nested deeper becomes a sibling instead.
constexpr std::size_t kDeepestNesting = 512;

template <typename T>
std::span<T* const> items_of(const GumboVector& vector) {
  return {reinterpret_cast<T* const*>(vector.data), vector.length};
}

TextPosition position_of(const GumboSourcePosition& position) {
  return {static_cast<int>(position.line), static_cast<int>(position.column)};
}

QualifiedName name_of(const GumboElement& element) {
  GumboStringPiece written = element.original_tag;
  if (written.length > 0 && (element.tag == GUMBO_TAG_UNKNOWN || element.tag_namespace == GUMBO_NAMESPACE_SVG))
    gumbo_tag_from_original_text(&written);
  const char* svg_name = element.tag_namespace == GUMBO_NAMESPACE_SVG && written.length > 0
                             ? gumbo_normalize_svg_tagname(&written)
                             : nullptr;
  constexpr std::string_view kNamespaces[] = {namespaces::kHtml, namespaces::kSvg, namespaces::kMathMl};
  return {svg_name                           ? svg_name
          : element.tag == GUMBO_TAG_UNKNOWN ? ascii::lower({written.data, written.length})
                                             : gumbo_normalized_tagname(element.tag),
          kNamespaces[element.tag_namespace]};
}

TreeStep::Attribute attribute_of(const GumboAttribute& attribute) {
  static constexpr std::pair<std::string_view, std::string_view> kNamespaces[] = {
      {}, {namespaces::kXlink, "xlink"}, {namespaces::kXml, "xml"}, {namespaces::kXmlns, "xmlns"}};
  const auto [uri, prefix] = kNamespaces[attribute.attr_namespace];
  TextPosition position = position_of(attribute.value_start);
  const std::string_view written(attribute.original_value.data, attribute.original_value.length);
  position.column += written.starts_with('"') || written.starts_with('\'');
  return {{attribute.name, uri, prefix == attribute.name ? "" : prefix}, attribute.value, position};
}

class Flattener {
 public:
  explicit Flattener(std::string_view markup) : markup_(markup) {}

  std::vector<TreeStep> flatten(const GumboVector& top, const GumboDocument* document) && {
    if (document && document->has_doctype) {
      steps_.push_back(
          {.kind = TreeStep::Kind::Doctype,
           .name = {document->name},
           .attributes = {{.value = document->public_identifier}, {.value = document->system_identifier}}});
    }
    open_.push_back({items_of<GumboNode>(top), TreeStep::kRoot});
    while (!open_.empty()) {
      auto& [children, parent] = open_.back();
      if (children.empty()) {
        open_.pop_back();
        continue;
      }
      const GumboNode& node = *children.front();
      children = children.subspan(1);
      add(node, parent);
    }
    return std::move(steps_);
  }

 private:
  struct Level {
    std::span<GumboNode* const> children;  ///< Those still to add.
    std::size_t parent;
  };

  void add(const GumboNode& node, std::size_t parent) {
    if (node.type != GUMBO_NODE_ELEMENT && node.type != GUMBO_NODE_TEMPLATE) {
      return steps_.push_back({.kind = node.type == GUMBO_NODE_COMMENT ? TreeStep::Kind::Comment : TreeStep::Kind::Text,
                               .parent = parent,
                               .text = node.v.text.text});
    }
    const GumboElement& element = node.v.element;
    const std::size_t index = steps_.size();
    steps_.push_back({.kind = TreeStep::Kind::Element,
                      .parent = parent,
                      .name = name_of(element),
                      .is_implied = element.original_tag.length == 0});
    for (const GumboAttribute* attribute : items_of<GumboAttribute>(element.attributes))
      steps_.back().attributes.push_back(attribute_of(*attribute));

    const bool is_closed = element.original_tag.length > 0 && element.original_end_tag.length > 0;
    const auto children = items_of<GumboNode>(element.children);
    if (steps_.back().name == QualifiedName{"script", namespaces::kHtml}) {
      if (!children.empty()) add(*children[0], index);
      if (!is_closed) return;
      steps_.push_back({.kind = TreeStep::Kind::EndOfScript,
                        .parent = index,
                        .position = position_of(children.empty() ? element.start_pos : children[0]->v.text.start_pos),
                        .end_offset = static_cast<std::size_t>(element.original_end_tag.data - markup_.data()) +
                                      element.original_end_tag.length});
    } else if (element.tag == GUMBO_TAG_NOSCRIPT && is_closed) {
      // gumbo parses as if scripting were off. With it on, the content is text.
      steps_.push_back(
          {.kind = TreeStep::Kind::Text,
           .parent = index,
           .text = {element.original_tag.data + element.original_tag.length, element.original_end_tag.data}});
    } else {
      open_.push_back({children, open_.size() < kDeepestNesting ? index : parent});
    }
  }

  std::string_view markup_;
  std::vector<TreeStep> steps_;
  std::vector<Level> open_;
};

/// Thrown through gumbo, which owns nothing but its memory.
struct AbandonedParse {
  const char* problem;  ///< Null if the loop has stopped.
};

/// Gives gumbo memory that is freed all at once, since its own clean-up recurses and would overflow the stack on deep
/// markup. It allocates for every token, so this is also where its work is watched.
class GumboArena {
 public:
  explicit GumboArena(loop::EventLoop& loop) : loop_(loop) {}

  void* allocate(std::size_t size) {
    constexpr std::int64_t kSteps = 10;
    loop_.meter().charge(kSteps);
    loop_.meter().check_clock();
    if (loop_.stopped()) throw AbandonedParse{nullptr};
    // Zeroed, since gumbo reads a fragment's quirks mode without ever setting it.
    void* block = std::memset(memory_.allocate(size), 0, size);
    if (size == sizeof(GumboNode)) note_node(static_cast<const GumboNode*>(block));
    return block;
  }

  [[nodiscard]] unsigned latest_line() const { return latest_element_ ? latest_element_->v.element.start_pos.line : 1; }

 private:
  /// A string or a list may have a node's size, but never both an element's type and a parent.
  void note_node(const GumboNode* block) {
    constexpr std::size_t kElementsBetweenChecks = 256;
    const GumboNode* filled = std::exchange(latest_block_, block);
    if (!filled || std::memcmp(&filled->type, &kElementType, sizeof kElementType) != 0 || !filled->parent) return;
    latest_element_ = filled;
    if (++element_count_ % kElementsBetweenChecks != 0) return;
    std::size_t depth = 0;
    for (; filled; filled = filled->parent) ++depth;
    if (depth > kMostOpenElements) throw AbandonedParse{"more than 5,000 elements are open at once"};
  }

  static constexpr GumboNodeType kElementType = GUMBO_NODE_ELEMENT;
  /// For most tags gumbo searches all the open elements.
  static constexpr std::size_t kMostOpenElements = 5000;

  loop::EventLoop& loop_;
  std::pmr::monotonic_buffer_resource memory_;
  const GumboNode* latest_block_ = nullptr;
  const GumboNode* latest_element_ = nullptr;
  std::size_t element_count_ = 0;
};

ParsedTree run_gumbo(GumboArena& arena, std::string_view markup, const Element* context) {
  GumboOptions options = kGumboDefaultOptions;
  options.allocator = [](void* erased, std::size_t size) { return static_cast<GumboArena*>(erased)->allocate(size); };
  options.deallocator = [](void*, void*) {};
  options.userdata = &arena;
  options.tab_stop = 1;
  options.max_errors = 0;
  if (context) {
    options.fragment_context = gumbo_tag_enum(context->local_name().c_str());
    options.fragment_namespace = context->namespace_uri() == namespaces::kSvg      ? GUMBO_NAMESPACE_SVG
                                 : context->namespace_uri() == namespaces::kMathMl ? GUMBO_NAMESPACE_MATHML
                                                                                   : GUMBO_NAMESPACE_HTML;
  }
  const GumboOutput& output = *gumbo_parse_with_options(&options, markup.empty() ? "" : markup.data(), markup.size());
  const GumboDocument& document = output.document->v.document;
  return {context ? Flattener(markup).flatten(output.root->v.element.children, nullptr)
                  : Flattener(markup).flatten(document.children, &document),
          document.doc_type_quirks_mode == GUMBO_DOCTYPE_QUIRKS};
}

}  // namespace

/// Stands in for the C library's `__assert_fail`; see html/CMakeLists.txt.
extern "C" [[noreturn]] void taskwheel_gumbo_failed(const char*, const char*, unsigned, const char*) {
  throw AbandonedParse{"the parser cannot follow the way that its tags are nested"};
}

ParsedTree parse_tree(js::Realm& realm, std::string_view markup, const Element* context) {
  GumboArena arena(realm.loop());
  try {
    return run_gumbo(arena, markup, context);
  } catch (const AbandonedParse& failure) {
    if (!failure.problem) return {};
    const std::string message =
        fmt::format("cannot parse the markup near its line {}: {}", arena.latest_line(), failure.problem);
    if (js::can_throw(realm)) web::throw_dom_exception(realm, "NotSupportedError", "taskwheel " + message + '.');
    throw std::runtime_error(message);
  }
}

void TreeBuilder::take(const TreeStep& step) {
  Node* parent = step.parent == TreeStep::kRoot ? root_.get() : node_of(step.parent);
  if (parent && parent->template_contents()) parent = parent->template_contents();
  // The step counts as taken before the node goes in, since that can run script which parses more.
  const js::Ref<Node> node =
      nodes_.emplace_back(parent && !parent->is_character_data() ? make_node(step, parent->document()) : nullptr);
  if (!node) return;
  if (origin_ == Origin::Document) root_->realm().finish_native_call();
  parent->insert(*node, nullptr);
  if (origin_ == Origin::Document) root_->realm().finish_native_call();
}

js::Ref<Node> TreeBuilder::make_node(const TreeStep& step, Document& document) const {
  switch (step.kind) {
    case TreeStep::Kind::Doctype:
      return document.realm().make<DocumentType>(document, step.name.local, step.attributes[0].value,
                                                 step.attributes[1].value);
    case TreeStep::Kind::Text: return document.create_text_node(step.text);
    case TreeStep::Kind::Comment: return document.realm().make<Comment>(document, step.text);
    case TreeStep::Kind::EndOfScript: return nullptr;
    case TreeStep::Kind::Element: break;
  }
  const auto is = std::find_if(step.attributes.begin(), step.attributes.end(),
                               [](const auto& each) { return each.name.local == "is"; });
  js::Ref<Element> element =
      create_element_synchronously(document, step.name, is == step.attributes.end() ? "" : is->value);
  if (auto* script = js::as<ScriptElement>(element.get()))
    script->mark_as_parsed(/*is_inert=*/origin_ == Origin::Fragment);
  for (const auto& [name, value, position] : step.attributes) {
    element->set_attribute(name, value);
    auto* html =
        origin_ == Origin::Document && name.local.starts_with("on") ? js::as<HtmlElement>(element.get()) : nullptr;
    if (html) html->set_handler_attribute(name.local, &value, position.line, position.column);
  }
  return element;
}

}  // namespace taskwheel::html
