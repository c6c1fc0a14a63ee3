#pragma once

#include <functional>
#include <map>

#include "engine/js/conversions.h"
#include "engine/js/wait.h"
#include "engine/loop/clock.h"
#include "engine/loop/task.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {
class EventTarget;
}

namespace taskwheel::html {

class Element;

/// The rendering steps. Frames come at 60 Hz of page time, and only when something wants one.
class Frames {
 public:
  explicit Frames(js::Realm& realm);
  ~Frames();

  /// Makes sure that the next frame happens.
  void request();
  /// When the requested frame is due, if there is one.
  [[nodiscard]] std::optional<loop::Time> next_frame() const;

  int request_animation_frame(const js::Callback& callback);
  void cancel_animation_frame(int handle);

  void did_change_appearance();
  void did_resize();
  /// `target` is the document or an element.
  void did_scroll(web::EventTarget& target);

  /// An element with the `autofocus` attribute was inserted.
  void add_autofocus_candidate(Element& element);
  /// While any observer is active, each change of appearance gets a frame.
  void add_observer() { ++active_observers_; }
  void remove_observer() { --active_observers_; }

  /// From now on each change of appearance gets a frame, at the end of which `paint` is called.
  void set_painter(std::function<void()> paint);

 private:
  void update_the_rendering(loop::Time frame_time);
  void flush_autofocus_candidates();
  void run_the_scroll_steps();
  void run_animation_frame_callbacks(double timestamp);

  js::Realm& realm_;
  loop::TaskHandle task_;
  loop::Time due_{};
  std::map<int, std::pair<js::Value, js::Wait>> callbacks_;
  int last_handle_ = 0;
  bool was_resized_ = false;
  std::vector<js::Ref<web::EventTarget>> scrolled_;
  std::function<void()> paint_;
  bool needs_paint_ = false;
  int active_observers_ = 0;
  bool is_before_layout_ = false;  ///< Whether the frame in progress will still see a change.
  std::vector<js::Ref<Element>> autofocus_candidates_;
  bool autofocus_processed_ = false;
};

/// The start of the frame period that contains `time`, or of a later one.
loop::Time frame_boundary(loop::Time time, int periods_later);

/// Adds requestAnimationFrame and cancelAnimationFrame.
void define_animation_frames(js::ObjectBuilder& window);

}  // namespace taskwheel::html
