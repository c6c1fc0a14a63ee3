#include "cli/program_run.h"

#include <fmt/core.h>

#include "cli/problem_text.h"
#include "cli/terminal.h"
#include "html/rendering/view.h"
#include "render/render.h"

namespace taskwheel::cli {
namespace {

loop::Clock make_clock(const Options& options) {
  const auto today = std::chrono::duration_cast<loop::Duration>(std::chrono::system_clock::now().time_since_epoch());
  return loop::Clock(options.clock, options.now.value_or(
                                        options.clock == loop::ClockMode::Real ? today : loop::Clock::kDefaultOrigin));
}

}  // namespace

ProgramRun::ProgramRun(const Options& options, RunHooks hooks)
    : ProgramRun(options, std::make_shared<Program>(options), std::move(hooks)) {}

ProgramRun::ProgramRun(const Options& options, std::shared_ptr<const Program> program, RunHooks hooks)
    : options_(options), program_(std::move(program)), hooks_(std::move(hooks)) {
  if (options.host != Host::Browser) throw std::runtime_error("the one host is 'browser'");
  page_.emplace(html::Page::Options{.environment = environment(),
                                    .url = program_->url,
                                    .create_renderer = &render::create_renderer,
                                    .clock = make_clock(options_),
                                    .seed = options_.seed,
                                    .chooser = hooks_.chooser,
                                    .observer = hooks_.observer});
  loop().meter().set_limits(options.limits);
  steps_.emplace(*page_, options.steps);
}

js::Realm& ProgramRun::realm() { return page_->realm(); }

web::Environment ProgramRun::environment() {
  return {program_->site, [this](web::LogLevel level, std::string_view message) { print(level, message); },
          [this](const web::UncaughtError& error) { report_uncaught(error); }};
}

void ProgramRun::print(web::LogLevel level, std::string_view message) {
  // A script may run on briefly before it notices that the loop has stopped.
  if (loop().stopped()) return;
  if (hooks_.print) return hooks_.print(level, message);
  level == web::LogLevel::Log ? print_output(message) : print_diagnostic(message);
  if (output_error() != 0) loop().stop();
}

void ProgramRun::report_uncaught(const web::UncaughtError& error) {
  had_uncaught_error_ = true;
  const std::string text =
      format_problem(program_->site, error.in_promise ? "Uncaught (in promise) " : "Uncaught ", error.details);
  hooks_.report_uncaught ? hooks_.report_uncaught(error, text) : print_diagnostic(text);
}

ExitStatus ProgramRun::finish() {
  page_->load(program_->markup, [this] { steps_->start(); });
  // To the end of that millisecond: reading the clock moves it by microseconds, which must not cost a timer its turn.
  do {
    loop().run(options_.until ? std::optional(*options_.until + loop::Duration(999)) : std::nullopt);
  } while (hooks_.on_idle && hooks_.on_idle());
  realm().state<html::View>().rethrow_failure();
  const std::optional<loop::Runaway> runaway = loop().meter().runaway();
  if (runaway) {
    const std::string text = format_runaway(program_->site, *runaway, options_.limits);
    hooks_.report_runaway ? hooks_.report_runaway(*runaway, text) : print_diagnostic(text);
    // Such a document could take minutes to print or paint.
    if (runaway->kind == loop::Runaway::Kind::Memory) return ExitStatus::LimitReached;
  } else if (const Step* skipped = steps_->next_step()) {
    const std::string text = fmt::format("taskwheel: {}: the run ended before this step", skipped->origin);
    hooks_.print ? hooks_.print(web::LogLevel::Warning, text) : print_diagnostic(text);
  }
  if (options_.dump_dom) print_output(page_->serialize());
  if (!options_.screenshot.empty()) render::save_png(page_->paint(), options_.screenshot);
  throw_if_output_failed();
  if (runaway) return ExitStatus::LimitReached;
  return had_uncaught_error_ ? ExitStatus::PageFailed : ExitStatus::Fine;
}

}  // namespace taskwheel::cli
