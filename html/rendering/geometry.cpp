#include "html/rendering/geometry.h"

#include <algorithm>
#include <cmath>

#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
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

/// The arguments of scrollTo and scrollBy: two numbers, or a dictionary in which either may be missing.
Point read_scroll_arguments(js::Realm& realm, js::Arguments arguments, Point fallback) {
  const auto pixels = [](double value) {
    return std::isfinite(value) ? static_cast<int>(std::lround(std::clamp(value, -1e9, 1e9))) : 0;
  };
  if (arguments.size() >= 2)
    return {pixels(js::to_number(realm, arguments[0])), pixels(js::to_number(realm, arguments[1]))};
  const auto options = js::Dictionary::from_js(realm, arguments[0]);
  return {pixels(options.get<double>("left", fallback.x)), pixels(options.get<double>("top", fallback.y))};
}

void scroll_window_to(Window& window, js::Arguments arguments) {
  view_of(window).scroll_to(read_scroll_arguments(window.realm(), arguments, view_of(window).scroll_position()));
}

void scroll_window_by(Window& window, js::Arguments arguments) {
  const Point delta = read_scroll_arguments(window.realm(), arguments, {});
  const Point from = view_of(window).scroll_position();
  view_of(window).scroll_to({from.x + delta.x, from.y + delta.y});
}

template <int Size::*kSide>
js::Value viewport_size(const js::Call& call) {
  return call.realm().state<View>().viewport().*kSide;
}

template <int Point::*kAxis>
js::Value window_scroll(const js::Call& call) {
  return call.realm().state<View>().scroll_position().*kAxis;
}

}  // namespace

js::Value make_dom_rect(js::Realm& realm, const Rect& rect) {
  return realm.make_as<DomRect>(kDomRect, rect.x, rect.y, rect.width, rect.height).value();
}

void define_element_geometry(js::InterfaceBuilder& element) {
  element.method<&bounding_client_rect>("getBoundingClientRect").method<&client_rect_list>("getClientRects");
}

void define_html_element_geometry(js::InterfaceBuilder& element) {
  element.readonly<&offset_size<&Rect::width>>("offsetWidth").readonly<&offset_size<&Rect::height>>("offsetHeight");
}

void define_document_geometry(js::InterfaceBuilder& document) {
  document.method<&element_from_point>("elementFromPoint");
}

void define_window_geometry(js::InterfaceBuilder& window) {
  web::define_replaceable(window, "innerWidth", &viewport_size<&Size::width>);
  web::define_replaceable(window, "innerHeight", &viewport_size<&Size::height>);
  for (const char* name : {"scrollX", "pageXOffset"}) web::define_replaceable(window, name, &window_scroll<&Point::x>);
  for (const char* name : {"scrollY", "pageYOffset"}) web::define_replaceable(window, name, &window_scroll<&Point::y>);
  window.method<&scroll_window_to>("scroll")
      .method<&scroll_window_to>("scrollTo")
      .method<&scroll_window_by>("scrollBy")
      .property("devicePixelRatio", 1);
  window.realm().expose(DomRect::kInterface);
  window.realm().expose(kDomRect);
}

}  // namespace taskwheel::html
