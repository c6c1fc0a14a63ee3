// Layout, pictures and the window. Each function here loads the rendering module on first use, so
// that a run which needs no pixels never pays for SDL2, and throws std::runtime_error if that fails.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "html/rendering/renderer.h"

namespace taskwheel::render {

/// Needs no display. A renderer belongs to one thread at a time.
std::unique_ptr<html::Renderer> create_renderer(html::ResourceReader read_resource);

/// Throws std::runtime_error naming the cause, and then leaves an existing file untouched.
void save_png(const html::Picture& picture, const std::string& path);

/// The bytes of such a file.
std::string to_png(const html::Picture& picture);

/// Something that the user did to the window's page area.
struct WindowEvent {
  enum class Type { MouseMove, MouseDown, MouseUp, MouseLeave, Wheel, Resize, KeyDown, KeyUp, Text };

  Type type = Type::MouseMove;
  html::Point point;    ///< MouseMove: where to, in the viewport. Other events happen where the mouse last was.
  int button = 0;       ///< Numbered as in MouseEvent.button.
  int click_count = 0;  ///< 2 for the second click of a double click.
  html::Point delta;    ///< Wheel: pixels to scroll right and down.
  html::Size size;      ///< Resize: the new viewport.
  /// KeyDown and KeyUp: as KeyboardEvent.key. Text: what an input method gave.
  std::string text;
};

/// Create, run and destroy a window on the main thread. Any thread may call the other members.
class Window {
 public:
  virtual ~Window() = default;

  /// Reports events until the window is closed, and sleeps between them.
  virtual void run(const std::function<void(const WindowEvent&)>& on_event) = 0;

  /// Replaces any picture that is still waiting to be shown.
  virtual void show(html::Picture picture) = 0;
  virtual void set_title(std::string title) = 0;
  virtual void set_cursor(html::Cursor cursor) = 0;
  /// Where an input method should show its candidates.
  virtual void set_caret(html::Rect caret) = 0;
  /// Makes run() return.
  virtual void close() = 0;
};

/// Throws std::runtime_error if there is no display.
std::unique_ptr<Window> open_window(const std::string& title, html::Size viewport);

}  // namespace taskwheel::render
