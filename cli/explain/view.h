// What the views of `taskwheel explain` share.
#pragma once

#include "cli/commands.h"
#include "cli/program.h"
#include "engine/trace/wording.h"
#include "engine/web/console.h"

namespace taskwheel::cli {

/// What is being explained.
struct Subject {
  /// "a.js in a browser".
  [[nodiscard]] std::string title() const;
  /// Whether this call is the whole of the user's script file, and so needs no name besides its task's.
  [[nodiscard]] bool is_main_script(const trace::Callback& callback) const;
  /// Whether the call is all that its task or microtask is for, as a timer's is.
  [[nodiscard]] bool goes_without_saying(const trace::Callback& callback) const;
  /// As Wording::kind, but only a script file's own task is called "script".
  [[nodiscard]] std::string kind(const trace::Work& work, const trace::Callback* first) const;

  const Options& options;
  const Program& program;
  trace::Wording wording;
};

/// Declares --lang. `language` must outlive the parsing.
void add_language_option(CLI::App& command, trace::Language& language);

trace::Level level_of(web::LogLevel level);
/// The CSS class that gives the work its colour in every view.
const char* colour_of(const trace::Work& work);

/// Whether a Waiting, Queued or Cancelled event is something that the user's code did.
bool is_users_doing(const trace::Event& event);

/// Counts the user's own work.
struct Tally {
  void add(const trace::Event& event);
  Tally& operator+=(const Tally& other);
  /// "2 tasks, 1 log line", or nothing.
  [[nodiscard]] std::string describe(const trace::Wording& wording) const;

  std::uint64_t tasks = 0;
  std::uint64_t microtasks = 0;
  std::uint64_t ticks = 0;
  std::uint64_t lines = 0;
};

struct Ending {
  [[nodiscard]] bool is_idle() const {
    return pending == 0 && status != ExitStatus::LimitReached && status != ExitStatus::BadInput;
  }
  [[nodiscard]] std::string describe(const trace::Wording& wording) const;

  ExitStatus status = ExitStatus::Fine;
  loop::Time time{};
  Tally tally;
  std::uint64_t pending = 0;  ///< Tasks and microtasks that never ran.
};

class TraceView {
 public:
  virtual ~TraceView() = default;

  virtual void take(const trace::Event& event) = 0;
  /// Throws std::runtime_error if a file cannot be written.
  virtual void finish(const Ending& ending) = 0;
};

}  // namespace taskwheel::cli
