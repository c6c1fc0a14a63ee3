// Custom elements. Their callbacks wait until the DOM call that caused them is about to return.
// https://html.spec.whatwg.org/multipage/custom-elements.html
#pragma once

#include "html/dom/element.h"

namespace taskwheel::js {
class Call;
class ObjectBuilder;
}  // namespace taskwheel::js

namespace taskwheel::html {

bool is_valid_custom_element_name(std::string_view name);

/// Makes a new built-in element wait for the definition named by its `is` value, if that is a valid name.
void customize(Element& element, std::string_view is_value);
/// As create_element, but runs a defined element's constructor at once.
js::Ref<Element> create_element_synchronously(Document& document, QualifiedName name, std::string_view is_value = {});

// Each of these does nothing for an element that is not custom, or is not yet defined.
void try_to_upgrade(Element& element);
/// `callback` is "connectedCallback" or one of its kin.
void enqueue_callback_reaction(Element& element, std::string_view callback, js::Arguments arguments = {});
void enqueue_attribute_reaction(Element& element, const QualifiedName& name, const std::string* old_value,
                                const std::string* value);

/// What `super()` does in a class that extends HTMLElement.
js::Ref<Element> construct_html_element(const js::Call& call);

/// Adds `customElements`.
void define_custom_elements(js::ObjectBuilder& window);

}  // namespace taskwheel::html
