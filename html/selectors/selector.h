// Selector queries. Each throws a SyntaxError for a selector that is not valid.
// https://dom.spec.whatwg.org/#selectors
#pragma once

#include "html/dom/node.h"

namespace taskwheel::html {

Element* query_selector(Node& root, const std::string& selectors);
Nodes query_selector_all(Node& root, const std::string& selectors);
bool matches(Element& element, const std::string& selectors);
Element* closest(Element& element, const std::string& selectors);

}  // namespace taskwheel::html
