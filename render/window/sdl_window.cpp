// The window. It only shows pictures and reports input, so nothing that a page does can block it.
#include <SDL.h>

#include <cmath>
#include <map>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "render/implementation.h"
#include "render/sdl.h"

namespace taskwheel::render {
namespace {

constexpr float kPixelsPerWheelNotch = 60;

[[noreturn]] void throw_window_error(const std::string& cause) {
  throw std::runtime_error("cannot open a window: " + cause);
}

class VideoSubsystem {
 public:
  VideoSubsystem() {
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
  VideoSubsystem(const VideoSubsystem&) = delete;
  VideoSubsystem& operator=(const VideoSubsystem&) = delete;
  ~VideoSubsystem() { SDL_Quit(); }
};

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
  SdlWindow(const std::string& title, html::Size viewport)
      : window_(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, viewport.width,
                                 viewport.height, SDL_WINDOW_RESIZABLE)) {
    if (!window_ || !SDL_GetWindowSurface(window_.get())) throw_window_error(SDL_GetError());
  }

  ~SdlWindow() override {
    // SDL wakes run() through a second X11 connection, which it never waits for. If the server handles a wake-up
    // after the window has gone, Xlib ends the process.
    constexpr Uint32 kMillisecondsForWakeUps = 50;
    SDL_Delay(kMillisecondsForWakeUps);
  }

  void run(const std::function<void(const WindowEvent&)>& on_event) override {
    SDL_Event event;
    while (SDL_WaitEvent(&event) && !asks_to_close(event)) {
      if (event.type == SDL_USEREVENT && !apply_requests()) return;
      if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_EXPOSED) present();
      if (const auto translated = to_window_event(event)) on_event(*translated);
      if (const auto translated = keys_.translate(event)) on_event(*translated);
    }
  }

  void show(html::Picture picture) override { request(&Requests::picture, std::move(picture)); }
  void set_title(std::string title) override { request(&Requests::title, std::move(title)); }
  void set_cursor(html::Cursor cursor) override { request(&Requests::cursor, cursor); }
  void set_caret(html::Rect caret) override { request(&Requests::caret, caret); }
  void close() override { request(&Requests::close, true); }

 private:
  /// What other threads have asked for. A later request replaces an earlier one of its kind.
  struct Requests {
    std::optional<html::Picture> picture;
    std::optional<std::string> title;
    std::optional<html::Cursor> cursor;
    std::optional<html::Rect> caret;
    bool close = false;
    bool is_announced = false;
  };

  void request(auto Requests::*member, auto value) {
    const std::scoped_lock lock(mutex_);
    requests_.*member = std::move(value);
    if (requests_.is_announced) return;
    SDL_Event wake_up{.type = SDL_USEREVENT};
    requests_.is_announced = SDL_PushEvent(&wake_up) == 1;
  }

  Requests take_requests() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(requests_, {});
  }

  /// Gives false if the window is to close.
  bool apply_requests() {
    Requests requests = take_requests();
    if (requests.title && *requests.title != SDL_GetWindowTitle(window_.get()))
      SDL_SetWindowTitle(window_.get(), requests.title->c_str());
    if (requests.cursor) {
      auto& cursor = cursors_[*requests.cursor];
      if (!cursor) cursor.reset(SDL_CreateSystemCursor(to_system_cursor(*requests.cursor)));
      if (cursor.get() != SDL_GetCursor()) SDL_SetCursor(cursor.get());
    }
    if (const auto& caret = requests.caret) {
      SDL_Rect area{caret->x, caret->y, caret->width, caret->height};
      SDL_SetTextInputRect(&area);
    }
    if (requests.picture) {
      picture_ = std::move(*requests.picture);
      present();
    }
    return !requests.close;
  }

  /// After a resize the last picture stays in the corner until the page paints again.
  void present() {
    SDL_Surface* screen = SDL_GetWindowSurface(window_.get());
    if (!screen) return;
    if (picture_.size != html::Size{screen->w, screen->h})
      SDL_FillRect(screen, nullptr, SDL_MapRGB(screen->format, 255, 255, 255));
    if (!picture_.pixels.empty()) SDL_BlitSurface(view_as_surface(picture_).get(), nullptr, screen, nullptr);
    SDL_UpdateWindowSurface(window_.get());
  }

  VideoSubsystem video_;
  Owned<SDL_Window, SDL_DestroyWindow> window_;
  std::map<html::Cursor, Owned<SDL_Cursor, SDL_FreeCursor>> cursors_;
  KeyTranslator keys_;
  html::Picture picture_;
  std::mutex mutex_;
  Requests requests_;
};

}  // namespace

std::unique_ptr<Window> open_sdl_window(const std::string& title, html::Size viewport) {
  return std::make_unique<SdlWindow>(title, viewport);
}

}  // namespace taskwheel::render
