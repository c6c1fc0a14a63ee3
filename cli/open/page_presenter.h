#pragma once

#include "html/page.h"
#include "render/render.h"

namespace taskwheel::cli {

/// What a page shows in its window.
struct PageFrame {
  html::Picture picture;
  std::string title;
  html::Cursor cursor = html::Cursor::Default;
  std::optional<html::Rect> caret;
};

/// Gives a page the window's mouse and keyboard, and paints what follows. It belongs to the page's thread.
class PagePresenter {
 public:
  explicit PagePresenter(html::Page& page) : page_(page) {}

  /// Call from a task of its own.
  void deliver(const render::WindowEvent& event);
  /// Call at the end of the rendering steps.
  PageFrame paint();
  /// Paints at any moment, in a way that no script can notice.
  PageFrame paint_unnoticed();

 private:
  bool deliver_to_list(const render::WindowEvent& event);
  void press_button(const render::WindowEvent& event);
  void deliver_to_keyboard(const render::WindowEvent& event);
  void caret_may_have_moved();
  std::vector<html::Highlight> highlight_focused_field();

  html::Page& page_;
  std::unique_ptr<html::Renderer> onlooker_;
  bool list_took_press_ = false;
  bool reveals_caret_ = false;
};

}  // namespace taskwheel::cli
