// Scrolling that may involve several scroll containers, and its members for scripts.
// https://drafts.csswg.org/cssom-view/#scrolling
#pragma once

#include "engine/js/value.h"
#include "html/rendering/renderer.h"

namespace taskwheel::js {
class InterfaceBuilder;
}

namespace taskwheel::html {

class Element;

/// The first four are those of scrollIntoView.
enum class ScrollAlignment : std::uint8_t { Start, Centre, End, Nearest, CentreIfNeeded };

void scroll_into_view(const Element& element, ScrollAlignment horizontal, ScrollAlignment vertical);
/// How far to scroll `port` to align `target` in it.
Point scroll_delta(const Rect& target, const Rect& port, ScrollAlignment horizontal, ScrollAlignment vertical);
/// As the wheel does: moves the nearest scroll container that can move, from `start` outwards.
void scroll_as_user(js::Realm& realm, Element* start, Point delta);

void define_element_scrolling(js::InterfaceBuilder& element);
void define_document_scrolling(js::InterfaceBuilder& document);
void define_window_scrolling(js::InterfaceBuilder& window);

/// Whether the element's scroll position and client area are the viewport's.
bool stands_for_viewport(const Element& element);

}  // namespace taskwheel::html
