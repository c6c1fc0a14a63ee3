#include "engine/web/scheduling/task_signal.h"

#include <array>

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/dom_exception.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

constexpr std::array<std::string_view, 3> kPriorityNames{"user-blocking", "user-visible", "background"};

std::string_view priority_name(const TaskSignal& signal) { return signal.priority().name(); }

js::Ref<TaskSignal> make_dependent_task_signal(js::Realm& realm, const std::vector<js::Ref<AbortSignal>>& sources,
                                               const js::Dictionary& init) {
  const auto priority = init.get<js::Value>("priority");
  auto* source = js::as<TaskSignal>(priority);
  auto signal = realm.make<TaskSignal>(source                    ? source->priority()
                                       : priority.is_undefined() ? TaskPriority()
                                                                 : TaskPriority::from_js(realm, priority));
  signal->follow(sources);
  if (source) signal->follow_priority(*source);
  return signal;
}

void define_task_signal(js::InterfaceBuilder& signal) {
  signal.readonly<&priority_name>("priority");
  define_event_handlers(signal, {"onprioritychange"});
  signal.statics().function<&make_dependent_task_signal>("any");
}

struct TaskController final : AbortController {
  static constexpr const js::Interface& kInterface = kTaskController;

  using AbortController::AbortController;

  static js::Ref<TaskController> construct(js::Realm& realm, const js::Dictionary& init) {
    auto signal = realm.make<TaskSignal>(init.get<TaskPriority>("priority"));
    signal->has_controller = true;
    return realm.make<TaskController>(std::move(signal));
  }

  void set_priority(TaskPriority priority) { static_cast<TaskSignal&>(*signal).signal_priority_change(priority); }
};

void define_task_controller(js::InterfaceBuilder& controller) {
  controller.constructor<&TaskController::construct>().method<&TaskController::set_priority>("setPriority");
}

}  // namespace

const js::Interface TaskSignal::kInterface{"TaskSignal", &AbortSignal::kInterface, &define_task_signal};
const js::Interface kTaskController{"TaskController", &AbortController::kInterface, &define_task_controller};
const EventInterface kTaskPriorityChangeEvent{{"TaskPriorityChangeEvent", &Event::kInterface, &define_event_kind},
                                              {{"previousPriority", EventInterface::Field::Type::String}}};

TaskPriority TaskPriority::from_js(js::Realm& realm, const js::Value& value) {
  return {static_cast<Level>(to_enumeration(realm, value, "TaskPriority", kPriorityNames))};
}

std::string_view TaskPriority::name() const { return kPriorityNames[level]; }

loop::TaskSource TaskPriority::source(bool is_continuation) const {
  using enum loop::TaskSource;
  constexpr std::array kTasks{UserBlockingTask, UserVisibleTask, BackgroundTask};
  constexpr std::array kContinuations{UserBlockingContinuation, UserVisibleContinuation, BackgroundContinuation};
  return (is_continuation ? kContinuations : kTasks)[level];
}

// https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
void TaskSignal::signal_priority_change(TaskPriority priority) {
  if (is_changing_priority_)
    throw_dom_exception(realm(), "NotAllowedError", "The priority cannot be set during a prioritychange event.");
  if (priority.level == priority_.level) return;
  const ScopedValue changing(is_changing_priority_, true);
  const TaskPriority previous = std::exchange(priority_, priority);
  for (const auto& [id, task] : tasks_)
    realm().loop().change_source(task.handle, priority.source(task.is_continuation));
  dispatch(
      Event::create(realm(), "prioritychange", 0, kTaskPriorityChangeEvent)->with("previousPriority", previous.name()));
  for (const auto& follower : std::vector(followers_)) follower->signal_priority_change(priority);
}

void TaskSignal::follow_priority(TaskSignal& source) {
  TaskSignal* original = source.has_controller ? &source : source.priority_source_.get();
  if (!original) return;
  priority_source_ = js::Weak(*original);
  original->followers_.emplace_back(this);
}

void TaskSignal::trace(js::Tracer& tracer) const {
  AbortSignal::trace(tracer);
  tracer(followers_);
}

}  // namespace taskwheel::web
