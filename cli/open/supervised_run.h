#pragma once

#include "cli/explain/camera.h"
#include "cli/open/board.h"
#include "cli/open/inspector_options.h"
#include "cli/open/page_presenter.h"
#include "cli/open/stop_finder.h"
#include "cli/program_run.h"
#include "engine/loop/supervisor.h"
#include "engine/trace/recorder.h"

namespace taskwheel::cli {

/// One run in the window, from loading to its end or a reload. It keeps to the pacer, and reports to the board.
class SupervisedRun final : private loop::Supervisor {
 public:
  struct Audience {
    Pacer& pacer;
    Board& board;
    std::function<void(PageFrame)> show;
  };

  SupervisedRun(const InspectorOptions& options, std::shared_ptr<const Program> program, html::Size viewport,
                Audience audience);
  ~SupervisedRun() { run_.loop().stop(); }

  ExitStatus finish();

  // For any thread.
  void post_input(const render::WindowEvent& event);
  [[nodiscard]] std::vector<InputQueue::Entry> pending_input() const { return input_.pending(); }
  /// Brings an idle loop to its stop.
  void wake() { input_.wake_loop(); }
  void stop();

 private:
  void will_wait() override;
  loop::Time pace(loop::Time wake) override;
  void script_goes_on() override;

  RunHooks hooks();
  void log(trace::Level level, std::string_view text);
  void take(const trace::Event& event);
  void reach(Stop stop) { audience_.pacer.reach(stop, run_.loop().clock()); }

  Audience audience_;
  bool is_replay_;
  StopFinder stops_;
  int polls_since_stop_ = 0;
  trace::Recorder recorder_;
  ProgramRun run_;
  Camera camera_;
  std::optional<PagePresenter> presenter_;
  InputQueue input_;
};

}  // namespace taskwheel::cli
