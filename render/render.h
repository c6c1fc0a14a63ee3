// Layout, pictures and the window. Each function here loads the rendering module on first use, so
// that a run which needs no pixels never pays for SDL2, and throws std::runtime_error if that fails.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "html/rendering/renderer.h"

namespace taskwheel::render {

/// Needs no display. A renderer belongs to one thread at a time.
std::unique_ptr<html::Renderer> create_renderer(
    html::ResourceReader read_resource, html::LimitCheck check_limits = [] {});

/// The bytes of a PNG file.
std::string to_png(const html::Picture& picture);

/// Something that the user did to the window.
struct WindowEvent {
  enum class Type { MouseMove, MouseDown, MouseUp, MouseLeave, Wheel, Resize, KeyDown, KeyUp, Text, Close };

  Type type = Type::MouseMove;
  html::Point point;    ///< MouseMove: where to. Other events happen where the mouse last was.
  int button = 0;       ///< Numbered as in MouseEvent.button.
  int click_count = 0;  ///< 2 for the second click of a double click.
  html::Point delta;    ///< Wheel: pixels to scroll right and down.
  html::Size size;      ///< Resize: the new size.
  /// KeyDown and KeyUp: as KeyboardEvent.key. Text: what an input method gave.
  std::string text;
};

/// It belongs to the main thread, and lasts as long as the process: once destroyed, it is only hidden.
class Window {
 public:
  virtual ~Window() = default;

  /// Sleeps until there is an event. Gives nothing after `wake`, or at the deadline.
  virtual std::optional<WindowEvent> wait(std::optional<std::chrono::steady_clock::time_point> deadline) = 0;
  /// For any thread.
  virtual void wake() = 0;

  /// Copies an area of the picture to the same place in the window. Beyond the picture it is white.
  virtual void draw(const html::Picture& picture, const html::Rect& area) = 0;
  /// Shows what has been drawn since the last call.
  virtual void present() = 0;
  virtual void set_title(const std::string& title) = 0;
  virtual void set_cursor(html::Cursor cursor) = 0;
  /// Where an input method should show its candidates.
  virtual void set_caret(html::Rect caret) = 0;
};

/// Throws std::runtime_error if there is no display.
std::unique_ptr<Window> open_window(const std::string& title, html::Size size);

}  // namespace taskwheel::render
