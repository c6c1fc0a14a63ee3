#include "html/parser/serializer.h"

#include "engine/io/ascii.h"
#include "html/dom/character_data.h"
#include "html/dom/element.h"

namespace taskwheel::html {
namespace {

void append_escaped(std::string& markup, std::string_view text, bool is_attribute) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text.front();
    if (c == '&') {
      markup += "&amp;";
    } else if (c == '<') {
      markup += "&lt;";
    } else if (c == '>') {
      markup += "&gt;";
    } else if (c == '"' && is_attribute) {
      markup += "&quot;";
    } else if (text.starts_with(kNoBreakSpace)) {
      markup += "&nbsp;";
      text.remove_prefix(kNoBreakSpace.size() - 1);
    } else {
      markup += c;
    }
  }
}

bool is_void_element(const Element& element) {
  return element.is_html() &&
         ascii::is_one_of(element.local_name(),
                          {"area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input",
                           "keygen", "link", "meta", "param", "source", "track", "wbr"});
}

bool holds_raw_text(const Element* element) {
  return element && element->is_html() &&
         ascii::is_one_of(element->local_name(),
                          {"style", "script", "xmp", "iframe", "noembed", "noframes", "plaintext", "noscript"});
}

const Node* first_serialized_child(const Node& node) {
  return (node.template_contents() ? *node.template_contents() : node).first_child();
}

/// Writes all of a node that comes before its children. Returns true if an end tag must follow them.
bool append_opening(std::string& markup, const Node& node) {
  switch (node.type()) {
    case Node::Type::Element:
      markup += serialize_start_tag(*as_element(&node));
      return !is_void_element(*as_element(&node));
    case Node::Type::Text:
      if (const std::string& data = static_cast<const Text&>(node).data(); holds_raw_text(node.parent_element())) {
        markup += data;
      } else {
        append_escaped(markup, data, false);
      }
      break;
    case Node::Type::Comment: markup += "<!--" + *node.node_value() + "-->"; break;
    case Node::Type::ProcessingInstruction: markup += "<?" + node.node_name() + ' ' + *node.node_value() + '>'; break;
    case Node::Type::DocumentType: markup += "<!DOCTYPE " + node.node_name() + '>'; break;
    default: break;
  }
  return false;
}

std::string serialize_from(const Node* node, bool with_siblings) {
  std::string markup;
  std::vector<const Element*> open;
  while (node || !open.empty()) {
    if (!node) {
      markup.append("</").append(open.back()->qualified_name()) += '>';
      node = open.back();
      open.pop_back();
    } else if (append_opening(markup, *node)) {
      node = first_serialized_child(*open.emplace_back(as_element(node)));
      continue;
    }
    node = with_siblings || !open.empty() ? node->next_sibling() : nullptr;
  }
  return markup;
}

}  // namespace

std::string serialize_children(const Node& parent) {
  return parent.is_element() && is_void_element(*as_element(&parent))
             ? ""
             : serialize_from(first_serialized_child(parent), true);
}

std::string serialize_node(const Node& node) { return serialize_from(&node, false); }

std::string serialize_start_tag(const Element& element) {
  std::string markup = '<' + element.qualified_name();
  for (const Attribute& attribute : element.attributes()) {
    markup.append(" ").append(attribute.name.qualified()).append("=\"");
    append_escaped(markup, attribute.value, true);
    markup += '"';
  }
  return markup += '>';
}

}  // namespace taskwheel::html
