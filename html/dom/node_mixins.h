// Members that several kinds of node share.
#pragma once

namespace taskwheel::js {
class InterfaceBuilder;
}

namespace taskwheel::html {

/// https://dom.spec.whatwg.org/#interface-parentnode
void define_parent_node(js::InterfaceBuilder& builder);
/// https://dom.spec.whatwg.org/#interface-childnode
void define_child_node(js::InterfaceBuilder& builder);
/// https://dom.spec.whatwg.org/#interface-nondocumenttypechildnode
void define_element_siblings(js::InterfaceBuilder& builder);
/// The `getElementsBy…` methods of documents and elements.
void define_element_queries(js::InterfaceBuilder& builder);

}  // namespace taskwheel::html
