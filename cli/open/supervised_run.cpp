#include "cli/open/supervised_run.h"

#include "cli/explain/view.h"
#include "cli/terminal.h"
#include "html/rendering/frames.h"
#include "html/rendering/view.h"

namespace taskwheel::cli {
namespace {

constexpr std::size_t kDeepestSample = 32;
/// The first poll comes as a script starts, and the second at any time after that.
constexpr int kPollsOfLongScript = 3;

}  // namespace

SupervisedRun::SupervisedRun(const InspectorOptions& options, std::shared_ptr<const Program> program,
                             html::Size viewport, Audience audience)
    : audience_(std::move(audience)),
      is_replay_(options.is_replay),
      recorder_([this](const trace::Event& event) { camera_.pass(event); }),
      run_(options.run, std::move(program), hooks()),
      camera_(is_replay_ ? run_.page() : nullptr, false, [this](const trace::Event& event) { take(event); }),
      input_(run_.loop(), [this](const render::WindowEvent& event) { presenter_->deliver(event); }) {
  recorder_.attach(run_.realm());
  run_.loop().set_supervisor(*this);
  if (!run_.page()) return;
  presenter_.emplace(*run_.page());
  if (is_replay_) return;
  run_.realm().state<html::View>().set_first_viewport(viewport);
  run_.realm().state<html::Frames>().set_painter([this] {
    audience_.show(presenter_->paint());
    take({trace::Event::Type::Painted, run_.loop().clock().now()});
  });
}

RunHooks SupervisedRun::hooks() {
  return {
      .print = [this](web::LogLevel level, std::string_view text) { log(level_of(level), text); },
      .report_uncaught = [this](const web::UncaughtError&, const std::string& text) { log(trace::Level::Error, text); },
      .report_runaway = [this](const loop::Runaway&, const std::string& text) { log(trace::Level::Error, text); },
      .observer = &recorder_};
}

void SupervisedRun::log(trace::Level level, std::string_view text) {
  level == trace::Level::Log ? print_output(text) : print_diagnostic(text);
  if (output_error() != 0) run_.loop().stop();
  recorder_.log(level, text);
}

ExitStatus SupervisedRun::finish() {
  const auto awaits_input = presenter_ && !is_replay_ ? run_.loop().keep_alive() : nullptr;
  const ExitStatus status = run_.finish();
  if (!run_.loop().stopped()) camera_.finish();
  return status;
}

void SupervisedRun::post_input(const render::WindowEvent& event) {
  if (!presenter_ || is_replay_) return;
  input_.post(event);
  audience_.pacer.nudge();
  audience_.board.touch();
}

void SupervisedRun::stop() {
  run_.loop().stop();
  audience_.pacer.release();
}

void SupervisedRun::take(const trace::Event& event) {
  if (is_replay_ && event.type == trace::Event::Type::Painted) audience_.show(presenter_->paint_unnoticed());
  if (event.type == trace::Event::Type::Started) audience_.pacer.note_progress();
  const std::optional<Stop> stop = stops_.classify(event);
  audience_.board.post(event, stop);
  if (!stop) return;
  polls_since_stop_ = 0;
  if (!run_.loop().stopped()) reach(*stop);
}

void SupervisedRun::will_wait() {
  audience_.board.post_activity(Sight::Activity::Idle);
  reach(Stop::Idle);
}

loop::Time SupervisedRun::pace(loop::Time wake) {
  loop::Clock& clock = run_.loop().clock();
  // The camera would notice only at the next event, which may be seconds away.
  if (presenter_ && !run_.realm().state<html::Frames>().next_frame() && wake >= html::frame_boundary(clock.now(), 1)) {
    camera_.finish();
    audience_.board.post_activity(Sight::Activity::Idle);
  }
  return audience_.pacer.pass_time(wake, clock);
}

void SupervisedRun::script_goes_on() {
  if (polls_since_stop_ < kPollsOfLongScript) ++polls_since_stop_;
  if (polls_since_stop_ < kPollsOfLongScript || run_.loop().stopped()) return;
  audience_.board.post_sample(js::capture_call_stack(run_.realm(), kDeepestSample), run_.loop().clock().now());
  reach(Stop::InScript);
}

}  // namespace taskwheel::cli
