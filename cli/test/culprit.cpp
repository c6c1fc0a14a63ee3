#include "cli/test/culprit.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/test/console_capture.h"
#include "engine/io/ascii.h"
#include "engine/trace/recorder.h"
#include "engine/trace/wording.h"

namespace taskwheel::cli::testing {
namespace {

/// Follows a run, and describes where some lines of its output come from.
class LineTracer {
 public:
  /// Takes the lines' indices.
  LineTracer(const Options& options, const Deadline& deadline, const std::vector<std::size_t>& wanted)
      : wanted_(wanted) {
    RunHooks hooks = console_.attach();
    hooks.observer = &recorder_;
    hooks.print = [this](web::LogLevel level, std::string_view message) {
      if (level == web::LogLevel::Log) recorder_.log(trace::Level::Log, message);
    };
    run_.emplace(options, std::move(hooks));
    recorder_.attach(run_->realm());
    console_.finish(*run_, deadline);
  }

  [[nodiscard]] std::string story_of(std::size_t index) const {
    const auto story = stories_.find(index);
    return story == stories_.end() ? "" : story->second;
  }

 private:
  void take(const trace::Event& event) {
    using Type = trace::Event::Type;
    if (event.type == Type::Started && event.work->is_task()) first_callback_ = nullptr;
    if (event.type == Type::Entered && !first_callback_) first_callback_ = event.callback;
    // A task gets its number only once it runs a script.
    if (event.work && event.work->is_task() && (event.type == Type::Started || event.type == Type::Entered))
      task_ = event.work;
    if (event.type != Type::Logged) return;

    const std::size_t first = line_count_;
    line_count_ += std::ranges::count(ascii::with_line_ends(event.text + '\n', "\n"), '\n');
    for (const std::size_t index : wanted_) {
      if (index >= first && index < line_count_) stories_[index] = tell(event);
    }
  }

  [[nodiscard]] std::string tell(const trace::Event& logged) const {
    std::string story;
    if (const auto& place = logged.place; place && !place->is_dynamic) {
      story += fmt::format("  at {}:{}: {}\n", run_->program().site.with_paths(place->script->start.url), place->line,
                           trace::excerpt_of(*place));
    }
    if (!logged.work) return story;
    const bool is_microtask = logged.work->is_microtask();
    story += "  in " + describe(*logged.work) + fmt::format(", at {}\n", wording_.duration(logged.time));
    if (const auto& callbacks = recorder_.queues().callbacks();
        !callbacks.empty() && callbacks.back()->role == trace::Callback::Role::Listener)
      story += "  by the " + wording_.name(*callbacks.back()) + '\n';
    if (is_microtask && task_) story += "  after " + describe(*task_) + '\n';
    return story;
  }

  [[nodiscard]] std::string describe(const trace::Work& work) const {
    const std::string origin = wording_.origin(work);
    const std::string kind = wording_.kind(work, first_callback_.get());
    return fmt::format("{} ({})", wording_.label(work),
                       origin.empty()             ? kind
                       : origin.starts_with(kind) ? origin
                                                  : kind + "; " + origin);
  }

  const std::vector<std::size_t>& wanted_;
  std::map<std::size_t, std::string> stories_;
  ConsoleCapture console_;  ///< Only to keep errors off the terminal.
  std::size_t line_count_ = 0;
  trace::WorkPtr task_;
  trace::CallbackPtr first_callback_;  ///< Of `task_`.
  trace::Wording wording_{trace::Language::English, ""};
  trace::Recorder recorder_{[this](const trace::Event& event) { take(event); }};
  std::optional<ProgramRun> run_;
};

}  // namespace

std::string find_culprits(const Options& options, const Deadline& deadline, const Lines& expected,
                          const Lines& actual) {
  const std::size_t differing = common_prefix(expected, actual);
  const bool has_ended = differing == actual.size();
  // A server would get each request twice.
  if (actual.empty() || !options.allowed_hosts.empty()) return "";

  std::vector<std::size_t> wanted{has_ended ? differing - 1 : differing};
  if (differing < expected.size()) {
    const auto late = std::find(actual.begin() + differing, actual.end(), expected[differing]);
    if (late != actual.end()) wanted.push_back(late - actual.begin());
  }
  const LineTracer tracer(options, deadline, wanted);
  if (deadline.time_left().count() <= 0) return "";
  std::string text = fmt::format("Line {}{} was logged\n{}", wanted[0] + 1, has_ended ? ", the last," : "",
                                 tracer.story_of(wanted[0]));
  if (wanted.size() > 1)
    text += fmt::format("The expected line came later, as line {},\n{}", wanted[1] + 1, tracer.story_of(wanted[1]));
  return text;
}

}  // namespace taskwheel::cli::testing
