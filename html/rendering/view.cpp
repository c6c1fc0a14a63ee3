#include "html/rendering/view.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/js/text.h"
#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/elements/form_controls.h"
#include "html/elements/style_sheet_elements.h"
#include "html/input/focus.h"
#include "html/input/mouse.h"
#include "html/rendering/frames.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

Snapshot::Node describe_element(const Element& element, NodeIndex parent) {
  js::Realm& realm = element.realm();
  const auto* control = js::as<TextControl>(&element);
  Snapshot::Node node{.parent = parent,
                      .tag = ascii::lower(element.local_name()),
                      .text = control ? js::to_well_formed(control->text()) : "",
                      .hovered = realm.state<Mouse>().hovered() == &element,
                      .active = realm.state<Mouse>().pressed() == &element,
                      .focused = realm.state<Focus>().element() == &element,
                      .checked = is_checked(element)};
  for (const Attribute& attribute : element.attributes())
    node.attributes.emplace_back(attribute.name.qualified(), js::to_well_formed(attribute.value));
  return node;
}

void add_style_sheet(Snapshot& snapshot, const Element& element) {
  const auto* link = js::as<LinkElement>(&element);
  const std::string media(element.attribute_or_empty("media"));
  if (element.is("style")) snapshot.style_sheets.push_back({element.child_text_content(), snapshot.base_url, media});
  if (link && link->sheet()) snapshot.style_sheets.push_back({link->sheet()->text, link->sheet()->url, media});
}

ResourceReader make_resource_reader(const io::Site& site) {
  return [&site](std::string_view url, std::string_view base_url) -> std::optional<std::string> {
    const auto base = io::Url::parse(base_url);
    const auto resolved = io::Url::parse(url, base ? &*base : nullptr);
    io::Response response = resolved ? site.respond_to({*resolved}) : io::Response();
    return response.ok() ? std::optional(std::move(response.body)) : std::nullopt;
  };
}

}  // namespace

Snapshot View::take_snapshot() {
  const Document& document = Document::of(realm_);
  Snapshot snapshot{.base_url = document.base_url().href(), .viewport = viewport_};
  elements_.clear();
  indices_.clear();
  Element* root = document.document_element();
  for (Node* node = root; node; node = node->following(root)) {
    const NodeIndex parent = node == root ? 0 : indices_[node->parent_element()];
    if (Element* element = as_element(node)) {
      indices_[element] = snapshot.nodes.size();
      snapshot.nodes.push_back(describe_element(*element, parent));
      add_style_sheet(snapshot, *element);
    } else if (node->is_text()) {
      snapshot.nodes.push_back({.parent = parent, .text = js::to_well_formed(static_cast<Text*>(node)->data())});
    }
    elements_.resize(snapshot.nodes.size(), as_element(node));
  }
  if (!root) {
    snapshot.nodes.push_back({.tag = "html"});
    elements_.push_back(nullptr);
  }
  return snapshot;
}

Renderer& View::loaded_renderer() {
  if (!renderer_) renderer_ = create_renderer_(make_resource_reader(Window::of(realm_).environment().site));
  return *renderer_;
}

Renderer& View::renderer() {
  loaded_renderer();
  const std::uint64_t version = Document::of(realm_).version(Document::Change::Appearance);
  if (laid_out_version_ != version) {
    renderer_->lay_out(take_snapshot());
    laid_out_version_ = version;
    scroll_to(scroll_);
  }
  return *renderer_;
}

std::optional<NodeIndex> View::index_of(const Element& element) {
  if (!element.is_connected() || !element.document().window) return std::nullopt;
  renderer();
  return indices_.at(&element);
}

void View::resize(Size viewport) {
  if (std::exchange(viewport_, viewport) == viewport) return;
  Document::of(realm_).did_change(Document::Change::Appearance);
  realm_.state<Frames>().did_resize();
}

void View::scroll_to(Point position) {
  // The origin is always within reach, so it needs no layout.
  if (position != Point()) {
    const Size content = content_size();
    position = {std::clamp(position.x, 0, std::max(0, content.width - viewport_.width)),
                std::clamp(position.y, 0, std::max(0, content.height - viewport_.height))};
  }
  if (std::exchange(scroll_, position) != position) realm_.state<Frames>().did_scroll(Document::of(realm_));
}

void View::reveal(const Element& element) {
  const Point centre = centre_of(bounding_rect(element));
  const auto shift = [](int at, int extent) { return at >= 0 && at < extent ? 0 : at - extent / 2; };
  scroll_to({scroll_.x + shift(centre.x, viewport_.width), scroll_.y + shift(centre.y, viewport_.height)});
}

std::vector<Rect> View::client_rects(const Element& element) {
  const auto index = index_of(element);
  if (!index) return {};
  std::vector<Rect> rects = renderer_->boxes(*index);
  if (renderer_->is_fixed(*index)) return rects;
  for (Rect& rect : rects) {
    rect.x -= scroll_.x;
    rect.y -= scroll_.y;
  }
  return rects;
}

Rect View::bounding_rect(const Element& element) {
  const std::vector<Rect> rects = client_rects(element);
  Rect bounds = rects.empty() ? Rect() : rects.front();
  for (const Rect& rect : rects) {
    const int left = std::min(bounds.x, rect.x);
    const int top = std::min(bounds.y, rect.y);
    bounds = {left, top, std::max(bounds.x + bounds.width, rect.x + rect.width) - left,
              std::max(bounds.y + bounds.height, rect.y + rect.height) - top};
  }
  return bounds;
}

Element* View::element_at(Point point) {
  Renderer& current = renderer();
  const auto index = current.hit_test(point, scroll_);
  return index ? elements_[*index] : nullptr;
}

Cursor View::cursor_of(const Element& element) {
  const auto index = index_of(element);
  return index ? renderer_->cursor(*index) : Cursor::Default;
}

}  // namespace taskwheel::html
