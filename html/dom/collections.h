// https://dom.spec.whatwg.org/#old-style-collections
#pragma once

#include <functional>

#include "engine/js/exotic.h"
#include "html/dom/node.h"

namespace taskwheel::html {

extern const js::Interface kNodeList;
extern const js::Interface kHtmlCollection;

/// What a live collection's filter looks at.
enum class Dependence : std::uint8_t { Tree, Attributes, State };
/// Must hold no script value.
using ElementFilter = std::function<bool(const Element&)>;

js::Ref<js::ExoticCell> make_static_node_list(js::Realm& realm, Nodes nodes,
                                              const js::Interface& interface = kNodeList);
js::Ref<js::ExoticCell> make_child_node_list(Node& parent);
js::Ref<js::ExoticCell> make_child_element_collection(Node& parent);
js::Ref<js::ExoticCell> make_descendant_collection(Node& root, Dependence dependence, ElementFilter filter,
                                                   const js::Interface& interface = kHtmlCollection);

/// Adds `length`, `item` and iteration to an interface whose cells are exotic.
void define_indexed_collection(js::InterfaceBuilder& builder);

}  // namespace taskwheel::html
