#include "cli/program_run.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/host_hints.h"
#include "cli/last_resort.h"
#include "cli/problem_text.h"
#include "cli/terminal.h"
#include "engine/web/crypto.h"
#include "html/rendering/view.h"
#include "html/scripting/lone_script.h"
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
    : options_(options),
      program_(std::move(program)),
      hooks_(std::move(hooks)),
      replay_(options.schedule),
      screenshots_(*program_->outputs, options.limits.is_interactive) {
  if (!options.schedule.empty()) follow_schedule();
  options.host == Host::Browser ? make_page() : make_node_runtime();
  loop().meter().set_limits(options.limits);
  realm().state<web::CryptoRules>().follows_seed = options.seed.has_value();
}

void ProgramRun::follow_schedule() {
  if (options_.clock == loop::ClockMode::Real) throw std::runtime_error("--schedule needs the virtual clock");
  hooks_.chooser = [this](loop::Choice choice, std::size_t count) {
    const std::size_t answer = replay_.choose(choice, count);
    // What followed would be some other order.
    if (replay_.has_strayed()) loop().close();
    return answer;
  };
}

void ProgramRun::check_schedule(bool was_cut_short) const {
  if (replay_.is_over() || (was_cut_short && !replay_.has_strayed())) return;
  throw std::runtime_error(
      fmt::format("the schedule {} does not fit this run: it needs the files, host, steps and options that explore had",
                  token_of(options_.schedule)));
}

void ProgramRun::make_page() {
  page_.emplace(html::Page::Options{.environment = environment(),
                                    .url = program_->url,
                                    .create_renderer = &render::create_renderer,
                                    .clock = make_clock(options_),
                                    .seed = options_.seed.value_or(js::Realm::kDefaultSeed),
                                    .chooser = hooks_.chooser,
                                    .observer = hooks_.observer});
  realm().state<html::LoneScript>().may_be_module = program_->may_be_module;
  steps_.emplace(*page_, options_.steps, [this](const std::string& path) { screenshots_.take(*page_, path); });
}

void ProgramRun::make_node_runtime() {
  const char* needs_page = program_->kind == Program::Kind::Page ? options_.file.c_str()
                           : !options_.steps.empty()             ? "a step"
                           : !options_.screenshot.empty()        ? "--screenshot"
                           : options_.dump_dom                   ? "--dump-dom"
                                                                 : nullptr;
  if (needs_page) throw std::runtime_error(fmt::format("Node has no page, so {} needs --host browser", needs_page));
  node_.emplace(node::Runtime::Options{
      .environment = environment(),
      .main_path = program_->path,
      .version = options_.host == Host::Node10 ? node::Version::Ten : node::Version::Current,
      .loop = {.clock = make_clock(options_), .chooser = hooks_.chooser, .observer = hooks_.observer},
      .seed = options_.seed.value_or(js::Realm::kDefaultSeed)});
}

js::Realm& ProgramRun::realm() { return page_ ? page_->realm() : node_->realm(); }

web::Environment ProgramRun::environment() {
  return {program_->site, [this](web::LogLevel level, std::string_view message) { print(level, message); },
          [this](const web::UncaughtError& error) { report_uncaught(error); }};
}

void ProgramRun::print(web::LogLevel level, std::string_view message) {
  if (hooks_.overhear) hooks_.overhear(message);
  if (hooks_.print) return hooks_.print(level, message);
  level == web::LogLevel::Log ? print_output(message) : print_diagnostic(message);
  if (output_error() != 0) loop().stop();
}

void ProgramRun::report_uncaught(const web::UncaughtError& error) {
  had_uncaught_error_ = true;
  std::string text =
      format_problem(program_->site, error.in_promise ? "Uncaught (in promise) " : "Uncaught ", error.details);
  if (const std::string hint = hint_for(options_.host, error.details); !hint.empty()) text += '\n' + hint;
  hooks_.report_uncaught ? hooks_.report_uncaught(error, text) : print_diagnostic(text);
}

void ProgramRun::start() {
  if (hooks_.on_start) hooks_.on_start(realm());
  if (page_) return page_->load(program_->markup, [this] { steps_->start(); });
  node_->load(program_->site.respond_to({program_->url}).body);
}

void ProgramRun::run_loop() try {
  const LastResort last_resort(options_.limits);
  start();
  // To the end of that millisecond: reading the clock moves it by microseconds, which must not cost a timer its turn.
  do {
    loop().run(options_.until ? std::optional(*options_.until + loop::Duration(999)) : std::nullopt);
  } while (hooks_.on_idle && hooks_.on_idle());
} catch (const std::runtime_error&) {
  // The pictures from before a step that failed may show why it did.
  screenshots_.write_held();
  throw;
}

void ProgramRun::check_steps() const {
  const bool is_done = hooks_.is_done && hooks_.is_done();
  const std::span<const Step> left = is_done ? steps_->waiting_steps() : steps_->unfinished_steps();
  // A wait is seldom what the user misses.
  auto missed = std::ranges::find_if(left, [](const Step& step) { return step.verb != Step::Verb::Wait; });
  if (missed == left.end() && !is_done) missed = left.begin();
  if (missed == left.end()) return;
  // Output that cannot be written stops the run, and is the better complaint.
  throw_if_output_failed();
  throw UnfinishedSteps(fmt::format("{}: the run ended before the step '{}' was carried out{}", missed->origin,
                                    text_of(*missed), options_.until && !is_done ? "; raise --until" : ""));
}

void ProgramRun::report_runaway(const loop::Runaway& runaway) {
  const std::string text = format_runaway(program_->site, runaway, options_.limits);
  hooks_.report_runaway ? hooks_.report_runaway(runaway, text) : print_diagnostic(text);
}

/// Gives false if a limit kept the picture from being made.
bool ProgramRun::finish_page(const std::optional<loop::Runaway>& runaway) {
  using enum loop::Runaway::Kind;
  screenshots_.write_held();
  // Such a document could take minutes to print.
  if (runaway && runaway->kind == Memory) return false;
  if (!runaway) check_steps();
  if (options_.dump_dom) print_output(page_->serialize());
  if (options_.screenshot.empty()) return true;
  if (runaway && runaway->kind == Rendering) return false;
  const std::optional<loop::Runaway> overrun = loop().meter().run_afterwards([this] {
    const LastResort last_resort(options_.limits);
    screenshots_.take(*page_, options_.screenshot);
  });
  if (overrun) report_runaway(*overrun);
  screenshots_.write_held();
  return !overrun;
}

ExitStatus ProgramRun::finish() {
  run_loop();
  if (page_) realm().state<html::View>().rethrow_failure();
  const auto status = static_cast<ExitStatus>(page_ ? had_uncaught_error_ : node_->finish());
  const std::optional<loop::Runaway> runaway = loop().meter().runaway();
  if (runaway) report_runaway(*runaway);
  check_schedule(runaway || options_.until || options_.limits.is_interactive);
  const bool is_whole = !page_ || finish_page(runaway);
  throw_if_output_failed();
  return runaway || !is_whole ? ExitStatus::LimitReached : status;
}

}  // namespace taskwheel::cli
