#include "cli/open/page_thread.h"

#include <filesystem>

#include "cli/terminal.h"

namespace taskwheel::cli {
namespace {

/// Scripts stop at once when asked. This is for a page that is stuck in native code.
constexpr std::chrono::seconds kTimeToStop(3);

template <typename Steps>
struct OnExit {
  ~OnExit() { steps(); }
  Steps steps;
};
template <typename Steps>
OnExit(Steps) -> OnExit<Steps>;

}  // namespace

PageThread::PageThread(const InspectorOptions& options, std::shared_ptr<Program> program, html::Size viewport,
                       std::function<void()> wake)
    : options_(options),
      wake_(std::move(wake)),
      board_(wake_),
      pacer_(options.pace, [this] { board_.touch(); }),
      viewport_(viewport),
      saves_([this] { reload(); }) {
  saves_.watch(options.run.file);
  status_ = std::async(std::launch::async, &PageThread::run_until_closed, this, std::move(program));
}

PageThread::~PageThread() { close(); }

ExitStatus PageThread::run_until_closed(const std::shared_ptr<Program>& program) {
  const OnExit end{[this] {
    is_over_ = true;
    wake_();
  }};
  for (ExitStatus status = run_once(program);; status = run_again(program)) {
    std::unique_lock lock(mutex_);
    if (!wants_reload_) {
      if (options_.run.until || output_error() != 0) return status;
      const bool was_cut_short = status == ExitStatus::LimitReached || status == ExitStatus::BadInput;
      board_.post_activity(was_cut_short ? Sight::Activity::Stopped : Sight::Activity::Finished);
    }
    wanted_.wait(lock, [this] { return wants_reload_ || wants_close_; });
    if (wants_close_) return status;
    wants_reload_ = false;
  }
}

ExitStatus PageThread::run_once(const std::shared_ptr<Program>& program) {
  program->on_found([this](const std::string& path) { saves_.watch(path); });
  std::unique_lock lock(mutex_);
  const html::Size viewport = viewport_;
  lock.unlock();
  SupervisedRun run(options_, program, viewport, {pacer_, board_, [this](PageFrame frame) { show(std::move(frame)); }});
  const OnExit forget{[this] {
    const std::scoped_lock forgetting(mutex_);
    run_ = nullptr;
  }};
  lock.lock();
  pacer_.begin_run();
  if (wants_reload_ || wants_close_) run.stop();
  if (viewport_ != viewport) run.post_input({.type = render::WindowEvent::Type::Resize, .size = viewport_});
  run_ = &run;
  lock.unlock();
  try {
    return run.finish();
  } catch (const UnfinishedSteps&) {
    // After a reload the steps start again.
    if (const std::scoped_lock asking(mutex_); !wants_reload_) throw;
    return ExitStatus::BadInput;
  }
}

/// A file that is being edited may be unusable for a while, which is no reason to close the window.
ExitStatus PageThread::run_again(const std::shared_ptr<Program>& first) {
  board_.clear();
  try {
    // A pipe can be read only once.
    const std::string& file = options_.run.file;
    return run_once(file == "-" || std::filesystem::is_fifo(file) ? first : std::make_shared<Program>(options_.run));
  } catch (const std::runtime_error& error) {
    const std::string text = std::string("taskwheel: ") + error.what();
    print_diagnostic(text);
    board_.post({.type = trace::Event::Type::Logged, .text = text, .level = trace::Level::Error}, Stop::Event);
    return ExitStatus::BadInput;
  }
}

void PageThread::show(PageFrame frame) {
  {
    const std::scoped_lock lock(mutex_);
    frame_ = std::move(frame);
  }
  wake_();
}

std::optional<PageFrame> PageThread::take_frame() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(frame_, std::nullopt);
}

void PageThread::set_pace(Pace pace) {
  pacer_.set_pace(pace);
  const std::scoped_lock lock(mutex_);
  if (run_ && pace == Pace::Pause) run_->wake();
}

void PageThread::reload() {
  const std::scoped_lock lock(mutex_);
  wants_reload_ = true;
  if (run_) run_->stop();
  wanted_.notify_one();
}

void PageThread::post_input(const render::WindowEvent& event) {
  const std::scoped_lock lock(mutex_);
  if (event.type == render::WindowEvent::Type::Resize && std::exchange(viewport_, event.size) == event.size) return;
  if (run_) run_->post_input(event);
}

Sight PageThread::look() {
  // A page that is paused first cannot have moved on by the time that the board is read.
  board_.forget_changes();
  const bool is_paused = pacer_.is_paused();
  Sight sight = board_.look();
  sight.is_paused = is_paused;
  sight.pace = pacer_.pace();
  const std::scoped_lock lock(mutex_);
  if (run_) sight.input = run_->pending_input();
  return sight;
}

void PageThread::close() {
  const std::scoped_lock lock(mutex_);
  wants_close_ = true;
  if (run_) run_->stop();
  wanted_.notify_one();
}

ExitStatus PageThread::finish() {
  close();
  if (status_.wait_for(kTimeToStop) == std::future_status::timeout) {
    print_diagnostic("taskwheel: the page did not stop when its window closed");
    std::_Exit(static_cast<int>(ExitStatus::LimitReached));
  }
  return status_.get();
}

}  // namespace taskwheel::cli
