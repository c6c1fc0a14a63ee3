#include "cli/explore/race.h"

#include <algorithm>

#include "cli/explore/task_names.h"
#include "cli/program_run.h"
#include "engine/trace/recorder.h"
#include "engine/trace/wording.h"

namespace taskwheel::cli::exploring {
namespace {

/// The tasks of one run that the user's code took part in, with their microtasks, and what they logged.
class Story {
 public:
  struct Task {
    Digest name = 0;
    trace::WorkPtr work;
    trace::CallbackPtr first_callback;
    std::string request;  ///< The URL whose response, or whose body, it brings.
  };

  struct Line {
    std::string text;
    std::size_t task = 0;
    std::optional<trace::Frame> place;
  };

  Story(const Options& options, const std::shared_ptr<const Program>& program) {
    trace::Recorder recorder([this](const trace::Event& event) { take(event); });
    const RunHooks hooks{
        .print =
            [&](web::LogLevel level, std::string_view text) {
              if (level == web::LogLevel::Log) recorder.log(trace::Level::Log, text);
            },
        .report_uncaught = [&](const web::UncaughtError& error,
                               const std::string&) { recorder.log(trace::Level::Error, error.details.message); },
        .report_runaway = [](const loop::Runaway&, const std::string&) {},
        .observer = &recorder};
    ProgramRun run(options, program, hooks);
    recorder.attach(run.realm());
    try {
      run.finish();
    } catch (const std::runtime_error& failure) {
      recorder.log(trace::Level::Error, failure.what());
    }
  }

  /// The task's index, or the count of tasks if it did not run.
  [[nodiscard]] std::size_t find(Digest name) const {
    return std::ranges::find(tasks, name, &Task::name) - tasks.begin();
  }

  std::vector<Task> tasks;
  std::vector<Line> lines;

 private:
  void take(const trace::Event& event) {
    using Type = trace::Event::Type;
    const bool is_task = event.work && event.work->is_task();
    if (is_task && (event.type == Type::Waiting || event.type == Type::Queued)) {
      names_.name(event.work->id);
      if (event.work->is(loop::TaskSource::Networking))
        requests_.try_emplace(event.work->id, event.work->subject.empty() ? running_request_ : event.work->subject);
    }
    if (is_task && event.type == Type::Cancelled) names_.forget(event.work->id);
    if (is_task && event.type == Type::Started && names_.start(event.work->id)) {
      unlisted_ = event.work;
      const auto request = requests_.extract(event.work->id);
      running_request_ = request ? request.mapped() : "";
    }
    if (event.type != Type::Entered && event.type != Type::Logged) return;

    if (unlisted_)
      tasks.push_back({names_.running(), std::exchange(unlisted_, nullptr), event.callback, running_request_});
    if (event.type == Type::Logged && !tasks.empty()) lines.push_back({event.text, tasks.size() - 1, event.place});
  }

  TaskNames names_;
  std::unordered_map<loop::WorkId, std::string> requests_;
  std::string running_request_;
  trace::WorkPtr unlisted_;  ///< The running task, until it runs a script.
};

Racer describe(const Program& program, const Story::Task& task, std::optional<trace::Frame> place = std::nullopt) {
  const trace::Wording wording(trace::Language::English, program.source_url);
  const trace::Work& work = *task.work;
  const trace::Callback* callback = task.first_callback.get();
  const trace::Work& cause =
      callback && callback->wait && callback->wait->is(js::WaitKind::AnimationFrame) ? *callback->wait : work;
  const std::string origin = wording.origin(cause);
  const bool is_event = callback && callback->role == trace::Callback::Role::Listener;
  Racer racer{is_event ? wording.name(*callback) : wording.kind(work, callback)};
  if (!task.request.empty()) racer.description += " for " + trace::file_name_of(task.request);
  if (!origin.empty()) racer.description += " (" + origin + ')';

  if (!place) place = callback && callback->frame.script ? callback->frame : cause.origin;
  if (place && place->script) {
    racer.file = program.site.with_paths(place->script->start.url);
    racer.line = place->line;
    racer.source = trace::excerpt_of(*place);
  }
  return racer;
}

}  // namespace

std::optional<Race> find_race(Options options, const std::shared_ptr<const Program>& program,
                              const Schedule& schedule) {
  options.schedule = schedule;
  const Story after(options, program);
  options.schedule.pop_back();
  const Story before(options, program);

  // Best are the two tasks that logged the first line to differ, if they have changed places.
  const auto [new_line, old_line] =
      std::ranges::mismatch(after.lines, before.lines, {}, &Story::Line::text, &Story::Line::text);
  if (new_line != after.lines.end() && old_line != before.lines.end()) {
    const Story::Task& winner = after.tasks[new_line->task];
    const Story::Task& loser = before.tasks[old_line->task];
    if (before.find(winner.name) > old_line->task && after.find(loser.name) > new_line->task)
      return Race{describe(*program, winner, new_line->place), describe(*program, loser, old_line->place)};
  }

  // Otherwise it is the first task to have been put off, and the last that overtook it.
  const auto [first, loser] =
      std::ranges::mismatch(after.tasks, before.tasks, {}, &Story::Task::name, &Story::Task::name);
  if (first == after.tasks.end() || loser == before.tasks.end()) return std::nullopt;
  const std::size_t resumed = after.find(loser->name);
  const Story::Task& winner = resumed < after.tasks.size() ? after.tasks[resumed - 1] : *first;
  return Race{describe(*program, winner), describe(*program, *loser)};
}

}  // namespace taskwheel::cli::exploring
