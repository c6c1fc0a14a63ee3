// Where things are, for scripts. Each of these members forces layout.
// https://drafts.csswg.org/cssom-view/
#pragma once

#include "engine/js/value.h"
#include "html/rendering/renderer.h"

namespace taskwheel::js {
class InterfaceBuilder;
}

namespace taskwheel::html {

js::Value make_dom_rect(js::Realm& realm, const Rect& rect);
js::Value make_read_only_rect(js::Realm& realm, const Rect& rect);

void define_element_geometry(js::InterfaceBuilder& element);
void define_html_element_geometry(js::InterfaceBuilder& element);
void define_document_geometry(js::InterfaceBuilder& document);
void define_window_geometry(js::InterfaceBuilder& window);

}  // namespace taskwheel::html
