#pragma once

#include <memory>
#include <unordered_map>

#include "engine/js/value.h"
#include "html/rendering/renderer.h"

namespace taskwheel::html {

class Element;

/// The window's document as it is laid out in the viewport. Layout happens only when something is asked
/// and the document has changed since the last time. Positions are relative to the viewport.
class View {
 public:
  using RendererFactory = std::function<std::unique_ptr<Renderer>(ResourceReader)>;
  static constexpr Size kDefaultViewport{800, 600};

  explicit View(js::Realm& realm) : realm_(realm) {}

  void set_renderer_factory(RendererFactory factory) { create_renderer_ = std::move(factory); }

  [[nodiscard]] Size viewport() const { return viewport_; }
  void resize(Size viewport);

  [[nodiscard]] Point scroll_position() const { return scroll_; }
  void scroll_to(Point position);
  /// Scrolls so that the element's centre is in the viewport, unless it already is.
  void reveal(const Element& element);
  Size content_size() { return renderer().content_size(); }

  /// None if the element is not rendered.
  std::vector<Rect> client_rects(const Element& element);
  Rect bounding_rect(const Element& element);
  Element* element_at(Point point);
  Cursor cursor_of(const Element& element);
  std::optional<Size> measure_image(std::string_view bytes) { return loaded_renderer().measure_image(bytes); }
  Picture paint() { return renderer().paint(scroll_); }

 private:
  Renderer& loaded_renderer();
  /// With its layout up to date.
  Renderer& renderer();
  Snapshot take_snapshot();
  std::optional<NodeIndex> index_of(const Element& element);

  js::Realm& realm_;
  RendererFactory create_renderer_;
  std::unique_ptr<Renderer> renderer_;
  std::optional<std::uint64_t> laid_out_version_;
  // These two describe the last snapshot, and are read only while it is current.
  std::vector<Element*> elements_;
  std::unordered_map<const Element*, NodeIndex> indices_;
  Size viewport_ = kDefaultViewport;
  Point scroll_;
};

inline Point centre_of(const Rect& rect) { return {rect.x + rect.width / 2, rect.y + rect.height / 2}; }

}  // namespace taskwheel::html
