#include "html/rendering/geometry.h"

#include <algorithm>

#include "engine/web/web_idl.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/rendering/computed_style.h"
#include "html/rendering/intersection_observer.h"
#include "html/rendering/media_query_list.h"
#include "html/rendering/resize_observer.h"
#include "html/rendering/scrolling.h"
#include "html/rendering/view.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

// https://drafts.fxtf.org/geometry/#DOMRect
struct DomRect final : js::Cell {
  static const js::Interface kInterface;

  DomRect(double x, double y, double width, double height) : x(x), y(y), width(width), height(height) {}

  [[nodiscard]] double top() const { return std::min(y, y + height); }
  [[nodiscard]] double right() const { return std::max(x, x + width); }
  [[nodiscard]] double bottom() const { return std::max(y, y + height); }
  [[nodiscard]] double left() const { return std::min(x, x + width); }

  [[nodiscard]] js::Value to_json() const {
    js::Value json = js::make_object(realm());
    for (const char* name : {"x", "y", "width", "height", "top", "right", "bottom", "left"})
      js::define_property(realm(), json, name, js::get(realm(), value(), name));
    return json;
  }

  double x;
  double y;
  double width;
  double height;
};

js::Ref<DomRect> construct_dom_rect(const js::Call& call, std::optional<double> x, std::optional<double> y,
                                    std::optional<double> width, std::optional<double> height) {
  return call.realm().make_as<DomRect>(call.constructed_interface(), x.value_or(0), y.value_or(0), width.value_or(0),
                                       height.value_or(0));
}

void define_read_only_rect(js::InterfaceBuilder& rect) {
  rect.constructor<&construct_dom_rect>()
      .readonly<&DomRect::x>("x")
      .readonly<&DomRect::y>("y")
      .readonly<&DomRect::width>("width")
      .readonly<&DomRect::height>("height")
      .readonly<&DomRect::top>("top")
      .readonly<&DomRect::right>("right")
      .readonly<&DomRect::bottom>("bottom")
      .readonly<&DomRect::left>("left")
      .method<&DomRect::to_json>("toJSON");
}

void define_writable_rect(js::InterfaceBuilder& rect) {
  rect.constructor<&construct_dom_rect>()
      .attribute<&DomRect::x>("x")
      .attribute<&DomRect::y>("y")
      .attribute<&DomRect::width>("width")
      .attribute<&DomRect::height>("height");
}

const js::Interface DomRect::kInterface{"DOMRectReadOnly", nullptr, &define_read_only_rect};
const js::Interface kDomRect{"DOMRect", &DomRect::kInterface, &define_writable_rect};

View& view_of(const js::Cell& cell) { return cell.realm().state<View>(); }

js::Value bounding_client_rect(const Element& element) {
  return make_dom_rect(element.realm(), view_of(element).bounding_rect(element));
}

std::vector<js::Value> client_rect_list(const Element& element) {
  std::vector<js::Value> rects;
  for (const Rect& rect : view_of(element).client_rects(element)) rects.push_back(make_dom_rect(element.realm(), rect));
  return rects;
}

template <int Rect::*kSide>
int offset_size(const Element& element) {
  return view_of(element).bounding_rect(element).*kSide;
}

Element* element_from_point(const Document& document, int x, int y) {
  return document.window ? view_of(document).element_at({x, y}) : nullptr;
}

// https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent
Element* offset_parent(const Element& element) {
  View& view = view_of(element);
  const Element* body = element.document().body();
  const auto box = view.geometry(element);
  if (!box || &element == body || (box->is_fixed && !box->container)) return nullptr;
  for (Element* each = element.parent_element(); each; each = each->parent_element()) {
    const auto outer = view.geometry(*each);
    const bool is_tabular = each->is("td") || each->is("th") || each->is("table");
    if (each == body || (outer && outer->contains_absolute_boxes) || (is_tabular && !box->contains_absolute_boxes))
      return each;
  }
  return nullptr;
}

/// Scrolling and transforms do not count.
template <int Point::*kAxis>
int offset_position(const Element& element) {
  View& view = view_of(element);
  const Element* body = element.document().body();
  const auto box = view.geometry(element);
  if (!box || &element == body) return 0;
  Point position = origin_of(box->fragments.front()) - box->displacement;
  const Element* parent = offset_parent(element);
  // As in browsers, a static body leaves positions relative to the document.
  if (const auto outer = parent ? view.geometry(*parent) : std::nullopt;
      outer && (parent != body || outer->contains_absolute_boxes))
    position = position - (origin_of(outer->padding_box) - outer->displacement);
  return position.*kAxis;
}

/// The padding box, relative to the border box.
template <int Rect::*kSide>
int client_area(const Element& element) {
  if (stands_for_viewport(element)) return view_of(element).viewport_rect().*kSide;
  const auto box = view_of(element).geometry(element);
  return box && !box->is_inline ? translate(box->padding_box, -origin_of(box->fragments.front())).*kSide : 0;
}

// https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility
bool check_visibility(const Element& element, const js::Dictionary& options) {
  View& view = view_of(element);
  const bool checks_opacity = options.get<bool>("checkOpacity") || options.get<bool>("opacityProperty");
  const bool checks_visibility = options.get<bool>("checkVisibilityCSS") || options.get<bool>("visibilityProperty");
  for (const Element* each = &element; each && checks_opacity; each = each->parent_element()) {
    if (view.resolved_value(*each, "opacity") == "0") return false;
  }
  return checks_visibility ? view.is_visible(element) : view.geometry(element).has_value();
}

template <int Size::*kSide>
js::Value viewport_size(const js::Call& call) {
  return call.realm().state<View>().viewport().*kSide;
}

/// The screen is the viewport, so that runs do not depend on the machine.
void define_screen(js::InterfaceBuilder& screen) {
  for (const char* name : {"width", "availWidth"}) screen.accessor(name, &viewport_size<&Size::width>, nullptr);
  for (const char* name : {"height", "availHeight"}) screen.accessor(name, &viewport_size<&Size::height>, nullptr);
  for (const char* name : {"colorDepth", "pixelDepth"})
    screen.accessor(
        name, [](const js::Call&) { return js::Value(24); }, nullptr);
}

const js::Interface kScreen{"Screen", nullptr, &define_screen};

}  // namespace

js::Value make_dom_rect(js::Realm& realm, const Rect& rect) {
  return realm.make_as<DomRect>(kDomRect, rect.x, rect.y, rect.width, rect.height).value();
}

js::Value make_read_only_rect(js::Realm& realm, const Rect& rect) {
  return realm.make<DomRect>(rect.x, rect.y, rect.width, rect.height).value();
}

void define_element_geometry(js::InterfaceBuilder& element) {
  element.method<&bounding_client_rect>("getBoundingClientRect")
      .method<&client_rect_list>("getClientRects")
      .method<&check_visibility>("checkVisibility")
      .readonly<&client_area<&Rect::x>>("clientLeft")
      .readonly<&client_area<&Rect::y>>("clientTop")
      .readonly<&client_area<&Rect::width>>("clientWidth")
      .readonly<&client_area<&Rect::height>>("clientHeight");
  define_element_scrolling(element);
}

void define_html_element_geometry(js::InterfaceBuilder& element) {
  element.readonly<&offset_parent>("offsetParent")
      .readonly<&offset_position<&Point::x>>("offsetLeft")
      .readonly<&offset_position<&Point::y>>("offsetTop")
      .readonly<&offset_size<&Rect::width>>("offsetWidth")
      .readonly<&offset_size<&Rect::height>>("offsetHeight");
}

void define_document_geometry(js::InterfaceBuilder& document) {
  document.method<&element_from_point>("elementFromPoint");
  define_document_scrolling(document);
}

void define_window_geometry(js::InterfaceBuilder& window) {
  for (const char* name : {"innerWidth", "outerWidth"})
    web::define_replaceable(window, name, &viewport_size<&Size::width>);
  for (const char* name : {"innerHeight", "outerHeight"})
    web::define_replaceable(window, name, &viewport_size<&Size::height>);
  window.property("devicePixelRatio", 1).property("screenX", 0).property("screenY", 0);
  web::define_singleton(window, "screen", kScreen);
  web::expose_all(window.realm(), {&DomRect::kInterface, &kDomRect});
  define_window_scrolling(window);
  define_get_computed_style(window);
  define_match_media(window);
  expose_resize_observer(window.realm());
  expose_intersection_observer(window.realm());
}

}  // namespace taskwheel::html
