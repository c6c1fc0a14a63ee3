// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
#pragma once

#include <string>

namespace taskwheel::html {

class Element;
class Node;

std::string serialize_children(const Node& parent);
std::string serialize_node(const Node& node);
std::string serialize_start_tag(const Element& element);

}  // namespace taskwheel::html
