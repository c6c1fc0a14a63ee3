#include "cli/explain/json_names.h"

namespace taskwheel::cli {
namespace {

const char* kind_name(loop::TaskSource value) {
  using enum loop::TaskSource;
  switch (value) {
    case UserInteraction: return "user-interaction";
    case Parsing: return "parsing";
    case DomManipulation: return "dom-manipulation";
    case Networking: return "networking";
    case NavigationAndTraversal: return "navigation-and-traversal";
    case FileReading: return "file-reading";
    case Timer: return "timer";
    case PostedMessage: return "posted-message";
    case PortMessage: return "port-message";
    case Worker: return "worker";
    case MainScript: return "main-script";
    case Immediate: return "immediate";
    case CloseCallback: return "close-callback";
    case ProcessEvent: return "process-event";
    case UserBlockingContinuation: return "user-blocking-continuation";
    case UserBlockingTask: return "user-blocking-task";
    case UserVisibleContinuation: return "user-visible-continuation";
    case UserVisibleTask: return "user-visible-task";
    case BackgroundContinuation: return "background-continuation";
    case BackgroundTask: return "background-task";
    case Idle: return "idle";
    case Rendering: break;
  }
  return "rendering";
}

const char* kind_name(loop::MicrotaskKind value) {
  using enum loop::MicrotaskKind;
  switch (value) {
    case PromiseReaction: return "promise-reaction";
    case ResolveThenable: return "resolve-thenable";
    case Await: return "await";
    case QueueMicrotask: return "queue-microtask";
    case MutationObserver: return "mutation-observer";
    case CustomElementReactions: return "custom-element-reactions";
    case NextTick: break;
  }
  return "next-tick";
}

const char* kind_name(js::WaitKind value) {
  using enum js::WaitKind;
  switch (value) {
    case PromiseReaction: return "promise-reaction";
    case Await: return "await";
    case AnimationFrame: return "animation-frame";
    case IdleCallback: return "idle-callback";
    case Request: break;
  }
  return "request";
}

}  // namespace

const char* json_name(const trace::Work& work) {
  return std::visit([](auto kind) { return kind_name(kind); }, work.kind);
}

const char* json_name(trace::Event::Type value) {
  using enum trace::Event::Type;
  switch (value) {
    case Waiting: return "waiting";
    case Queued: return "queued";
    case Cancelled: return "cancelled";
    case Started: return "started";
    case Finished: return "finished";
    case Entered: return "entered";
    case Left: return "left";
    case Logged: return "log";
    case PhaseEntered: return "phase";
    case Painted: break;
  }
  return "painted";
}

const char* json_name(trace::Callback::Role value) {
  using enum trace::Callback::Role;
  switch (value) {
    case Script: return "script";
    case Listener: return "listener";
    case Function: break;
  }
  return "function";
}

const char* json_name(trace::Reason::Kind value) {
  using enum trace::Reason::Kind;
  switch (value) {
    case Clamped: return "clamped";
    case RaisedToMinimum: return "raised-to-minimum";
    case BehindTask: return "behind-task";
    case BehindMicrotasks: return "behind-microtasks";
    case BehindManyTasks: return "behind-many-tasks";
    case Overtakes: return "overtakes";
    case PhaseComesFirst: return "phase-comes-first";
    case StackIsEmpty: return "stack-is-empty";
    case StackIsEmptyInEvent: return "stack-is-empty-in-event";
    case StackIsNotEmpty: return "stack-is-not-empty";
    case ResolvedWithPromise: return "resolved-with-promise";
    case PassesResultOn: return "passes-result-on";
    case TicksFirst: return "ticks-first";
    case MicrotasksFirst: return "microtasks-first";
    case NoDrainBetweenTasks: break;
  }
  return "no-drain-between-tasks";
}

const char* json_name(trace::Level value) {
  using enum trace::Level;
  switch (value) {
    case Log: return "log";
    case Warning: return "warning";
    case Error: break;
  }
  return "error";
}

}  // namespace taskwheel::cli
