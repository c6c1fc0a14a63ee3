// taskwheel open
//
// The window has the main thread and the page has another. Pictures go one way and input the other,
// and neither thread waits for the other, so a page that hangs cannot freeze its window.
#include <algorithm>
#include <deque>
#include <future>
#include <mutex>

#include "cli/commands.h"
#include "cli/program_run.h"
#include "cli/terminal.h"
#include "html/dom/document.h"
#include "html/input/focus.h"
#include "html/input/keyboard.h"
#include "html/input/mouse.h"
#include "html/input/select_list.h"
#include "html/rendering/frames.h"
#include "html/rendering/view.h"
#include "render/render.h"

namespace taskwheel::cli {
namespace {

using render::WindowEvent;

/// Scripts stop at once when asked. This is for a page that is stuck in native code.
constexpr std::chrono::seconds kTimeToStop(3);

/// Connects a page to a window. Only `post_input` is for the window's thread.
class PagePresenter {
 public:
  PagePresenter(html::Page& page, render::Window& window, std::string default_title)
      : page_(page), window_(window), default_title_(std::move(default_title)) {
    page.realm().state<html::Frames>().set_painter([this] { present(); });
  }

  /// Each event becomes a task. As in a browser, moves that a busy page has not yet seen merge into one.
  void post_input(const WindowEvent& event) {
    const std::scoped_lock lock(mutex_);
    if (event.type == WindowEvent::Type::MouseMove && !input_.empty() && input_.back().type == event.type) {
      input_.back() = event;
      return;
    }
    input_.push_back(event);
    page_.loop().post(loop::TaskSource::UserInteraction, [this] { deliver(take_input()); });
  }

 private:
  WindowEvent take_input() {
    const std::scoped_lock lock(mutex_);
    WindowEvent event = std::move(input_.front());
    input_.pop_front();
    return event;
  }

  void deliver(const WindowEvent& event) {
    auto& mouse = page_.realm().state<html::Mouse>();
    if (page_.realm().state<html::SelectList>().owner() && deliver_to_list(event)) return;
    switch (event.type) {
      case WindowEvent::Type::MouseMove:
        if (mouse.pressed()) caret_may_have_moved();
        return mouse.move_to(event.point);
      case WindowEvent::Type::MouseDown: return press_button(event);
      case WindowEvent::Type::MouseUp:
        if (!std::exchange(list_took_press_, false)) mouse.release(event.button);
        return;
      case WindowEvent::Type::KeyDown:
      case WindowEvent::Type::KeyUp:
      case WindowEvent::Type::Text: return deliver_to_keyboard(event);
      case WindowEvent::Type::MouseLeave: return mouse.leave();
      case WindowEvent::Type::Wheel: return mouse.scroll(event.delta);
      case WindowEvent::Type::Resize: return page_.realm().state<html::View>().resize(event.size);
    }
  }

  /// Returns whether the open list of a `select` took the event.
  bool deliver_to_list(const WindowEvent& event) {
    auto& list = page_.realm().state<html::SelectList>();
    if (event.type == WindowEvent::Type::MouseDown) {
      list_took_press_ = true;
      list.press(page_.realm().state<html::Mouse>().position());
      return true;
    }
    const bool closes = event.type == WindowEvent::Type::KeyDown &&
                        (event.text == "Enter" || event.text == "Escape" || event.text == "Tab");
    if (closes) list.close();
    return closes;
  }

  void press_button(const WindowEvent& event) {
    auto& mouse = page_.realm().state<html::Mouse>();
    mouse.press(event.button, event.click_count);
    if (event.button == 0 && mouse.pressed() == page_.realm().state<html::Focus>().element())
      page_.realm().state<html::SelectList>().open(mouse.pressed());
  }

  void deliver_to_keyboard(const WindowEvent& event) {
    auto& keyboard = page_.realm().state<html::Keyboard>();
    caret_may_have_moved();
    if (event.type == WindowEvent::Type::Text) return keyboard.insert_text(event.text);
    auto key = html::Key::named(event.text);
    if (!key) return;
    // The user's layout has already applied Shift.
    key->shifted = key->key;
    event.type == WindowEvent::Type::KeyDown ? keyboard.press(*key) : keyboard.release(*key);
  }

  void caret_may_have_moved() {
    reveals_caret_ = true;
    page_.realm().state<html::Frames>().did_change_appearance();
  }

  std::vector<html::Highlight> highlight_focused_field() {
    auto* field = js::as<html::TextControl>(page_.realm().state<html::Focus>().element());
    if (!field || !field->takes_text()) return {};
    if (std::exchange(reveals_caret_, false)) html::reveal_caret(*field);
    return html::selection_highlights(*field);
  }

  void present() {
    const auto highlights = highlight_focused_field();
    if (!highlights.empty()) window_.set_caret(highlights.back().rect);
    window_.show(page_.realm().state<html::View>().paint(highlights));
    const std::string title = page_.document().title();
    window_.set_title(title.empty() ? default_title_ : title);
    const html::Element* hovered = page_.realm().state<html::Mouse>().hovered();
    window_.set_cursor(hovered ? page_.realm().state<html::View>().cursor_of(*hovered) : html::Cursor::Default);
  }

  html::Page& page_;
  render::Window& window_;
  std::string default_title_;
  bool list_took_press_ = false;
  bool reveals_caret_ = false;
  std::mutex mutex_;
  std::deque<WindowEvent> input_;
};

ExitStatus open(const Options& options) {
  ProgramRun page_run(options);
  loop::EventLoop& loop = page_run.loop();
  const auto window = render::open_window(options.file, html::View::kDefaultViewport);
  PagePresenter presenter(*page_run.page(), *window, options.file);
  const auto stays_open = loop.keep_alive();

  auto status = std::async(std::launch::async, [&] {
    // However the run ends, the window goes with it.
    const auto close = [](render::Window* open_window) { open_window->close(); };
    const std::unique_ptr<render::Window, decltype(close)> closer(window.get());
    return page_run.finish();
  });
  window->run([&](const WindowEvent& event) { presenter.post_input(event); });

  loop.stop();
  if (status.wait_for(kTimeToStop) == std::future_status::timeout) {
    print_diagnostic("taskwheel: the page did not stop when its window closed");
    std::_Exit(static_cast<int>(ExitStatus::LimitReached));
  }
  return status.get();
}

}  // namespace

Action define_open(CLI::App& command) {
  const auto options = std::make_shared<Options>();
  options->clock = loop::ClockMode::Real;
  options->limits.is_interactive = true;
  add_run_options(command, *options);
  return [options] { return open(*options); };
}

}  // namespace taskwheel::cli
