// taskwheel open
//
// The window has the main thread and the page has another. Pictures go one way and input the other,
// and neither thread waits for the other, so a page that hangs cannot freeze its window.
#include <pthread.h>

#include <algorithm>
#include <deque>
#include <future>
#include <mutex>

#include "cli/commands.h"
#include "cli/page_run.h"
#include "cli/terminal.h"
#include "html/dom/document.h"
#include "html/input/mouse.h"
#include "html/rendering/frames.h"
#include "html/rendering/view.h"
#include "render/render.h"

namespace taskwheel::cli {
namespace {

using render::WindowEvent;

/// What a main thread usually has, so that scripts can recurse as deeply as under `run`.
constexpr std::size_t kPageStackSize = 8 << 20;
/// Scripts stop at once when asked. This is for a page that is stuck in native code.
constexpr std::chrono::seconds kTimeToStop(3);

void reserve_stack_for_new_threads() {
  pthread_attr_t attributes;
  if (pthread_getattr_default_np(&attributes) != 0) return;
  std::size_t size = 0;
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_setstacksize(&attributes, std::max(size, kPageStackSize));
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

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
    const WindowEvent event = input_.front();
    input_.pop_front();
    return event;
  }

  void deliver(const WindowEvent& event) {
    auto& mouse = page_.realm().state<html::Mouse>();
    switch (event.type) {
      case WindowEvent::Type::MouseMove: return mouse.move_to(event.point);
      case WindowEvent::Type::MouseDown: return mouse.press(event.button, event.click_count);
      case WindowEvent::Type::MouseUp: return mouse.release(event.button);
      case WindowEvent::Type::MouseLeave: return mouse.leave();
      case WindowEvent::Type::Wheel: return mouse.scroll(event.delta);
      case WindowEvent::Type::Resize: return page_.realm().state<html::View>().resize(event.size);
    }
  }

  void present() {
    window_.show(page_.paint());
    const std::string title = page_.document().title();
    window_.set_title(title.empty() ? default_title_ : title);
    const html::Element* hovered = page_.realm().state<html::Mouse>().hovered();
    window_.set_cursor(hovered ? page_.realm().state<html::View>().cursor_of(*hovered) : html::Cursor::Default);
  }

  html::Page& page_;
  render::Window& window_;
  std::string default_title_;
  std::mutex mutex_;
  std::deque<WindowEvent> input_;
};

}  // namespace

ExitStatus open(const Options& options) {
  PageRun page_run(options);
  loop::EventLoop& loop = page_run.page().loop();
  const auto window = render::open_window(options.file, html::View::kDefaultViewport);
  PagePresenter presenter(page_run.page(), *window, options.file);
  const auto stays_open = loop.keep_alive();

  reserve_stack_for_new_threads();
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

}  // namespace taskwheel::cli
