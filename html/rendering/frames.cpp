#include "html/rendering/frames.h"

#include <algorithm>

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "html/dom/document.h"
#include "html/input/focus.h"
#include "html/rendering/intersection_observer.h"
#include "html/rendering/media_query_list.h"
#include "html/rendering/resize_observer.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

using FramePeriods = std::chrono::duration<std::int64_t, std::ratio<1, 60>>;

int request_frame_callback(js::Realm& realm, const js::Callback& callback) {
  return realm.state<Frames>().request_animation_frame(callback);
}
void cancel_frame_callback(js::Realm& realm, int handle) { realm.state<Frames>().cancel_animation_frame(handle); }

}  // namespace

loop::Time frame_boundary(loop::Time time, int periods_later) {
  return std::chrono::ceil<loop::Time>(std::chrono::floor<FramePeriods>(time) + FramePeriods(periods_later));
}

void define_animation_frames(js::ObjectBuilder& window) {
  window.function<&request_frame_callback>("requestAnimationFrame")
      .function<&cancel_frame_callback>("cancelAnimationFrame");
}

Frames::Frames(js::Realm& realm) : realm_(realm) {}
Frames::~Frames() = default;

void Frames::request() {
  loop::EventLoop& loop = realm_.loop();
  if (loop.is_pending(task_)) return;
  const loop::Time now = loop.clock().now();
  const auto period = std::chrono::floor<loop::Duration>(FramePeriods(1));
  const bool keeps_rhythm = due_ != loop::Time() && now < due_ + period;
  due_ = frame_boundary(now, 1);
  // Nothing fixes where in its period a display is, until frames follow one another.
  const loop::Arrival arrival{.usual = due_,
                              .early = keeps_rhythm ? loop::Duration() : due_ - now,
                              .late = keeps_rhythm ? loop::Duration() : now + period - due_};
  // A frame that a long task has delayed takes the time of the latest one that could have begun.
  task_ = loop.queue_arrival(loop::TaskSource::Rendering, arrival,
                             [this] { update_the_rendering(frame_boundary(realm_.loop().clock().now(), 0)); });
}

std::optional<loop::Time> Frames::next_frame() const {
  return realm_.loop().is_pending(task_) ? std::optional(due_) : std::nullopt;
}

int Frames::request_animation_frame(const js::Callback& callback) {
  js::Wait wait(realm_, js::WaitKind::AnimationFrame, callback);
  callbacks_.try_emplace(callbacks_.end(), ++last_handle_, callback, std::move(wait));
  request();
  return last_handle_;
}

void Frames::cancel_animation_frame(int handle) { callbacks_.erase(handle); }

void Frames::did_change_appearance() {
  needs_paint_ = paint_ != nullptr;
  if ((needs_paint_ || active_observers_ > 0) && !is_before_layout_) request();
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

void Frames::add_autofocus_candidate(Element& element) {
  if (autofocus_processed_) return;
  std::erase(autofocus_candidates_, &element);
  autofocus_candidates_.emplace_back(element);
  request();
}

void Frames::set_painter(std::function<void()> paint) {
  paint_ = std::move(paint);
  did_change_appearance();
}

// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
void Frames::update_the_rendering(loop::Time frame_time) {
  const double timestamp = loop::to_milliseconds(frame_time);
  is_before_layout_ = true;
  flush_autofocus_candidates();
  // Media queries depend on nothing but the viewport.
  const bool was_resized = std::exchange(was_resized_, false);
  if (was_resized) Window::of(realm_).fire("resize");
  run_the_scroll_steps();
  if (was_resized) evaluate_media_queries_and_report_changes(realm_);
  run_animation_frame_callbacks(timestamp);
  if (!deliver_resize_observations(realm_)) request();
  is_before_layout_ = false;
  realm_.state<Focus>().fix_up();
  run_the_update_intersection_observations_steps(realm_, timestamp);
  if (needs_paint_) paint_();
  needs_paint_ = false;
}

// https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates
void Frames::flush_autofocus_candidates() {
  for (const auto& candidate : std::exchange(autofocus_candidates_, {})) {
    auto& focus = realm_.state<Focus>();
    autofocus_processed_ = focus.element() || focus.focus(*candidate);
    if (autofocus_processed_) return;
  }
}

// https://drafts.csswg.org/cssom-view/#document-run-the-scroll-steps
void Frames::run_the_scroll_steps() {
  // Every scroll is instant, so it has already ended.
  for (const auto& target : std::exchange(scrolled_, {})) {
    for (const char* type : {"scroll", "scrollend"})
      target->fire(type, js::as<Document>(target.get()) ? web::Event::kBubbles : 0);
  }
}

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks
void Frames::run_animation_frame_callbacks(double timestamp) {
  // Those requested from here on wait for the next frame.
  for (const int last = last_handle_; !callbacks_.empty() && callbacks_.begin()->first <= last;) {
    const auto entry = callbacks_.extract(callbacks_.begin());
    entry.mapped().second.fulfil();
    realm_.run_script([&] { js::call(realm_, entry.mapped().first, {}, {timestamp}); });
  }
}

}  // namespace taskwheel::html
