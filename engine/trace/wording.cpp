#include "engine/trace/wording.h"

#include <cmath>
#include <cstdlib>

#include "engine/io/ascii.h"
#include "engine/io/url.h"
#include "engine/js/text.h"

namespace taskwheel::trace {
namespace {

using namespace messages;  // NOLINT(google-build-using-namespace)

constexpr std::size_t kLongestExcerpt = 120;

bool is_await(const Work& work) { return work.is(loop::MicrotaskKind::Await) || work.is(js::WaitKind::Await); }

/// The line that `frame` is on, without as much of a long one as lies well before it.
std::string_view text_at(const Frame& frame) {
  std::string_view text = frame.script->text;
  for (int line = std::max(frame.script->start.line, 1); line < frame.line; ++line)
    text.remove_prefix(text.find('\n') + 1);
  text = text.substr(0, text.find('\n'));
  return text.size() > kLongestExcerpt ? text.substr(std::min<std::size_t>(frame.column - 1, text.size())) : text;
}

std::string abridge(std::string_view code) {
  std::string text = ascii::strip_and_collapse_whitespace(code.substr(0, 4 * kLongestExcerpt));
  if (text.size() > kLongestExcerpt || code.size() > 4 * kLongestExcerpt) {
    std::size_t end = std::min(text.size(), kLongestExcerpt);
    while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
    text.replace(end, std::string::npos, "…");
  }
  return js::to_well_formed(text);
}

/// A bare "then" or "all" would read as English.
std::string as_call(const std::string& api) {
  if (ascii::is_one_of(api, {"all", "allSettled", "any", "race"})) return "Promise." + api + "()";
  if (api == "nextTick") return "process.nextTick()";
  return api.starts_with("set ") ? api.substr(4) + " =" : api + "()";
}

}  // namespace

std::optional<Language> parse_language(std::string_view tag) {
  const std::string primary = ascii::lower(tag.substr(0, tag.find_first_of("-_.")));
  if (primary == "en") return Language::English;
  return primary == "zh" ? std::optional(Language::Chinese) : std::nullopt;
}

Language language_of_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const char* value = std::getenv(variable); value && *value)
      return parse_language(value).value_or(Language::English);
  }
  return Language::English;
}

std::string file_name_of(std::string_view url) {
  if (url.starts_with("data:") || url.starts_with("blob:")) return std::string(url.substr(0, url.find(':')));
  if (url.find("://") == std::string_view::npos) return js::to_well_formed(url.substr(url.rfind('/') + 1));
  url = url.substr(0, url.find_first_of("?#"));
  return js::to_well_formed(io::percent_decode(url.substr(url.rfind('/') + 1)));
}

std::string excerpt_of(const Work& work) {
  if (!work.callback) return "";
  return is_await(work) ? excerpt_of(*work.callback) : abridge(work.callback->text);
}

std::string excerpt_of(const Frame& frame) { return abridge(text_at(frame)); }

std::string Wording::with_commas(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string Wording::label(const Work& work) const {
  if (work.is_wait()) return kind(work);
  if (work.number == 0) return say(work.is_task() ? kHostTask : kHostMicrotask);
  return say(work.is_task() ? kTask : work.is(loop::MicrotaskKind::NextTick) ? kTick : kMicrotask, work.number);
}

std::string Wording::kind(const Work& work, const Callback* first) const {
  const bool is_loading = work.is(loop::TaskSource::Parsing) || work.is(loop::TaskSource::Networking);
  if (is_loading && first && first->role == Callback::Role::Script) return say(kScript);
  return std::visit([this](auto kind) { return name(kind); }, work.kind);
}

std::string Wording::label_and_kind(const Work& work) const {
  // In Chinese, the brackets also part the number from the words after it.
  return work.is_task() || (work.is_microtask() && language_ == Language::Chinese)
             ? say(kLabelAndKind, label(work), kind(work))
             : label(work);
}

std::string Wording::name(loop::TaskSource source) const {
  using enum loop::TaskSource;
  switch (source) {
    case UserInteraction: return say(kUserInput);
    case Parsing: return say(kPageLoading);
    case DomManipulation: return say(kDomEvent);
    case Networking: return say(kResponse);
    case NavigationAndTraversal: return say(kNavigation);
    case FileReading: return say(kFileRead);
    case Timer: return say(kTimer);
    case PostedMessage: return say(kPostedMessage);
    case PortMessage: return say(kPortMessage);
    case Worker: return say(kWorker);
    case MainScript: return say(kScript);
    case Immediate: return say(kImmediate);
    case CloseCallback: return say(kCloseCallback);
    case ProcessEvent: return say(kProcessEvent);
    case UserBlockingContinuation: return say(kContinuation, "user-blocking");
    case UserBlockingTask: return say(kPostedTask, "user-blocking");
    case UserVisibleContinuation: return say(kContinuation, "user-visible");
    case UserVisibleTask: return say(kPostedTask, "user-visible");
    case BackgroundContinuation: return say(kContinuation, "background");
    case BackgroundTask: return say(kPostedTask, "background");
    case Idle: return say(kIdle);
    case Rendering: break;
  }
  return say(kFrame);
}

std::string Wording::name(loop::MicrotaskKind kind) const {
  using enum loop::MicrotaskKind;
  switch (kind) {
    case PromiseReaction: return say(kPromiseCallback);
    case ResolveThenable: return say(kResolveThenable);
    case Await: return say(kAfterAwait);
    case QueueMicrotask: return say(kQueueMicrotask);
    case MutationObserver: return say(kMutationObserver);
    case CustomElementReactions: return say(kCustomElements);
    case NextTick: break;
  }
  return say(kNextTick);
}

std::string Wording::name(js::WaitKind kind) const {
  using enum js::WaitKind;
  switch (kind) {
    case PromiseReaction: return say(kPromiseCallback);
    case Await: return say(kAfterAwait);
    case AnimationFrame: return say(kFrameCallback);
    case IdleCallback: return say(kIdleCallback);
    case Request: break;
  }
  return say(kRequest);
}

std::string Wording::name(loop::Phase phase) const {
  using enum loop::Phase;
  switch (phase) {
    case Timers: return say(kTimersPhase);
    case Pending: return say(kPendingPhase);
    case Poll: return say(kPollPhase);
    case Check: return say(kCheckPhase);
    case Close: break;
  }
  return say(kClosePhase);
}

std::string Wording::name(const Callback& callback) const {
  if (callback.role == Callback::Role::Listener) return say(kListener, callback.event_type, callback.event_target);
  if (callback.wait) return kind(*callback.wait);
  return say(callback.role == Callback::Role::Script ? kScript : kCallback);
}

std::string Wording::name(const Frame& frame) const {
  if (!frame.function.empty()) return frame.function;
  return frame.is_top_level ? file_name_of(frame.script->start.url) : say(kAnonymous);
}

std::string Wording::place(const Frame& frame) const {
  if (frame.is_dynamic) return fmt::format("eval:{}", frame.line);
  return is_in_main_file(frame) ? say(kLine, frame.line)
                                : fmt::format("{}:{}", file_name_of(frame.script->start.url), frame.line);
}

std::string Wording::duration(loop::Duration duration) const {
  const double milliseconds = std::max(loop::to_milliseconds(duration), 0.0);
  const std::uint64_t tenths = milliseconds < 100 ? std::llround(milliseconds * 10) : 10 * std::llround(milliseconds);
  return say(kMilliseconds, with_commas(tenths / 10) + (tenths % 10 == 0 ? "" : fmt::format(".{}", tenths % 10)));
}

std::string Wording::origin(const Work& work) const {
  const Work& first = work.wait && work.wait->origin ? *work.wait : work;
  if (!first.origin) return "";
  return first.api.empty() ? say(kMadeFrom, place(*first.origin)) : say(kMadeAt, first.api, place(*first.origin));
}

std::string Wording::provenance(const Work& work) const {
  std::vector<std::string> parts{file_name_of(work.subject)};
  const Work& first = work.wait && work.wait->origin ? *work.wait : work;
  // An await is where its function goes on, and a frame is everyone's.
  if (first.origin && !is_await(work) && !work.is(loop::TaskSource::Rendering) && !work.is(loop::TaskSource::Idle))
    parts.push_back(first.api.empty() ? origin(work) : say(kMadeByCall, as_call(first.api), place(*first.origin)));
  if (&first != &work && work.is_microtask() && work.origin && place(*work.origin) != place(*first.origin))
    parts.push_back(say(kSettledAt, place(*work.origin)));
  std::erase(parts, "");
  return ascii::join(parts, say(kListSeparator));
}

std::string Wording::describe(const Event& event) const {
  using enum Event::Type;
  switch (event.type) {
    case Waiting: return describe_waiting(event);
    case Queued: return describe_queued(event);
    case Cancelled: return say(event.work->is_wait() ? kWaitIsCancelled : kIsCancelled, label_and_kind(*event.work));
    case Started: return say(kStarts, say(kLabelAndKind, label(*event.work), kind(*event.work)));
    case Finished: return say(kEnds, label(*event.work));
    case Entered: return say(kRuns, name(*event.callback));
    case Left: return say(kReturns, name(*event.callback));
    case Logged: return say(kLogs, event.text);
    case PhaseEntered: return say(kEntersPhase, say(kPhase, name(event.phase)));
    case Painted: break;
  }
  return say(kPaints);
}

std::string Wording::describe_waiting(const Event& event) const {
  const Work& work = *event.work;
  if (work.is_task()) {
    const std::string delay = duration(work.delay());
    return work.api.empty() || work.number == 0 ? say(kIsScheduled, label_and_kind(work), delay)
                                                : say(kCallSchedules, as_call(work.api), label_and_kind(work), delay);
  }
  using enum js::WaitKind;
  switch (std::get<js::WaitKind>(work.kind)) {
    case PromiseReaction: return say(kWaitsForPromise, as_call(work.api.empty() ? "then" : work.api));
    case Await: return say(kAwaitWaits);
    case AnimationFrame: return say(kWaitsForFrame, "requestAnimationFrame()");
    case IdleCallback: return say(kWaitsForIdle, "requestIdleCallback()");
    case Request: break;
  }
  return say(kWaitsForServer, work.subject);
}

std::string Wording::describe_queued(const Event& event) const {
  const Work& work = *event.work;
  if (work.deadline && !work.is(loop::TaskSource::UserInteraction)) return say(kFallsDue, label_and_kind(work));
  if (work.is(loop::MicrotaskKind::ResolveThenable)) return say(kResolvingQueues, label(work));
  if (work.is_microtask() && work.wait) return say(kSettlingQueues, label(work));
  if (work.is(loop::MicrotaskKind::Await) && work.callback && work.api.empty()) return say(kAwaitQueues, label(work));
  const bool has_caller = !work.api.empty() && !work.wait && work.number != 0;
  return has_caller ? say(kCallQueues, as_call(work.api), label_and_kind(work)) : say(kIsQueued, label_and_kind(work));
}

std::string Wording::describe(const Reason& reason) const {
  using enum Reason::Kind;
  switch (reason.kind) {
    case Clamped: return say(kClamped, duration(reason.duration));
    case RaisedToMinimum: return say(kRaisedToMinimum);
    case BehindTask:
      return say(kBehindTask, duration(reason.duration),
                 reason.callback ? say(kSomethingAt, name(*reason.callback), place(reason.callback->frame))
                                 : label_and_kind(*reason.other));
    case BehindMicrotasks:
      return count(kBehindMicrotasks, reason.count, duration(reason.duration), label(*reason.other));
    case BehindManyTasks: return say(kBehindManyTasks, duration(reason.duration));
    case Overtakes: return say(kOvertakes, label_and_kind(*reason.other));
    case PhaseComesFirst: return say(kPhaseComesFirst, label_and_kind(*reason.other));
    case StackIsEmpty:
      return reason.other ? say(kStackIsEmptyWithTask, label_and_kind(*reason.other)) : say(kStackIsEmpty);
    case StackIsEmptyInEvent: return say(kStackIsEmptyInEvent);
    case StackIsNotEmpty: return count(kStackIsNotEmpty, reason.count);
    case ResolvedWithPromise: return say(kResolvedWithPromise);
    case PassesResultOn: return say(kPassesResultOn);
    case TicksFirst: return reason.other ? say(kTicksFirst, label(*reason.other)) : say(kTicksRun);
    case MicrotasksFirst: return say(kMicrotasksFirst, label(*reason.other));
    case NoDrainBetweenTasks: break;
  }
  return count(kNoDrainBetweenTasks, reason.count);
}

}  // namespace taskwheel::trace
