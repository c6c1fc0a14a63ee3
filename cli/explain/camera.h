#pragma once

#include "engine/trace/event.h"
#include "html/page.h"
#include "html/rendering/view.h"

namespace taskwheel::cli {

/// Adds a Painted event wherever a browser would show the page's changes. It asks for no frame and computes no layout
/// while the page runs, since either could change the order.
class Camera {
 public:
  /// What one paint changed.
  struct Patch {
    html::Rect area;  ///< Empty if nothing did.
    std::string png;
  };

  /// Without a `page`, it only passes events on.
  Camera(html::Page* page, bool keeps_pictures, trace::Sink sink)
      : page_(page), keeps_pictures_(keeps_pictures), sink_(std::move(sink)) {}

  void pass(const trace::Event& event);
  /// Paints what the last task left.
  void finish();

  /// A patch for each of the first `count` Painted events, or for fewer if the pictures grew too large or passed a
  /// limit.
  [[nodiscard]] std::vector<Patch> develop(std::size_t count);

 private:
  void notice_changes();
  void paint(loop::Time time);

  html::Page* page_;
  bool keeps_pictures_;
  trace::Sink sink_;
  loop::Time now_{};
  int depth_ = 0;
  bool is_frame_coming_ = false;
  bool was_ever_filled_ = false;
  bool has_painted_ = false;
  html::View::Appearance painted_;
  std::optional<loop::Time> paint_due_;
  std::vector<html::View::Still> stills_;
  std::size_t nodes_kept_ = 0;
};

}  // namespace taskwheel::cli
