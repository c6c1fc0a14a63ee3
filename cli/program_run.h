#pragma once

#include "cli/commands.h"
#include "cli/program.h"
#include "cli/screenshots.h"
#include "cli/step_runner.h"
#include "engine/node/runtime.h"
#include "html/page.h"

namespace taskwheel::cli {

/// How a command watches or steers a run. All are optional.
struct RunHooks {
  /// Takes the console's messages in place of the terminal.
  web::Printer print;
  /// The same for errors. `text` is what the terminal would have shown.
  std::function<void(const web::UncaughtError& error, const std::string& text)> report_uncaught;
  /// The same for a limit that ended the run.
  std::function<void(const loop::Runaway& runaway, const std::string& text)> report_runaway;
  loop::Observer* observer = nullptr;
  loop::Chooser chooser;
  /// Called when the loop has ended. Returns true if it has given the loop more to do.
  std::function<bool()> on_idle;
  /// Called just before the program is queued.
  std::function<void(js::Realm& realm)> on_start;
  /// Hears each message of the console, besides whoever prints it.
  std::function<void(std::string_view message)> overhear;
  /// Whether the page has declared itself done. It then misses neither waits nor the rest of a step that has begun.
  std::function<bool()> is_done;
};

/// The run ended before its steps did.
struct UnfinishedSteps : std::runtime_error {
  using runtime_error::runtime_error;
};

/// One run of the user's file under the chosen host, with its steps lined up: what every command starts from.
/// Throws std::runtime_error for input that it cannot use.
class ProgramRun {
 public:
  /// `options` must outlive this. Nothing is queued until `finish`.
  explicit ProgramRun(const Options& options, RunHooks hooks = {});
  ProgramRun(const Options& options, std::shared_ptr<const Program> program, RunHooks hooks = {});

  [[nodiscard]] const Program& program() const { return *program_; }
  js::Realm& realm();
  loop::EventLoop& loop() { return realm().loop(); }
  /// Null under Node's hosts.
  html::Page* page() { return page_ ? &*page_ : nullptr; }

  /// Runs the program to its end, then writes the picture and the markup if they were asked for.
  ExitStatus finish();

 private:
  void follow_schedule();
  void check_schedule(bool was_cut_short) const;
  void make_page();
  void make_node_runtime();
  void start();
  void run_loop();
  void check_steps() const;
  void report_runaway(const loop::Runaway& runaway);
  bool finish_page(const std::optional<loop::Runaway>& runaway);
  web::Environment environment();
  void print(web::LogLevel level, std::string_view message);
  void report_uncaught(const web::UncaughtError& error);

  const Options& options_;
  std::shared_ptr<const Program> program_;
  RunHooks hooks_;
  Replay replay_;
  Screenshots screenshots_;
  bool had_uncaught_error_ = false;
  std::optional<html::Page> page_;
  std::optional<StepRunner> steps_;
  std::optional<node::Runtime> node_;
};

}  // namespace taskwheel::cli
