#include "cli/explain/camera.h"

#include <algorithm>

#include "cli/last_resort.h"
#include "cli/terminal.h"
#include "engine/io/ascii.h"
#include "html/dom/character_data.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/rendering/frames.h"
#include "render/render.h"

namespace taskwheel::cli {
namespace {

constexpr std::size_t kMostStills = 300;
constexpr std::size_t kMostNodesInStills = 300'000;
constexpr std::size_t kMostPictureBytes = 8'000'000;

bool has_content(const html::Document& document) {
  const html::Element* body = document.body();
  for (html::Node* node = body ? body->first_child() : nullptr; node; node = node->following_skipping_children(body)) {
    const auto* element = js::as<html::Element>(node);
    if (element ? !element->is("script")
                : node->is_text() && !ascii::trim(static_cast<html::Text*>(node)->data()).empty())
      return true;
  }
  return false;
}

html::Rect changed_area(const html::Picture& before, const html::Picture& after) {
  const auto [width, height] = after.size;
  if (before.size != after.size) return {0, 0, width, height};
  int left = width, top = height, right = 0, bottom = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (before.pixels[y * width + x] == after.pixels[y * width + x]) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right == 0 ? html::Rect() : html::Rect{left, top, right - left, bottom - top};
}

html::Picture crop(const html::Picture& picture, html::Rect area) {
  html::Picture part{{area.width, area.height}};
  for (std::ptrdiff_t y = area.y; y < area.y + area.height; ++y) {
    const auto row = picture.pixels.begin() + y * picture.size.width + area.x;
    part.pixels.insert(part.pixels.end(), row, row + area.width);
  }
  return part;
}

}  // namespace

void Camera::pass(const trace::Event& event) {
  using enum trace::Event::Type;
  if (!page_) return sink_(event);
  const bool is_frame = event.work && event.work->is(loop::TaskSource::Rendering);
  const bool is_between_tasks = depth_ == 0 && event.work && event.work->is_task() && event.type != Finished;
  // A frame that the page asked for does the painting itself.
  if (is_between_tasks && !is_frame_coming_ && paint_due_ && *paint_due_ <= event.time)
    paint(std::max(*paint_due_, now_));
  // Nobody can use a page before they have seen it.
  if (is_between_tasks && paint_due_ && !has_painted_ && event.work->is(loop::TaskSource::UserInteraction))
    paint(event.time);
  now_ = event.time;
  if (is_frame && (event.type == Waiting || event.type == Started)) is_frame_coming_ = event.type == Waiting;
  if (event.type == Started) ++depth_;
  if (event.type == Finished && --depth_ == 0) notice_changes();
  if (event.type == Finished && is_frame && paint_due_) paint(now_);
  sink_(event);
}

void Camera::finish() {
  if (paint_due_) paint(std::max(*paint_due_, now_));
}

void Camera::notice_changes() {
  if (paint_due_ || page_->realm().state<html::View>().appearance() == painted_) return;
  was_ever_filled_ = was_ever_filled_ || has_content(page_->document());
  if (was_ever_filled_) paint_due_ = html::frame_boundary(now_, 1);
}

void Camera::paint(loop::Time time) {
  auto& view = page_->realm().state<html::View>();
  painted_ = view.appearance();
  paint_due_.reset();
  has_painted_ = true;
  if (keeps_pictures_ && stills_.size() < kMostStills && nodes_kept_ < kMostNodesInStills)
    nodes_kept_ += stills_.emplace_back(view.take_still()).snapshot.nodes.size();
  sink_({trace::Event::Type::Painted, time});
}

std::vector<Camera::Patch> Camera::develop(std::size_t count) {
  std::vector<Patch> patches;
  std::unique_ptr<html::Renderer> renderer;
  html::Picture last;
  std::size_t bytes = 0;
  for (html::View::Still& still : stills_) {
    if (patches.size() == count || bytes > kMostPictureBytes) break;
    loop::Meter& meter = page_->loop().meter();
    if (!renderer) renderer = page_->realm().state<html::View>().make_renderer([&meter] { meter.check_limits(); });
    html::Picture picture;
    const std::optional<loop::Runaway> runaway = meter.run_afterwards([&] {
      const LastResort last_resort(meter.limits());
      const loop::Meter::Operation metered(meter, loop::Runaway::Kind::Rendering);
      renderer->set_document(std::move(still.snapshot));
      picture = renderer->paint(still.scroll, {});
    });
    if (runaway) {
      print_diagnostic("taskwheel: the stepper lacks the page's later pictures. " + runaway->message);
      break;
    }
    const html::Rect area = changed_area(last, picture);
    patches.push_back({area, area.width == 0 ? "" : render::to_png(crop(picture, area))});
    bytes += patches.back().png.size();
    last = std::move(picture);
  }
  stills_.clear();
  return patches;
}

}  // namespace taskwheel::cli
