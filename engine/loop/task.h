// The names by which the loop and its clients speak of pending work.
#pragma once

#include <cstddef>
#include <cstdint>

namespace taskwheel::loop {

/// Tasks from one source run in the order they were queued; between sources, the host chooses.
/// https://html.spec.whatwg.org/multipage/webappapis.html#generic-task-sources
enum class TaskSource : std::uint8_t {
  UserInteraction,
  Parsing,  ///< The parser, then DOMContentLoaded and load. Browsers run these ahead of older tasks.
  DomManipulation,
  Networking,
  NavigationAndTraversal,
  FileReading,
  Timer,
  PostedMessage,  ///< window.postMessage.
  PortMessage,    ///< The queues of all message ports, a worker's own included.
  Worker,         ///< A worker's start and end, its errors and its console output.
  // Node's own. Its timers, reads and messages use the sources above.
  MainScript,
  Immediate,
  CloseCallback,
  ProcessEvent,  ///< beforeExit and exit.
  // scheduler.yield and scheduler.postTask, from the most urgent down.
  UserBlockingContinuation,
  UserBlockingTask,
  UserVisibleContinuation,
  UserVisibleTask,
  BackgroundContinuation,
  BackgroundTask,
  Idle,
  Rendering,
};
inline constexpr std::size_t kTaskSourceCount = static_cast<std::size_t>(TaskSource::Rendering) + 1;

/// What queued a microtask. All kinds but NextTick share one queue.
enum class MicrotaskKind : std::uint8_t {
  PromiseReaction,
  ResolveThenable,
  Await,
  QueueMicrotask,
  MutationObserver,
  CustomElementReactions,
  NextTick,  ///< process.nextTick, which has a queue of its own.
};

/// The parts of one turn of Node's loop, in their order.
enum class Phase : std::uint8_t { Timers, Pending, Poll, Check, Close };

/// Numbers the tasks and microtasks of one loop, from 1, in the order they were made.
using WorkId = std::uint64_t;

/// Names a task, to cancel it. Harmless once the task has started, and when default-constructed.
struct TaskHandle {
  WorkId id = 0;
  std::uint32_t slot = 0;
};

}  // namespace taskwheel::loop
