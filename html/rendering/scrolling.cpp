// Deviation: `behavior: "smooth"` scrolls at once.
#include "html/rendering/scrolling.h"

#include <array>
#include <cmath>

#include "engine/web/web_idl.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/rendering/view.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

/// `start` is relative to the port's.
int alignment_shift(int start, int size, int port_size, ScrollAlignment alignment) {
  const int past_end = start + size - port_size;
  const int centre = start + size / 2;
  switch (alignment) {
    case ScrollAlignment::Start: return start;
    case ScrollAlignment::End: return past_end;
    case ScrollAlignment::Nearest: return std::clamp(0, std::min(start, past_end), std::max(start, past_end));
    case ScrollAlignment::CentreIfNeeded:
      if (centre >= 0 && centre < port_size) return 0;
      break;
    case ScrollAlignment::Centre: break;
  }
  return centre - port_size / 2;
}

// https://drafts.csswg.org/cssom-view/#dom-document-scrollingelement
Element* scrolling_element(const Document& document) {
  return document.is_in_quirks_mode ? document.body() : document.document_element();
}

Point scroll_position_of(Window& window) { return window.realm().state<View>().scroll_position(); }
Point scroll_position_of(Element& element) {
  View& view = element.realm().state<View>();
  return stands_for_viewport(element) ? view.scroll_position() : view.scroll_position(element);
}

void perform_scroll(Window& window, Point position) { window.realm().state<View>().scroll_to(position); }
void perform_scroll(Element& element, Point position) {
  View& view = element.realm().state<View>();
  stands_for_viewport(element) ? view.scroll_to(position) : view.scroll_to(element, position);
}

int to_scroll_pixels(double value) {
  return std::isfinite(value) ? static_cast<int>(std::lround(std::clamp(value, -1e9, 1e9))) : 0;
}

/// The arguments of scrollTo and scrollBy: two numbers, or a dictionary in which either may be missing.
Point read_scroll_arguments(js::Realm& realm, js::Arguments arguments, Point fallback) {
  if (arguments.size() >= 2)
    return {to_scroll_pixels(js::to_number(realm, arguments[0])), to_scroll_pixels(js::to_number(realm, arguments[1]))};
  const auto options = js::Dictionary::from_js(realm, arguments[0]);
  return {to_scroll_pixels(options.get<double>("left", fallback.x)),
          to_scroll_pixels(options.get<double>("top", fallback.y))};
}

template <typename Target>
void scroll_target_to(Target& target, js::Arguments arguments) {
  perform_scroll(target, read_scroll_arguments(target.realm(), arguments, scroll_position_of(target)));
}

template <typename Target>
void scroll_target_by(Target& target, js::Arguments arguments) {
  const Point delta = read_scroll_arguments(target.realm(), arguments, {});
  perform_scroll(target, scroll_position_of(target) + delta);
}

template <typename Target>
void define_scroll_methods(js::InterfaceBuilder& target) {
  target.method<&scroll_target_to<Target>>("scroll");
  target.method<&scroll_target_to<Target>>("scrollTo");
  target.method<&scroll_target_by<Target>>("scrollBy");
}

template <int Point::*kAxis>
js::Value window_scroll(const js::Call& call) {
  return scroll_position_of(Window::of(call.realm())).*kAxis;
}

template <int Point::*kAxis>
int element_scroll(Element& element) {
  return scroll_position_of(element).*kAxis;
}

template <int Point::*kAxis>
void set_element_scroll(Element& element, double value) {
  Point position = scroll_position_of(element);
  position.*kAxis = to_scroll_pixels(value);
  perform_scroll(element, position);
}

template <int Size::*kSide>
int scroll_size(const Element& element) {
  View& view = element.realm().state<View>();
  if (stands_for_viewport(element)) return view.content_size().*kSide;
  const auto box = view.geometry(element);
  return box && !box->is_inline ? box->scroll_size.*kSide : 0;
}

void scroll_into_view_from_script(const Element& element, const std::optional<js::Value>& argument) {
  using enum ScrollAlignment;
  if (!argument || !argument->is_object())
    return scroll_into_view(element, Nearest,
                            !argument || argument->is_null() || js::to_boolean(*argument) ? Start : End);
  const auto read = [&](const char* name, ScrollAlignment fallback) {
    constexpr std::array<std::string_view, 4> kNames{"start", "center", "end", "nearest"};
    const js::Value value = js::get(element.realm(), *argument, name);
    if (value.is_undefined()) return fallback;
    return static_cast<ScrollAlignment>(web::to_enumeration(element.realm(), value, "ScrollLogicalPosition", kNames));
  };
  const ScrollAlignment vertical = read("block", Start);
  scroll_into_view(element, read("inline", Nearest), vertical);
}

}  // namespace

bool stands_for_viewport(const Element& element) {
  return element.document().window && scrolling_element(element.document()) == &element;
}

Point scroll_delta(const Rect& target, const Rect& port, ScrollAlignment horizontal, ScrollAlignment vertical) {
  return {alignment_shift(target.x - port.x, target.width, port.width, horizontal),
          alignment_shift(target.y - port.y, target.height, port.height, vertical)};
}

// https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view
void scroll_into_view(const Element& element, ScrollAlignment horizontal, ScrollAlignment vertical) {
  View& view = element.realm().state<View>();
  const auto delta_in = [&](const Rect& port) {
    return scroll_delta(view.bounding_rect(element), port, horizontal, vertical);
  };
  for (auto box = view.geometry(element); box;) {
    Element* container = view.container_of(*box);
    if (!container) {
      if (!box->is_fixed) view.scroll_to(view.scroll_position() + delta_in(view.viewport_rect()));
      return;
    }
    box = view.geometry(*container);
    if (box && box->is_scroll_container) view.scroll_to(*container, box->scroll + delta_in(box->padding_box));
  }
}

void scroll_as_user(js::Realm& realm, Element* start, Point delta) {
  View& view = realm.state<View>();
  for (Element* element = start; element;) {
    const auto box = view.geometry(*element);
    if (!box) break;
    view.scroll_to(*element, box->scroll + Point{box->user_scrolls_x ? delta.x : 0, box->user_scrolls_y ? delta.y : 0});
    if (view.scroll_position(*element) != box->scroll) return;
    element = view.container_of(*box);
  }
  view.scroll_to(view.scroll_position() + delta);
}

void define_element_scrolling(js::InterfaceBuilder& element) {
  define_scroll_methods<Element>(element);
  element.attribute<&element_scroll<&Point::x>, &set_element_scroll<&Point::x>>("scrollLeft")
      .attribute<&element_scroll<&Point::y>, &set_element_scroll<&Point::y>>("scrollTop")
      .readonly<&scroll_size<&Size::width>>("scrollWidth")
      .readonly<&scroll_size<&Size::height>>("scrollHeight")
      .method<&scroll_into_view_from_script>("scrollIntoView");
}

void define_document_scrolling(js::InterfaceBuilder& document) {
  document.readonly<&scrolling_element>("scrollingElement");
}

void define_window_scrolling(js::InterfaceBuilder& window) {
  define_scroll_methods<Window>(window);
  for (const char* name : {"scrollX", "pageXOffset"}) web::define_replaceable(window, name, &window_scroll<&Point::x>);
  for (const char* name : {"scrollY", "pageYOffset"}) web::define_replaceable(window, name, &window_scroll<&Point::y>);
}

}  // namespace taskwheel::html
