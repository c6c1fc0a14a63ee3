#include "engine/trace/recorder.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/js/text.h"
#include "engine/trace/places.h"

namespace taskwheel::trace {
namespace {

using loop::MicrotaskKind;
using loop::TaskSource;

constexpr std::size_t kDeepestStack = 32;
/// The id of every wait that the engine makes for itself, for modules say. These have no events.
constexpr std::uint64_t kEnginesWait = UINT64_MAX;

/// Whether the user would say that their code queued it. A script may ask for a frame, but the frame is the host's.
bool is_users_work(const Work& work) {
  if (work.is(TaskSource::Rendering) || work.is(TaskSource::Idle) || work.is(TaskSource::Parsing)) return false;
  return work.origin || work.is(MicrotaskKind::PromiseReaction) || work.is(MicrotaskKind::ResolveThenable);
}

/// Whether a function among the arguments of the call that queued it is what it will run.
bool takes_callback_argument(const Work& work) {
  if (work.is_task()) return work.number != 0;
  return work.is(MicrotaskKind::QueueMicrotask) || work.is(MicrotaskKind::NextTick);
}

/// With only the attribute that best tells the element from others.
std::string short_start_tag(std::string_view markup) {
  const std::string_view tag = markup.substr(0, markup.find('>'));
  std::string text(tag.substr(0, tag.find(' ')));
  for (const std::string_view name : {" id=\"", " class=\""}) {
    const std::size_t start = tag.find(name);
    if (start != std::string_view::npos)
      return text.append(tag.substr(start, tag.find('"', start + name.size()) - start)) + "\">";
  }
  return text + '>';
}

std::string name_of_target(const js::Cell& target) {
  const std::optional<std::string> shown = target.inspect();
  if (target.value() == target.realm().global()) return "window";
  if (!shown) return target.interface().name;
  if (shown == "#document") return "document";
  return js::to_well_formed(shown->starts_with('<') ? short_start_tag(*shown) : *shown);
}

}  // namespace

void Recorder::attach(js::Realm& realm) {
  realm_ = &realm;
  watch(realm);
}

void Recorder::log(Level level, std::string_view text) {
  Event event = make_event_with_stack(Event::Type::Logged, numbered_running_work());
  if (!event.stack.empty() && !event.stack[0].script &&
      ascii::is_one_of(event.stack[0].function, {"log", "info", "debug", "warn", "error", "table", "dir", "count"}))
    event.stack[0].function.insert(0, "console.");
  event.place = logging_frame(event.stack);
  event.level = level;
  event.text = js::to_well_formed(text);
  emit(std::move(event));
}

void Recorder::task_scheduled(loop::WorkId task, TaskSource source, loop::Time deadline) {
  Event event = make_event_with_stack(Event::Type::Waiting);
  Work work = make_work(event, task, source);
  work.deadline = deadline;
  if (announced_.is_clamped)
    event.reasons.push_back({is_node_ ? Reason::Kind::RaisedToMinimum : Reason::Kind::Clamped, work.delay()});
  add_work(std::move(event), std::move(work));
}

void Recorder::task_queued(loop::WorkId task, TaskSource source) {
  Event event = make_event_with_stack(Event::Type::Queued);
  const WorkPtr known = queues_.find(task);
  if (!known) {
    Work work = make_work(event, task, source);
    return add_work(std::move(event), std::move(work));
  }
  Work work = *known;
  work.kind = source;
  if (!work.queued) {
    work.queued = event.time;
    work.position = ++last_position_;
  }
  event.work = std::make_shared<Work>(std::move(work));
  emit(std::move(event));
}

void Recorder::task_cancelled(loop::WorkId task) {
  emit(make_event_with_stack(Event::Type::Cancelled, queues_.find(task)));
}

void Recorder::microtask_queued(loop::WorkId microtask, MicrotaskKind kind) {
  Event event = make_event_with_stack(Event::Type::Queued);
  Work work = make_work(event, microtask, kind);
  add_work(std::move(event), std::move(work));
}

void Recorder::started(loop::WorkId work) { emit(make_event(Event::Type::Started, queues_.find(work))); }

void Recorder::finished(loop::WorkId /*work*/) {
  forget_announcements();
  emit(make_event(Event::Type::Finished, running_work()));
}

void Recorder::phase_entered(loop::Phase phase) {
  Event event = make_event(Event::Type::PhaseEntered);
  event.phase = phase;
  emit(std::move(event));
}

bool Recorder::call_began(const js::Value& function, js::Arguments arguments) {
  // Node's library may have called the user's function by itself.
  const bool is_nested = !queues_.callbacks().empty() || js::is_in_users_code(*realm_);
  if (is_nested && !announced_.listener && !js::is_top_level_code(*realm_, function)) return false;
  if (js::is_preparatory_call(*realm_, function, arguments)) return false;
  std::optional<Callback> listener = std::exchange(announced_.listener, std::nullopt);
  std::optional<Frame> frame = js::locate_function(*realm_, function);
  const bool is_native = !frame;
  // A frame may call a promise's `resolve`, say, which stands at the place that handed it over.
  if (is_native && announced_.wait) frame = announced_.wait->origin;
  if (!frame) return false;

  Event event = make_event_with_stack(Event::Type::Entered, numbered_running_work());
  const std::optional<Frame>* awaited =
      event.work && event.work->is(MicrotaskKind::Await) ? &event.work->callback : nullptr;
  const bool resumes = awaited && *awaited && (*awaited)->text.data() == frame->text.data() && !is_nested;
  Callback callback = listener.value_or(
      Callback{frame->is_top_level && !resumes && !is_native ? Callback::Role::Script : Callback::Role::Function});
  callback.frame = resumes ? **awaited : *frame;
  callback.wait = std::move(announced_.wait);
  callback.is_nested = is_nested;
  if (!is_native) event.stack.insert(event.stack.begin(), callback.frame);
  event.place = callback.frame;
  event.callback = std::make_shared<Callback>(std::move(callback));
  emit(std::move(event));
  return true;
}

void Recorder::call_ended() {
  Event event = make_event(Event::Type::Left, running_work());
  event.callback = queues_.callbacks().back();
  emit(std::move(event));
}

void Recorder::will_call_listener(std::string_view type, const js::Cell& target) {
  announced_.listener = {
      .role = Callback::Role::Listener, .event_type = js::to_well_formed(type), .event_target = name_of_target(target)};
}

void Recorder::will_queue_reaction(const js::Value& handler) {
  announced_.handler = js::locate_function(*realm_, handler);
  // The engine's own handlers have no names, unlike `console.log`.
  announced_.only_forwards = !announced_.handler && js::stored_name_of(*realm_, handler).empty();
}

std::uint64_t Recorder::wait_began(js::WaitKind kind, const js::Value& callback, std::string_view subject) {
  Event event = make_event_with_stack(Event::Type::Waiting);
  if (!event.place && kind != js::WaitKind::Request) return kEnginesWait;
  announced_.handler = js::locate_function(*realm_, callback);
  announced_.url = subject;
  Work work = make_work(event, ++last_wait_, kind);
  add_work(std::move(event), std::move(work));
  return last_wait_;
}

void Recorder::wait_ended(std::uint64_t id, bool is_fulfilled) {
  if (!is_fulfilled && id != kEnginesWait) abandoned_waits_.push_back(id);
  if (!is_fulfilled) return;
  forget_announcements();
  announced_.ends_engines_wait = id == kEnginesWait;
  announced_.wait = queues_.find_wait(id);
}

Event Recorder::make_event(Event::Type type, WorkPtr work) const {
  return {type, realm_ ? realm_->loop().clock().now() : loop::Time(), std::move(work)};
}

Event Recorder::make_event_with_stack(Event::Type type, WorkPtr work) const {
  Event event = make_event(type, std::move(work));
  if (realm_) event.stack = js::capture_call_stack(*realm_, kDeepestStack);
  event.place = user_frame(event.stack);
  return event;
}

Work Recorder::make_work(const Event& event, loop::WorkId id, decltype(Work::kind) kind) {
  const WorkPtr running = running_work();
  is_node_ = is_node_ || kind == decltype(kind)(TaskSource::MainScript);
  Work work{.id = id,
            .kind = kind,
            .cause = running ? running->id : 0,
            .api = called_api(event.stack),
            .subject = std::move(announced_.url),
            .origin = event.place,
            .callback = std::move(announced_.handler),
            .wait = std::move(announced_.wait),
            .created = event.time,
            .position = ++last_position_};
  if (event.type == Event::Type::Queued) work.queued = event.time;

  // An interval sets its next timer after its callback has returned.
  const bool repeats = event.stack.empty() && running && running->api == "setInterval" && running->kind == kind;
  if (const WorkPtr& earlier = repeats ? running : work.wait) {
    if (!work.origin) work.origin = earlier->origin;
    if (work.cause == 0) work.cause = earlier->cause;
    work.api = earlier->api;
    work.subject = earlier->subject;
    if (!work.is(MicrotaskKind::PromiseReaction)) work.callback = earlier->callback;
  } else if (work.is(MicrotaskKind::Await) && announced_.ends_engines_wait) {
    work.origin.reset();
  } else if (work.is(MicrotaskKind::Await) || work.is(js::WaitKind::Await)) {
    const auto awaiting = std::ranges::find_if(event.stack, [](const Frame& frame) { return frame.script != nullptr; });
    if (awaiting != event.stack.end()) work.callback = *awaiting;
  }
  // The handler that `finally` makes calls the user's.
  work.only_forwards = announced_.only_forwards && work.api != "finally";
  if (!work.is_wait() && is_users_work(work)) give_number(work);
  if (!work.callback && realm_ && takes_callback_argument(work)) work.callback = js::locate_function_argument(*realm_);
  return work;
}

void Recorder::add_work(Event event, Work work) {
  forget_announcements();
  if (!event.place && work.is_task() && work.number != 0) event.place = work.origin;
  event.work = std::make_shared<Work>(std::move(work));
  emit(std::move(event));
}

void Recorder::give_number(Work& work) {
  work.number = ++(work.is_task()                     ? tasks_numbered_
                   : work.is(MicrotaskKind::NextTick) ? ticks_numbered_
                                                      : microtasks_numbered_);
}

WorkPtr Recorder::running_work() const { return queues_.running().empty() ? nullptr : queues_.running().back(); }

WorkPtr Recorder::numbered_running_work() {
  WorkPtr running = running_work();
  if (!running || running->number != 0) return running;
  Work work = *running;
  give_number(work);
  return std::make_shared<Work>(std::move(work));
}

void Recorder::forget_announcements() {
  if (announced_.wait) abandoned_waits_.push_back(announced_.wait->id);
  announced_ = {};
}

void Recorder::emit(Event event) {
  for (const std::uint64_t id : std::exchange(abandoned_waits_, {}))
    emit({Event::Type::Cancelled, event.time, queues_.find_wait(id)});
  reasons_.explain(event, queues_);
  queues_.apply(event);
  sink_(event);
}

}  // namespace taskwheel::trace
