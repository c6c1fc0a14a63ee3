// The event stream that every view of a run reads. It is plain data: it may outlive the run and cross threads.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/js/language/call_stack.h"
#include "engine/js/wait.h"
#include "engine/loop/clock.h"
#include "engine/loop/task.h"

namespace taskwheel::trace {

using js::Frame;

struct Work;
using WorkPtr = std::shared_ptr<const Work>;

/// A task, a microtask, or something that waits outside the loop, as it is known at one event.
struct Work {
  [[nodiscard]] bool is_task() const { return std::holds_alternative<loop::TaskSource>(kind); }
  [[nodiscard]] bool is_microtask() const { return std::holds_alternative<loop::MicrotaskKind>(kind); }
  [[nodiscard]] bool is_wait() const { return std::holds_alternative<js::WaitKind>(kind); }
  template <typename Kind>
  [[nodiscard]] bool is(Kind wanted) const {
    const Kind* actual = std::get_if<Kind>(&kind);
    return actual && *actual == wanted;
  }
  /// From when it could have run.
  [[nodiscard]] loop::Time ready() const {
    return deadline ? std::min(*deadline, queued.value_or(*deadline)) : created;
  }
  /// A timer's is whole milliseconds, though a real clock has moved on a little by the time that it is recorded.
  [[nodiscard]] loop::Duration delay() const {
    const loop::Duration left = deadline.value_or(created) - created;
    return is(loop::TaskSource::Timer) ? std::chrono::ceil<std::chrono::milliseconds>(left) : left;
  }

  loop::WorkId id = 0;  ///< The loop's own. Waits are counted apart.
  std::variant<loop::TaskSource, loop::MicrotaskKind, js::WaitKind> kind;
  /// What people call it: tasks, microtasks and ticks each count from 1. It is 0 for the host's own work, such as
  /// parsing, until that runs a script or logs.
  std::uint64_t number = 0;
  loop::WorkId cause = 0;         ///< What was running when it was made, or 0.
  std::string api;                ///< The native function that made it, such as "setTimeout", or nothing.
  std::string subject;            ///< A request's URL.
  std::optional<Frame> origin;    ///< Where the user's code made it.
  std::optional<Frame> callback;  ///< What it will call, where that is known beforehand; or the `await` to go on from.
  WorkPtr wait;                   ///< The wait that ended in this work being queued.
  bool only_forwards = false;     ///< A promise reaction that has nothing of the user's to call.
  loop::Time created{};
  std::optional<loop::Time> deadline;
  std::optional<loop::Time> queued;
  std::uint64_t position = 0;  ///< Rises with each work that is queued or begins to wait.
};

/// The host's call of a script or a function, on an empty stack; or of a script or a listener, on any.
struct Callback {
  enum class Role : std::uint8_t { Script, Listener, Function };

  Role role = Role::Function;
  Frame frame;  ///< Where it begins or goes on.
  std::string event_type;
  std::string event_target;  ///< `<button id="ok">`, say, or "window".
  WorkPtr wait;              ///< An animation frame's or an idle callback's.
  bool is_nested = false;
};
using CallbackPtr = std::shared_ptr<const Callback>;

/// Why something happened when it did.
struct Reason {
  enum class Kind : std::uint8_t {
    Clamped,              ///< To `duration`.
    RaisedToMinimum,      ///< The same, in Node.
    BehindTask,           ///< It waited for `duration` behind `other`, and mostly its `callback`, if there is one.
    BehindMicrotasks,     ///< The same, behind `count` microtasks.
    BehindManyTasks,      ///< The same, with no one task to blame.
    Overtakes,            ///< `other` is older, but in another queue.
    PhaseComesFirst,      ///< The same, in Node.
    StackIsEmpty,         ///< A checkpoint begins. `other`, if there is one, is a task that has to wait.
    StackIsEmptyInEvent,  ///< The same, after a listener.
    StackIsNotEmpty,      ///< A callback has returned, and `count` microtasks go on waiting.
    ResolvedWithPromise,  ///< Which costs a turn.
    PassesResultOn,       ///< A reaction that has no function of the user's.
    TicksFirst,           ///< Ahead of the microtask `other`, if there is one.
    MicrotasksFirst,      ///< Ahead of the tick `other`.
    NoDrainBetweenTasks,  ///< `count` ticks and microtasks wait while another task runs, as in Node 10.
  };

  Kind kind{};
  loop::Duration duration{};
  std::uint64_t count = 0;
  WorkPtr other;
  CallbackPtr callback;
};

enum class Level : std::uint8_t { Log, Warning, Error };

struct Event {
  enum class Type : std::uint8_t {
    Waiting,  ///< `work` waits for its deadline, or is a wait.
    Queued,   ///< Comes again for a task that moves to another source.
    Cancelled,
    Started,  ///< Microtasks may run inside a task, or after it.
    Finished,
    Entered,  ///< `callback`, as part of `work`.
    Left,
    Logged,  ///< `work` is null if none is running.
    PhaseEntered,
    Painted,  ///< A browser would show the page's changes now. Only whoever has a page can add this.
  };

  Type type{};
  loop::Time time{};
  WorkPtr work;
  CallbackPtr callback;
  std::vector<Frame> stack;    ///< Innermost first, and cut short if it is very deep.
  std::optional<Frame> place;  ///< The frame to point the user at.
  std::vector<Reason> reasons;
  std::string text;
  Level level = Level::Log;
  loop::Phase phase{};
};

/// Takes each event as it happens, on the thread that has the loop's turn. It must not run script or throw.
using Sink = std::function<void(const Event&)>;

}  // namespace taskwheel::trace
