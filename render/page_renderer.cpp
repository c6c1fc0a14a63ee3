// The stages from a snapshot to a picture: styles, boxes, their places, the display list, pixels.
// Each runs only when a query needs it. Styles and boxes that a change leaves alone are kept.
#include "render/implementation.h"
#include "render/layout/measurements.h"
#include "render/layout/overflow.h"
#include "render/layout/placement.h"
#include "render/paint/painter.h"
#include "render/style/media_queries.h"

namespace taskwheel::render {
namespace {

class PageRenderer final : public html::Renderer {
 public:
  PageRenderer(html::ResourceReader read_resource, html::LimitCheck check_limits)
      : check_limits_(std::move(check_limits)),
        cascade_(read_resource, check_limits_),
        images_(std::move(read_resource)) {}

  void set_document(html::Snapshot snapshot) override {
    display_list_.reset();
    snapshot_ = std::make_shared<const html::Snapshot>(std::move(snapshot));
    cascade_.set_document(snapshot_);
  }

  std::string resolved_value(html::NodeIndex element, std::string_view pseudo, const std::string& property) override {
    const ComputedValues& values = cascade_.computed_values(element, pseudo);
    return serialize_property(property, [&](const std::string& name) {
      const std::string computed = values.longhand(name);
      const Box* box = pseudo.empty() && depends_on_layout(name, computed) ? box_of(element) : nullptr;
      const auto used = box ? used_value(*box, name, snapshot_->viewport) : std::nullopt;
      return used ? serialize_pixels(*used) : computed;
    });
  }

  [[nodiscard]] std::vector<std::string> property_names() const override { return ComputedValues::known_longhands(); }

  [[nodiscard]] bool matches_media(std::string_view query_list, html::Size viewport) const override {
    return render::matches_media(query_list, viewport);
  }

  html::Size content_size() override {
    tree();
    return {std::max(extent_.width, snapshot_->viewport.width), std::max(extent_.height, snapshot_->viewport.height)};
  }

  std::optional<html::BoxGeometry> geometry(html::NodeIndex element) override {
    const Box* box = box_of(element);
    return box ? std::optional(describe_geometry(tree(), *box)) : std::nullopt;
  }

  html::Point scroll_element(html::NodeIndex element, html::Point position) override {
    Box* box = box_of(element);
    if (!box) return {};
    scroll_box(*box, position);
    display_list_.reset();
    return box->scroll;
  }

  std::vector<html::Rect> caret_positions(html::NodeIndex field) override {
    const Box* box = box_of(field);
    return box ? find_caret_positions(*box) : std::vector<html::Rect>();
  }

  [[nodiscard]] std::optional<html::Size> measure_image(std::string_view bytes) const override {
    return render::measure_image(bytes);
  }

  html::Cursor cursor(html::NodeIndex element) override {
    const Box* box = box_of(element);
    return box ? box->style().cursor : html::Cursor::Default;
  }

  std::optional<html::NodeIndex> hit_test(html::Point point, html::Point scroll) override {
    const auto [width, height] = snapshot_->viewport;
    if (point.x < 0 || point.y < 0 || point.x >= width || point.y >= height || snapshot_->nodes.empty())
      return std::nullopt;
    const Box* box = display_list().hit_test(point, scroll);
    return box ? box->node() : 0;
  }

  html::Picture paint(html::Point scroll, const std::vector<html::Highlight>& highlights) override {
    return paint_display_list(display_list(), images_, snapshot_->viewport, scroll, highlights, check_limits_);
  }

 private:
  const BoxTree& tree() {
    if (tree_.snapshot == snapshot_) return tree_;
    // If building fails, the old tree has been taken apart and must not be used again.
    BoxTree tree =
        build_box_tree(snapshot_, cascade_.compute(), std::exchange(tree_, {}), fonts_, images_, check_limits_);
    extent_ = {};
    if (tree.root) {
      place_boxes(*tree.root, snapshot_->viewport);
      extent_ = measure_overflow(*tree.root, body_of(tree));
    }
    for (std::size_t i = 0; i < tree.principal.size(); ++i) {
      const html::Point scroll = snapshot_->nodes[i].scroll;
      if (scroll != html::Point() && tree.principal[i]) scroll_box(*tree.principal[i], scroll);
    }
    return tree_ = std::move(tree);
  }

  const DisplayList& display_list() {
    if (display_list_) return *display_list_;
    const BoxTree& boxes = tree();
    return boxes.root ? display_list_.emplace(*boxes.root, body_of(boxes), extent_) : display_list_.emplace();
  }

  [[nodiscard]] const Box* body_of(const BoxTree& tree) const {
    const auto body = std::ranges::find(snapshot_->nodes, "body", &html::Snapshot::Node::tag);
    return body == snapshot_->nodes.end() ? nullptr : tree.principal[body - snapshot_->nodes.begin()];
  }

  Box* box_of(html::NodeIndex node) { return node < tree().principal.size() ? tree().principal[node] : nullptr; }

  html::LimitCheck check_limits_;
  std::shared_ptr<const html::Snapshot> snapshot_ = std::make_shared<html::Snapshot>();
  Cascade cascade_;
  FontLibrary fonts_;
  ImageCache images_;
  BoxTree tree_;
  html::Size extent_;
  std::optional<DisplayList> display_list_;
};

}  // namespace

std::unique_ptr<html::Renderer> create_page_renderer(html::ResourceReader read_resource,
                                                     html::LimitCheck check_limits) {
  return std::make_unique<PageRenderer>(std::move(read_resource), std::move(check_limits));
}

}  // namespace taskwheel::render
