#include "cli/explore/probe.h"

namespace taskwheel::cli::exploring {

RunHooks Probe::hooks() {
  return {.observer = this,
          .chooser = [this](loop::Choice choice, std::size_t count) { return choose(choice, count); },
          .on_start =
              [this](js::Realm& realm) {
                loop_ = &realm.loop();
                watch(realm);
              },
          .overhear =
              [this](std::string_view message) { scripts_ = mix(scripts_, std::hash<std::string_view>()(message)); }};
}

std::size_t Probe::choose(loop::Choice choice, std::size_t count) {
  if (replay_.is_over() && forks_.size() < most_forks_) {
    // What a worker has done is out of sight.
    const Digest digest = loop_->has_timeline() ? 0 : mix(mix(state(), static_cast<Digest>(choice)), count);
    forks_.push_back({digest, replay_.choices_made(), static_cast<std::uint32_t>(count), choice});
  }
  // Between tasks, a choice is told from the one before by its kind or by what that changed.
  if (depth_ > 0) ++choices_in_task_;
  return replay_.choose(choice, count);
}

Digest Probe::state() const {
  Digest digest = mix(mix(scripts_, ended_), static_cast<Digest>(phase_));
  for (const Digest queue : queued_) digest = mix(digest, queue);
  digest = mix(mix(digest, waiting_names_), waiting_deadlines_ - waiting_names_ * loop_->clock().now().count());
  return depth_ > 0 ? mix(mix(digest, names_.running()), choices_in_task_) : digest;
}

void Probe::task_scheduled(loop::WorkId task, loop::TaskSource /*source*/, loop::Time deadline) {
  const Digest name = names_.name(task);
  waiting_[task] = {name, deadline};
  waiting_names_ += name;
  waiting_deadlines_ += name * deadline.count();
}

void Probe::stop_waiting(loop::WorkId task) {
  const auto waiting = waiting_.extract(task);
  if (!waiting) return;
  waiting_names_ -= waiting.mapped().name;
  waiting_deadlines_ -= waiting.mapped().name * waiting.mapped().deadline.count();
}

void Probe::task_queued(loop::WorkId task, loop::TaskSource source) {
  stop_waiting(task);
  Digest& queue = queued_.at(static_cast<std::size_t>(source));
  queue = mix(queue, names_.name(task));
}

void Probe::task_cancelled(loop::WorkId task) {
  stop_waiting(task);
  ended_ += mix(names_.name(task), 0);
  names_.forget(task);
}

void Probe::started(loop::WorkId work) {
  ++depth_;
  if (!names_.start(work)) return;
  ended_ += names_.running();
  has_run_script_ = false;
  choices_in_task_ = 0;
}

bool Probe::call_began(const js::Value& /*function*/, js::Arguments /*arguments*/) {
  if (!std::exchange(has_run_script_, true)) scripts_ = mix(scripts_, names_.running());
  return false;
}

}  // namespace taskwheel::cli::exploring
