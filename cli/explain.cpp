// taskwheel explain
#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/explain/camera.h"
#include "cli/explain/json_view.h"
#include "cli/explain/perfetto_view.h"
#include "cli/explain/stepper_view.h"
#include "cli/explain/timeline_view.h"
#include "cli/program_run.h"
#include "cli/terminal.h"
#include "engine/trace/recorder.h"

namespace taskwheel::cli {
namespace {

struct ExplainOptions {
  [[nodiscard]] bool shows_timeline() const { return !json && html.empty() && perfetto.empty(); }
  /// The files that the views write.
  [[nodiscard]] std::vector<std::pair<std::string, OutputKind>> files() const {
    std::vector<std::pair<std::string, OutputKind>> named;
    if (!html.empty()) named.emplace_back(html, OutputKind::Stepper);
    if (!perfetto.empty()) named.emplace_back(perfetto, OutputKind::Trace);
    return named;
  }

  Options run;
  bool json = false;
  bool all = false;
  std::string html;
  std::string perfetto;
  trace::Language language = trace::language_of_locale();
};

/// One run, and the views that are made of it.
class Explanation {
 public:
  explicit Explanation(const ExplainOptions& options)
      : options_(options),
        program_(std::make_shared<Program>(options.run)),
        subject_{options.run, *program_, {options.language, program_->source_url}},
        recorder_([this](const trace::Event& event) {
          if (!is_over_) camera_.pass(event);
        }),
        run_(options.run, program_, hooks()),
        camera_(run_.page(), !options.html.empty(), [this](const trace::Event& event) { show(event); }) {
    for (const auto& [path, kind] : options.files()) program_->outputs->claim(path, kind);
    recorder_.attach(run_.realm());
    if (options.shows_timeline()) views_.push_back(make_timeline_view(subject_, options.all));
    if (options.json) views_.push_back(make_json_view(subject_));
    if (!options.perfetto.empty()) views_.push_back(make_perfetto_view(subject_, options.perfetto));
    if (!options.html.empty()) views_.push_back(make_stepper_view(subject_, camera_, options.html));
  }

  ~Explanation() { is_over_ = true; }

  ExitStatus run() {
    try {
      ending_.status = run_.finish();
      for (const auto& [path, kind] : options_.files()) program_->outputs->check(path, kind);
    } catch (const std::runtime_error&) {
      // What led up to a step that failed is worth seeing, and JSON that has begun must end.
      ending_.status = ExitStatus::BadInput;
      if (options_.shows_timeline() || options_.json) views_.front()->finish(conclude());
      throw;
    }
    const Ending& ending = conclude();
    for (const auto& view : views_) view->finish(ending);
    if (!runaway_.empty()) print_diagnostic(runaway_);
    throw_if_output_failed();
    return ending.status;
  }

 private:
  RunHooks hooks() {
    return {.print = [this](web::LogLevel level, std::string_view text) { log(level_of(level), text); },
            .report_uncaught = [this](const web::UncaughtError&,
                                      const std::string& text) { log(trace::Level::Error, text); },
            .report_runaway = [this](const loop::Runaway& runaway,
                                     const std::string& text) { keep_runaway(runaway, text); },
            .observer = &recorder_};
  }

  void log(trace::Level level, std::string_view text) {
    recorder_.log(level, text);
    if (level != trace::Level::Log && !options_.shows_timeline()) print_diagnostic(text);
  }

  void keep_runaway(const loop::Runaway& runaway, const std::string& text) {
    using enum loop::Runaway::Kind;
    runaway_ = text;
    if (runaway.kind == Microtasks || runaway.kind == NextTicks || runaway.kind == Tasks)
      runaway_ += '\n' + subject_.wording.say(trace::messages::kExplainingTakesTime);
  }

  void show(const trace::Event& event) {
    ending_.tally.add(event);
    ending_.time = event.time;
    for (const auto& view : views_) view->take(event);
    if (output_error() != 0) run_.loop().stop();
  }

  const Ending& conclude() {
    const trace::Queues& queues = recorder_.queues();
    ending_.pending = queues.delayed().size() + queues.microtasks().size() + queues.ticks().size();
    for (std::size_t source = 0; source < loop::kTaskSourceCount; ++source)
      ending_.pending += queues.tasks(static_cast<loop::TaskSource>(source)).size();
    if (ending_.is_idle()) camera_.finish();
    return ending_;
  }

  const ExplainOptions& options_;
  std::shared_ptr<const Program> program_;
  Subject subject_;
  bool is_over_ = false;  ///< The run outlives the views, and may cancel tasks as it ends.
  trace::Recorder recorder_;
  ProgramRun run_;
  Camera camera_;
  std::vector<std::unique_ptr<TraceView>> views_;
  Ending ending_;
  std::string runaway_;  ///< Said last, below the timeline.
};

}  // namespace

void add_language_option(CLI::App& command, trace::Language& language) {
  add_option(command, "--lang", "en|zh", "English or Chinese; by default the locale's",
             [&language](const std::string& tag) {
               const auto named = trace::parse_language(tag);
               if (!named) throw CLI::ValidationError("--lang", "'" + tag + "' is not 'en' or 'zh'");
               language = *named;
             });
}

Action define_explain(CLI::App& command) {
  const auto options = std::make_shared<ExplainOptions>();
  add_run_options(command, options->run);
  const CLI::Validator named([](const std::string& path) { return path.empty() ? "the file needs a name" : ""; }, "");
  command.add_option("--html", options->html, "Write a page that steps through the run")
      ->type_name("OUT")
      ->check(named);
  command.add_option("--perfetto", options->perfetto, "Write a trace for Perfetto or Chrome's tools")
      ->type_name("OUT")
      ->check(named);
  command.add_flag("--json", options->json, "Print the events as data")->excludes("--dump-dom");
  command.add_flag("--all", options->all, "Fold no repeats in the timeline, and show the host's own work");
  add_language_option(command, options->language);
  return [options] { return Explanation(*options).run(); };
}

}  // namespace taskwheel::cli
