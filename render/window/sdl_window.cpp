// The window. It only shows pictures and reports input, so nothing that a page does can block it.
#include <SDL.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <stdexcept>
#include <utility>

#include "html/rendering/rects.h"
#include "render/implementation.h"
#include "render/sdl.h"

namespace taskwheel::render {
namespace {

constexpr float kPixelsPerWheelNotch = 60;

[[noreturn]] void throw_window_error(const std::string& cause) {
  throw std::runtime_error("cannot open a window: " + cause);
}

void start_video() {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // Left to choose, SDL falls back to drivers that show nothing.
  if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
    throw_window_error("there is no display (DISPLAY and WAYLAND_DISPLAY are not set)");
  }
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11",
                          SDL_HINT_DEFAULT);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
    throw_window_error(std::string("the display does not answer (") + SDL_GetError() + ")");
  // X11 takes pixels as they are, which spares loading OpenGL.
  if (SDL_GetCurrentVideoDriver() == std::string_view("x11")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

SDL_SystemCursor to_system_cursor(html::Cursor cursor) {
  switch (cursor) {
    case html::Cursor::Default: return SDL_SYSTEM_CURSOR_ARROW;
    case html::Cursor::Pointer: return SDL_SYSTEM_CURSOR_HAND;
    case html::Cursor::Text: return SDL_SYSTEM_CURSOR_IBEAM;
    case html::Cursor::NotAllowed: return SDL_SYSTEM_CURSOR_NO;
    case html::Cursor::Wait: return SDL_SYSTEM_CURSOR_WAIT;
  }
  return SDL_SYSTEM_CURSOR_ARROW;
}

bool asks_to_close(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN) return event.type == SDL_QUIT;
  const SDL_Keysym& key = event.key.keysym;
  return (key.mod & KMOD_CTRL) && (key.sym == SDLK_w || key.sym == SDLK_q);
}

std::optional<WindowEvent> to_window_event(const SDL_Event& event) {
  using Type = WindowEvent::Type;
  switch (event.type) {
    case SDL_MOUSEMOTION: return WindowEvent{Type::MouseMove, {event.motion.x, event.motion.y}};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return WindowEvent{.type = event.type == SDL_MOUSEBUTTONDOWN ? Type::MouseDown : Type::MouseUp,
                         .button = event.button.button - SDL_BUTTON_LEFT,
                         .click_count = event.button.clicks};
    case SDL_MOUSEWHEEL: {
      const auto pixels = [](float notches) { return static_cast<int>(std::lround(notches * kPixelsPerWheelNotch)); };
      return WindowEvent{.type = Type::Wheel, .delta = {pixels(event.wheel.preciseX), pixels(-event.wheel.preciseY)}};
    }
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE) return WindowEvent{Type::MouseLeave};
      if (event.window.event != SDL_WINDOWEVENT_SIZE_CHANGED) return std::nullopt;
      return WindowEvent{.type = Type::Resize, .size = {event.window.data1, event.window.data2}};
    default: return std::nullopt;
  }
}

/// SDL reports a key, and then separately the text that the layout or an input method makes of it.
class KeyTranslator {
 public:
  std::optional<WindowEvent> translate(const SDL_Event& event) {
    if (event.type == SDL_TEXTINPUT) {
      const std::string text = event.text.text;
      const auto key = std::exchange(awaiting_text_, std::nullopt);
      return key && text.size() == 1 ? press(*key, text) : WindowEvent{.type = WindowEvent::Type::Text, .text = text};
    }
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return std::nullopt;
    const SDL_Keysym& key = event.key.keysym;
    awaiting_text_.reset();
    if (event.type == SDL_KEYUP) {
      const auto down = down_.extract(key.scancode);
      if (!down) return std::nullopt;
      return WindowEvent{.type = WindowEvent::Type::KeyUp, .text = down.mapped()};
    }
    if (key.sym < ' ' || key.sym > '~') return press(key.scancode, name_of(key.sym));
    if (key.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) return press(key.scancode, {static_cast<char>(key.sym)});
    awaiting_text_ = key.scancode;
    return std::nullopt;
  }

 private:
  static std::string name_of(SDL_Keycode key) {
    static const std::map<SDL_Keycode, const char*> names{
        {SDLK_RETURN, "Enter"},  {SDLK_KP_ENTER, "Enter"}, {SDLK_LEFT, "ArrowLeft"}, {SDLK_RIGHT, "ArrowRight"},
        {SDLK_UP, "ArrowUp"},    {SDLK_DOWN, "ArrowDown"}, {SDLK_LSHIFT, "Shift"},   {SDLK_RSHIFT, "Shift"},
        {SDLK_LCTRL, "Control"}, {SDLK_RCTRL, "Control"},  {SDLK_LALT, "Alt"},       {SDLK_LGUI, "Meta"}};
    return names.contains(key) ? names.at(key) : SDL_GetKeyName(key);
  }

  WindowEvent press(SDL_Scancode key, const std::string& name) {
    return {.type = WindowEvent::Type::KeyDown, .text = down_[key] = name};
  }

  std::optional<SDL_Scancode> awaiting_text_;
  std::map<SDL_Scancode, std::string> down_;
};

class SdlWindow final : public Window {
 public:
  SdlWindow(const std::string& title, html::Size size)
      : window_(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.width,
                                 size.height, SDL_WINDOW_RESIZABLE)) {
    if (!window_ || !SDL_GetWindowSurface(window_)) throw_window_error(SDL_GetError());
  }

  // SDL sends its wake-ups to the window through a second X11 connection, and never waits for them. If the window
  // were destroyed before the server had read one, SDL_Quit would get BadWindow, on which Xlib ends the process.
  ~SdlWindow() override { SDL_HideWindow(window_); }

  std::optional<WindowEvent> wait(std::optional<std::chrono::steady_clock::time_point> deadline) override {
    for (SDL_Event event; SDL_WaitEventTimeout(&event, deadline ? milliseconds_until(*deadline) : -1) == 1;) {
      if (asks_to_close(event)) return WindowEvent{WindowEvent::Type::Close};
      if (event.type == SDL_USEREVENT) {
        is_woken_ = false;
        break;
      }
      if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_EXPOSED)
        SDL_UpdateWindowSurface(window_);
      if (auto translated = to_window_event(event)) return translated;
      if (auto translated = keys_.translate(event)) return translated;
    }
    return std::nullopt;
  }

  void wake() override {
    SDL_Event wake_up{.type = SDL_USEREVENT};
    if (!is_woken_.exchange(true) && SDL_PushEvent(&wake_up) != 1) is_woken_ = false;
  }

  void draw(const html::Picture& picture, const html::Rect& area) override {
    SDL_Surface* screen = SDL_GetWindowSurface(window_);
    if (!screen || is_empty(area)) return;
    SDL_Rect part = to_sdl_rect(area);
    if (right_of(area) > picture.size.width || bottom_of(area) > picture.size.height)
      SDL_FillRect(screen, &part, SDL_MapRGB(screen->format, 255, 255, 255));
    SDL_Rect target = part;
    if (!picture.pixels.empty()) SDL_BlitSurface(view_as_surface(picture).get(), &part, screen, &target);
    drawn_.push_back(part);
  }

  void present() override {
    if (!drawn_.empty()) SDL_UpdateWindowSurfaceRects(window_, drawn_.data(), static_cast<int>(drawn_.size()));
    drawn_.clear();
  }

  void set_title(const std::string& title) override {
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
  }

  void set_cursor(html::Cursor shape) override {
    auto& cursor = cursors_[shape];
    if (!cursor) cursor.reset(SDL_CreateSystemCursor(to_system_cursor(shape)));
    if (cursor && cursor.get() != SDL_GetCursor()) SDL_SetCursor(cursor.get());
  }

  void set_caret(html::Rect caret) override {
    SDL_Rect area = to_sdl_rect(caret);
    SDL_SetTextInputRect(&area);
  }

 private:
  static SDL_Rect to_sdl_rect(const html::Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

  static int milliseconds_until(std::chrono::steady_clock::time_point deadline) {
    const auto now = std::chrono::steady_clock::now();
    return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(std::max(deadline, now) - now).count());
  }

  SDL_Window* window_;
  std::map<html::Cursor, Owned<SDL_Cursor, SDL_FreeCursor>> cursors_;
  KeyTranslator keys_;
  std::vector<SDL_Rect> drawn_;
  std::atomic<bool> is_woken_ = false;
};

}  // namespace

std::unique_ptr<Window> open_sdl_window(const std::string& title, html::Size size) {
  start_video();
  return std::make_unique<SdlWindow>(title, size);
}

}  // namespace taskwheel::render
