#pragma once

#include <future>

#include "cli/open/reload_on_save.h"
#include "cli/open/supervised_run.h"

namespace taskwheel::cli {

/// Runs the program on a thread of its own, and again at each reload. No member but `finish` waits for that thread,
/// so a page that hangs cannot freeze its window.
class PageThread {
 public:
  /// `options` must outlive this. `wake` is called from other threads when there is something new to show.
  PageThread(const InspectorOptions& options, std::shared_ptr<Program> program, html::Size viewport,
             std::function<void()> wake);
  ~PageThread();

  [[nodiscard]] Pace pace() const { return pacer_.pace(); }
  void set_pace(Pace pace);
  void reload();
  void post_input(const render::WindowEvent& event);

  /// Nothing unless the page has painted since the last call.
  std::optional<PageFrame> take_frame();
  [[nodiscard]] bool has_changed() const { return board_.has_changed(); }
  [[nodiscard]] bool has_ended() { return board_.look().has_ended(); }
  Sight look();

  /// Whether the window has no more to do: the run has reached `--until`, or could not be made at all.
  [[nodiscard]] bool is_over() const { return is_over_; }
  /// Stops the program, and gives the status of its last run. Throws what ended its first.
  ExitStatus finish();

 private:
  ExitStatus run_until_closed(const std::shared_ptr<Program>& program);
  ExitStatus run_once(const std::shared_ptr<Program>& program);
  ExitStatus run_again(const std::shared_ptr<Program>& first);
  void show(PageFrame frame);
  void close();

  const InspectorOptions& options_;
  std::function<void()> wake_;
  Board board_;
  Pacer pacer_;
  std::atomic<bool> is_over_ = false;

  std::mutex mutex_;
  std::condition_variable wanted_;
  SupervisedRun* run_ = nullptr;
  html::Size viewport_;
  std::optional<PageFrame> frame_;
  bool wants_reload_ = false;
  bool wants_close_ = false;

  ReloadOnSave saves_;
  std::future<ExitStatus> status_;
};

}  // namespace taskwheel::cli
