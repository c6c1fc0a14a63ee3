#pragma once

#include "cli/open/page_thread.h"
#include "cli/open/panel.h"

namespace taskwheel::cli {

/// The window of `taskwheel open`: it sends input to the page or the controls, and draws the page and the panel.
/// It belongs to the main thread.
class Inspector {
 public:
  /// `options` must outlive this.
  Inspector(const InspectorOptions& options, std::shared_ptr<Program> program);

  /// Returns when the window closes, with the status of the last run.
  ExitStatus run();

 private:
  using RealTime = std::chrono::steady_clock::time_point;

  void handle(const render::WindowEvent& event);
  bool take_key(const render::WindowEvent& event);
  void move_pointer(const render::WindowEvent& event);
  void scroll_pane(int pixels);
  void press(const Control& control);
  void rearrange(html::Size window);

  [[nodiscard]] bool is_panel_stale() const;
  void refresh();
  void refresh_panel();
  void draw_page();

  const InspectorOptions& options_;
  trace::Wording wording_;
  bool wants_inspector_;
  FloorPlan plan_;
  std::unique_ptr<render::Window> window_;
  std::unique_ptr<html::Renderer> renderer_;
  PageThread page_;

  Sight sight_;
  PanelState state_;
  std::optional<html::Snapshot> drawn_panel_;
  bool was_panel_used_ = true;
  RealTime next_panel_;
  PageFrame frame_;

  html::Point pointer_;
  bool is_over_page_ = false;
  unsigned page_buttons_ = 0;  ///< Those that went down on the page. It keeps the mouse until they come up.
  int wheel_pixels_ = 0;       ///< What has not yet made a line.
};

}  // namespace taskwheel::cli
