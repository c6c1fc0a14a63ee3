#pragma once

#include <exception>
#include <memory>
#include <unordered_map>

#include "engine/js/cell.h"
#include "html/rendering/rects.h"

namespace taskwheel::html {

class Element;
class Node;

/// The window's document as it is laid out in the viewport. Style and layout are computed only when something
/// is asked and the document has changed since the last time. Positions are relative to the viewport.
class View {
 public:
  using RendererFactory = std::function<std::unique_ptr<Renderer>(ResourceReader, LimitCheck)>;
  static constexpr Size kDefaultViewport{800, 600};

  explicit View(js::Realm& realm);
  ~View();

  void set_renderer_factory(RendererFactory factory) { create_renderer_ = std::move(factory); }
  /// A failure of the renderer stops the loop, out of any script's reach. This throws it again.
  void rethrow_failure() const;

  [[nodiscard]] Size viewport() const { return viewport_; }
  [[nodiscard]] Rect viewport_rect() const { return {0, 0, viewport_.width, viewport_.height}; }
  void resize(Size viewport);
  /// For before the page loads, and so without a `resize` event.
  void set_first_viewport(Size viewport) { viewport_ = viewport; }
  bool matches_media(std::string_view query_list, Size viewport);

  /// Empty for an element that is not in the document. `pseudo` is "before", "after" or empty.
  std::string resolved_value(const Element& element, const std::string& property, std::string_view pseudo = {});
  std::vector<std::string> property_names();
  /// Whether the element has a box and is not hidden by `visibility`. Needs no layout, and often no renderer.
  bool is_visible(const Element& element);

  /// Nothing if the element is not rendered.
  std::optional<BoxGeometry> geometry(const Element& element);
  /// The next element in the chain of containing blocks, for a geometry that is still current.
  [[nodiscard]] Element* container_of(const BoxGeometry& box) const;
  std::vector<Rect> client_rects(const Element& element);
  Rect bounding_rect(const Element& element) { return bounds_of(client_rects(element)); }
  std::vector<Rect> caret_positions(const Element& field);
  Element* element_at(Point point);
  Cursor cursor_of(const Element& element);
  Size content_size();

  Point scroll_position();
  Point scroll_position(const Element& element);
  void scroll_to(Point position);
  void scroll_to(Element& element, Point position);
  /// Scrolls whatever is around the element so that its centre can be seen, unless it already can.
  void reveal(const Element& element);
  /// As `reveal`, put off until something could tell the difference.
  void reveal_lazily(Element& element);

  std::optional<Size> measure_image(std::string_view bytes);
  Picture paint(const std::vector<Highlight>& highlights = {});

  // For looking on: no script can tell that these were called.
  using Appearance = std::pair<std::uint64_t, Point>;
  /// What another renderer needs to paint the viewport later.
  struct Still {
    Snapshot snapshot;
    Point scroll;
  };
  /// Differs whenever the viewport may look different.
  [[nodiscard]] Appearance appearance() const;
  Still take_still() { return {take_snapshot(), scroll_}; }
  [[nodiscard]] std::unique_ptr<Renderer> make_renderer(LimitCheck check_limits) const;

  void will_remove(const Node& node);

 private:
  struct ScrolledElement {
    js::Ref<Element> element;
    Point position;
  };

  /// Calls a member of the renderer, which it loads if need be. Throws loop::LimitReached.
  template <typename Member, typename... Arguments>
  auto ask(Member member, Arguments&&... arguments);
  void discard_renderer();
  void update_snapshot();
  /// Also brings scroll positions back within reach.
  void update_layout();
  Snapshot take_snapshot();
  std::optional<NodeIndex> index_of(const Element& element);
  NodeIndex find_index(const Element& element);
  bool style_sheets_can_hide();

  js::Realm& realm_;
  RendererFactory create_renderer_;
  std::unique_ptr<Renderer> renderer_;
  std::exception_ptr failure_;
  std::optional<std::uint64_t> snapshot_version_;
  std::optional<std::uint64_t> laid_out_version_;
  std::optional<std::uint64_t> sheets_checked_version_;
  bool sheets_can_hide_ = false;
  // These two describe the last snapshot, and are read only while it is current.
  std::vector<Element*> elements_;
  std::unordered_map<const Element*, NodeIndex> indices_;
  Size viewport_ = kDefaultViewport;
  Point scroll_;
  std::vector<ScrolledElement> scrolled_;
  js::Ref<Element> to_reveal_;
};

}  // namespace taskwheel::html
