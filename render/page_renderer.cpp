// The stages from a snapshot to a picture: styles, boxes, their places, the display list, pixels.
#include "render/implementation.h"
#include "render/layout/box_tree.h"
#include "render/layout/placement.h"
#include "render/paint/painter.h"

namespace taskwheel::render {
namespace {

class PageRenderer final : public html::Renderer {
 public:
  explicit PageRenderer(html::ResourceReader read_resource)
      : cascade_(read_resource), images_(std::move(read_resource)) {}

  void lay_out(const html::Snapshot& snapshot) override {
    display_list_ = {};
    viewport_ = snapshot.viewport;
    tree_ = build_box_tree(snapshot, cascade_.compute(snapshot), fonts_, images_);
    if (!tree_.root) return;
    place_boxes(*tree_.root, viewport_);
    const auto body = std::ranges::find(snapshot.nodes, "body", &html::Snapshot::Node::tag);
    display_list_ = DisplayList(*tree_.root, box_of(body - snapshot.nodes.begin()));
  }

  [[nodiscard]] html::Size content_size() const override {
    const html::Size extent = display_list_.extent();
    return {std::max(extent.width, viewport_.width), std::max(extent.height, viewport_.height)};
  }

  [[nodiscard]] std::vector<html::Rect> boxes(html::NodeIndex element) const override {
    const Box* box = box_of(element);
    return box ? box->fragments : std::vector<html::Rect>();
  }

  [[nodiscard]] bool is_fixed(html::NodeIndex element) const override {
    const Box* box = box_of(element);
    return box && box->is_fixed;
  }

  [[nodiscard]] std::optional<html::Size> measure_image(std::string_view bytes) const override {
    return render::measure_image(bytes);
  }

  [[nodiscard]] html::Cursor cursor(html::NodeIndex element) const override {
    const Box* box = box_of(element);
    return box ? box->style().cursor : html::Cursor::Default;
  }

  [[nodiscard]] std::optional<html::NodeIndex> hit_test(html::Point point, html::Point scroll) const override {
    const bool is_inside = point.x >= 0 && point.y >= 0 && point.x < viewport_.width && point.y < viewport_.height;
    if (!is_inside || tree_.principal.empty()) return std::nullopt;
    const Box* box = display_list_.hit_test(point, scroll);
    return box ? box->node() : 0;
  }

  html::Picture paint(html::Point scroll) override {
    return paint_display_list(display_list_, images_, viewport_, scroll);
  }

 private:
  [[nodiscard]] const Box* box_of(std::size_t node) const {
    return node < tree_.principal.size() ? tree_.principal[node] : nullptr;
  }

  Cascade cascade_;
  FontLibrary fonts_;
  ImageCache images_;
  html::Size viewport_;
  BoxTree tree_;
  DisplayList display_list_;
};

}  // namespace

std::unique_ptr<html::Renderer> create_page_renderer(html::ResourceReader read_resource) {
  return std::make_unique<PageRenderer>(std::move(read_resource));
}

}  // namespace taskwheel::render
