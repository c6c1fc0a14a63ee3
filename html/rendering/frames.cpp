#include "html/rendering/frames.h"

#include <algorithm>

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "html/dom/document.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

using FramePeriods = std::chrono::duration<std::int64_t, std::ratio<1, 60>>;

/// The start of the frame period that contains `time`, or of a later one.
loop::Time frame_boundary(loop::Time time, int periods_later) {
  return std::chrono::ceil<loop::Time>(std::chrono::floor<FramePeriods>(time) + FramePeriods(periods_later));
}

int request_frame_callback(js::Realm& realm, js::Callback callback) {
  return realm.state<Frames>().request_animation_frame(std::move(callback));
}
void cancel_frame_callback(js::Realm& realm, int handle) { realm.state<Frames>().cancel_animation_frame(handle); }

}  // namespace

void define_animation_frames(js::ObjectBuilder& window) {
  window.function<&request_frame_callback>("requestAnimationFrame")
      .function<&cancel_frame_callback>("cancelAnimationFrame");
}

Frames::Frames(js::Realm& realm) : realm_(realm) {}
Frames::~Frames() = default;

void Frames::request() {
  loop::EventLoop& loop = realm_.loop();
  if (loop.is_pending(task_)) return;
  due_ = frame_boundary(loop.clock().now(), 1);
  // A frame that a long task has delayed takes the time of the latest one that could have begun.
  task_ = loop.queue_task_at(loop::TaskSource::Rendering, due_,
                             [this] { update_the_rendering(frame_boundary(realm_.loop().clock().now(), 0)); });
}

std::optional<loop::Time> Frames::next_frame() const {
  return realm_.loop().is_pending(task_) ? std::optional(due_) : std::nullopt;
}

int Frames::request_animation_frame(js::Callback callback) {
  callbacks_.emplace_hint(callbacks_.end(), ++last_handle_, std::move(callback));
  request();
  return last_handle_;
}

void Frames::cancel_animation_frame(int handle) { callbacks_.erase(handle); }

void Frames::did_change_appearance() {
  if (paint_ && !std::exchange(needs_paint_, true)) request();
}

void Frames::did_resize() {
  was_resized_ = true;
  request();
}

void Frames::did_scroll(web::EventTarget& target) {
  if (std::find(scrolled_.begin(), scrolled_.end(), &target) == scrolled_.end()) scrolled_.emplace_back(target);
  did_change_appearance();
  request();
}

void Frames::set_painter(std::function<void()> paint) {
  paint_ = std::move(paint);
  did_change_appearance();
}

// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
void Frames::update_the_rendering(loop::Time frame_time) {
  run_the_resize_steps();
  run_the_scroll_steps();
  run_animation_frame_callbacks(loop::to_milliseconds(frame_time));
  if (std::exchange(needs_paint_, false)) paint_();
}

void Frames::run_the_resize_steps() {
  if (std::exchange(was_resized_, false)) Window::of(realm_).fire("resize");
}

void Frames::run_the_scroll_steps() {
  for (const auto& target : std::exchange(scrolled_, {}))
    target->fire("scroll", js::as<Document>(target.get()) ? web::Event::kBubbles : 0);
}

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks
void Frames::run_animation_frame_callbacks(double timestamp) {
  // Those requested from here on wait for the next frame.
  for (const int last = last_handle_; !callbacks_.empty() && callbacks_.begin()->first <= last;) {
    const auto entry = callbacks_.extract(callbacks_.begin());
    realm_.run_script([&] { js::call(realm_, entry.mapped(), {}, {timestamp}); });
  }
}

}  // namespace taskwheel::html
