#include "html/rendering/view.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/js/text.h"
#include "engine/loop/event_loop.h"
#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/elements/form_controls.h"
#include "html/elements/style_sheet_elements.h"
#include "html/input/focus.h"
#include "html/input/mouse.h"
#include "html/input/select_list.h"
#include "html/rendering/frames.h"
#include "html/rendering/scrolling.h"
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
                      .checked = is_checked(element),
                      .is_open = realm.state<SelectList>().owner() == &element};
  node.attributes.reserve(element.attributes().size());
  for (const Attribute& attribute : element.attributes())
    node.attributes.emplace_back(attribute.name.qualified(), js::to_well_formed(attribute.value));
  return node;
}

void add_style_sheet(Snapshot& snapshot, const Element& element) {
  if (!element.is("style") && !element.is("link")) return;
  const auto* link = js::as<LinkElement>(&element);
  const std::string media(element.attribute_or_empty("media"));
  if (element.is("style")) snapshot.style_sheets.push_back({element.child_text_content(), snapshot.base_url, media});
  if (link && link->sheet()) snapshot.style_sheets.push_back({link->sheet()->text, link->sheet()->url, media});
}

ResourceReader make_resource_reader(const io::Site& site, const std::string& encoding) {
  return [&site, encoding](std::string_view url, std::string_view base_url) -> std::optional<std::string> {
    const auto base = io::Url::parse(base_url);
    const auto resolved = io::Url::parse(url, base ? &*base : nullptr);
    io::Response response = resolved ? site.respond_to({*resolved}) : io::Response();
    if (!response.ok()) return std::nullopt;
    const bool is_style_sheet = response.headers.get("content-type").value_or("").starts_with("text/css");
    return is_style_sheet ? response.text(io::style_sheet_encoding(response.body, encoding)) : std::move(response.body);
  };
}

bool mentions_hiding(std::string_view css) {
  const std::string text = ascii::lower(css);
  return std::ranges::any_of(std::array{"display", "visibility", "@import"},
                             [&](const char* word) { return text.find(word) != std::string::npos; });
}

/// Whether the element's own markup, or the user agent's style sheet, might hide it.
bool markup_can_hide(const Element& element) {
  return element.has_attribute("hidden") || mentions_hiding(element.attribute_or_empty("style")) ||
         ascii::equals_ignoring_case(element.attribute_or_empty("type"), "hidden") ||
         ascii::has_token(
             "area audio base col colgroup datalist dialog head link meta noscript rp script source "
             "style template title track",
             element.local_name());
}

bool is_left_out_by_parent(const Element& element) {
  const Element* parent = element.parent_element();
  return parent && ((parent->is("details") && !parent->has_attribute("open") && !element.is("summary")) ||
                    ascii::is_one_of(parent->local_name(), {"canvas", "iframe", "select", "video"}));
}

std::uint64_t appearance_version(js::Realm& realm) { return Document::of(realm).version(Document::Change::Appearance); }

}  // namespace

View::View(js::Realm& realm) : realm_(realm) {}
View::~View() = default;

template <typename Member, typename... Arguments>
auto View::ask(Member member, Arguments&&... arguments) {
  rethrow_failure();
  loop::Meter& meter = realm_.loop().meter();
  const loop::Meter::Operation metered(meter, loop::Runaway::Kind::Rendering);
  try {
    if (!renderer_) renderer_ = make_renderer([&meter] { meter.check_limits(); });
    return std::invoke(member, *renderer_, std::forward<Arguments>(arguments)...);
  } catch (const loop::LimitReached&) {
    discard_renderer();
    throw;
  } catch (const std::bad_alloc&) {
    discard_renderer();
    throw;
  } catch (const std::exception&) {
    failure_ = std::current_exception();
    realm_.loop().stop();
    throw;
  }
}

void View::discard_renderer() {
  renderer_.reset();
  snapshot_version_ = laid_out_version_ = std::nullopt;
}

void View::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

Snapshot View::take_snapshot() {
  const Document& document = Document::of(realm_);
  Snapshot snapshot{.base_url = document.base_url().href(), .viewport = viewport_};
  snapshot.nodes.reserve(elements_.size() + elements_.size() / 8);
  elements_.clear();
  indices_.clear();
  std::vector<NodeIndex> ancestors{0};
  Element* root = document.document_element();
  for (Node* node = root; node; node = node->following(root)) {
    while (ancestors.size() > 1 && elements_[ancestors.back()] != node->parent()) ancestors.pop_back();
    Element* element = as_element(node);
    if (element) {
      snapshot.nodes.push_back(describe_element(*element, ancestors.back()));
      add_style_sheet(snapshot, *element);
      if (node != root) ancestors.push_back(elements_.size());
    } else if (node->is_text()) {
      snapshot.nodes.push_back(
          {.parent = ancestors.back(), .text = js::to_well_formed(static_cast<Text*>(node)->data())});
    } else {
      continue;
    }
    snapshot.nodes.back().key = reinterpret_cast<std::uintptr_t>(node);
    elements_.push_back(element);
  }
  if (!root) {
    snapshot.nodes.push_back({.tag = "html"});
    elements_.push_back(nullptr);
  }
  for (const auto& [element, position] : scrolled_) snapshot.nodes[find_index(*element)].scroll = position;
  return snapshot;
}

/// Indexes all elements only once many are asked for, since most snapshots are asked about few elements.
NodeIndex View::find_index(const Element& element) {
  if (const auto found = indices_.find(&element); found != indices_.end()) return found->second;
  constexpr std::size_t kSearchesBeforeIndexing = 16;
  if (indices_.size() < kSearchesBeforeIndexing)
    return indices_[&element] = std::ranges::find(elements_, &element) - elements_.begin();
  for (NodeIndex i = 0; i < elements_.size(); ++i) indices_[elements_[i]] = i;
  return indices_.at(&element);
}

void View::update_snapshot() {
  if (snapshot_version_ == appearance_version(realm_)) return;
  ask(&Renderer::set_document, take_snapshot());
  snapshot_version_ = appearance_version(realm_);
}

void View::update_layout() {
  update_snapshot();
  if (std::exchange(laid_out_version_, snapshot_version_) != snapshot_version_) {
    const auto pending = std::exchange(to_reveal_, nullptr);
    scroll_to(scroll_);
    for (const auto& [element, position] : std::vector(scrolled_)) scroll_to(*element, position);
    to_reveal_ = pending;
  }
  if (const auto element = std::exchange(to_reveal_, nullptr)) reveal(*element);
}

std::optional<NodeIndex> View::index_of(const Element& element) {
  if (!element.is_connected() || !element.document().window) return std::nullopt;
  update_snapshot();
  return find_index(element);
}

void View::resize(Size viewport) {
  if (std::exchange(viewport_, viewport) == viewport) return;
  Document::of(realm_).did_change(Document::Change::Appearance);
  realm_.state<Frames>().did_resize();
}

bool View::matches_media(std::string_view query_list, Size viewport) {
  return ask(&Renderer::matches_media, query_list, viewport);
}

std::string View::resolved_value(const Element& element, const std::string& property, std::string_view pseudo) {
  const auto index = index_of(element);
  return index ? ask(&Renderer::resolved_value, *index, pseudo, property) : "";
}

std::vector<std::string> View::property_names() { return ask(&Renderer::property_names); }

bool View::style_sheets_can_hide() {
  if (std::exchange(sheets_checked_version_, appearance_version(realm_)) == appearance_version(realm_))
    return sheets_can_hide_;
  Snapshot sheets;
  for_each_element(Document::of(realm_), [&](const Element& each) { add_style_sheet(sheets, each); });
  sheets_can_hide_ = std::ranges::any_of(sheets.style_sheets, &mentions_hiding, &Snapshot::StyleSheet::text);
  return sheets_can_hide_;
}

bool View::is_visible(const Element& element) {
  if (!element.is_connected() || !element.document().window) return false;
  bool needs_styles = style_sheets_can_hide();
  for (const Element* each = &element; each; each = each->parent_element()) {
    if (is_left_out_by_parent(*each)) return false;
    needs_styles = needs_styles || markup_can_hide(*each);
  }
  if (!needs_styles) return true;
  for (const Element* each = &element; each; each = each->parent_element()) {
    if (resolved_value(*each, "display") == "none") return false;
  }
  return resolved_value(element, "visibility") == "visible";
}

std::optional<BoxGeometry> View::geometry(const Element& element) {
  const auto index = index_of(element);
  if (!index) return std::nullopt;
  update_layout();
  auto box = ask(&Renderer::geometry, *index);
  if (!box || box->is_fixed) return box;
  for (Rect& fragment : box->fragments) fragment = translate(fragment, -scroll_);
  box->padding_box = translate(box->padding_box, -scroll_);
  box->content_box = translate(box->content_box, -scroll_);
  box->displacement = box->displacement - scroll_;
  return box;
}

Element* View::container_of(const BoxGeometry& box) const {
  return box.container ? elements_[*box.container] : nullptr;
}

std::vector<Rect> View::client_rects(const Element& element) {
  auto box = geometry(element);
  return box ? std::move(box->fragments) : std::vector<Rect>();
}

std::vector<Rect> View::caret_positions(const Element& field) {
  const auto box = geometry(field);
  if (!box) return {};
  std::vector<Rect> carets = ask(&Renderer::caret_positions, find_index(field));
  for (Rect& caret : carets) caret = translate(caret, box->is_fixed ? Point() : -scroll_);
  return carets;
}

Element* View::element_at(Point point) {
  update_layout();
  const auto index = ask(&Renderer::hit_test, point, scroll_);
  return index ? elements_[*index] : nullptr;
}

Cursor View::cursor_of(const Element& element) {
  const auto index = index_of(element);
  return index ? ask(&Renderer::cursor, *index) : Cursor::Default;
}

Size View::content_size() {
  update_snapshot();
  return ask(&Renderer::content_size);
}

Point View::scroll_position() {
  if (scroll_ != Point() || to_reveal_) update_layout();
  return scroll_;
}

Point View::scroll_position(const Element& element) {
  const auto box = !scrolled_.empty() || to_reveal_ ? geometry(element) : std::nullopt;
  return box ? box->scroll : Point();
}

void View::scroll_to(Point position) {
  if (to_reveal_) update_layout();
  // The origin is always within reach, so it needs no layout.
  if (position != Point()) position = clamp_scroll(position, content_size(), viewport_);
  if (std::exchange(scroll_, position) != position) realm_.state<Frames>().did_scroll(Document::of(realm_));
}

void View::scroll_to(Element& element, Point position) {
  // An element without a box keeps its position for when it has one again.
  if (!geometry(element)) return;
  position = ask(&Renderer::scroll_element, find_index(element), position);
  auto entry = std::ranges::find_if(scrolled_, [&](const auto& each) { return each.element == &element; });
  if (position == (entry == scrolled_.end() ? Point() : entry->position)) return;
  if (entry != scrolled_.end()) scrolled_.erase(entry);
  if (position != Point()) scrolled_.push_back({element, position});
  realm_.state<Frames>().did_scroll(element);
}

void View::reveal(const Element& element) {
  scroll_into_view(element, ScrollAlignment::CentreIfNeeded, ScrollAlignment::CentreIfNeeded);
}

void View::reveal_lazily(Element& element) {
  if (!element.is_connected()) return;
  to_reveal_ = element;
  bool is_watched = Window::of(realm_).has_listener("scroll");
  for (const Node* node = element.parent(); node; node = node->parent())
    is_watched = is_watched || node->has_listener("scroll");
  if (is_watched) update_layout();
}

std::optional<Size> View::measure_image(std::string_view bytes) { return ask(&Renderer::measure_image, bytes); }

Picture View::paint(const std::vector<Highlight>& highlights) {
  update_layout();
  return ask(&Renderer::paint, scroll_, highlights);
}

View::Appearance View::appearance() const { return {appearance_version(realm_), scroll_}; }

std::unique_ptr<Renderer> View::make_renderer(LimitCheck check_limits) const {
  return create_renderer_(make_resource_reader(Window::of(realm_).environment().site, Document::of(realm_).encoding),
                          std::move(check_limits));
}

void View::will_remove(const Node& node) {
  std::erase_if(scrolled_, [&](const ScrolledElement& each) { return node.contains(each.element.get()); });
  if (to_reveal_ && node.contains(to_reveal_.get())) to_reveal_ = nullptr;
}

}  // namespace taskwheel::html
