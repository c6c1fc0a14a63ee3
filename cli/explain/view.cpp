#include "cli/explain/view.h"

#include "engine/io/ascii.h"

namespace taskwheel::cli {

namespace messages = trace::messages;

std::string Subject::title() const {
  const std::string name = trace::file_name_of(program.url.href());
  if (options.host == Host::Browser) return wording.say(messages::kInBrowser, name);
  return wording.say(messages::kInNode, name, options.host == Host::Node10 ? "Node 10" : "Node");
}

bool Subject::is_main_script(const trace::Callback& callback) const {
  return program.kind != Program::Kind::Page && callback.role == trace::Callback::Role::Script && !callback.is_nested &&
         wording.is_in_main_file(callback.frame);
}

bool Subject::goes_without_saying(const trace::Callback& callback) const {
  return (callback.role == trace::Callback::Role::Function && !callback.wait) || is_main_script(callback);
}

std::string Subject::kind(const trace::Work& work, const trace::Callback* first) const {
  if (program.kind == Program::Kind::Page) return wording.kind(work);
  if (first && is_main_script(*first)) return wording.say(messages::kScript);
  // A script with a syntax error is never called.
  return work.is(loop::TaskSource::Parsing) && work.number == 1 ? wording.say(messages::kScript)
                                                                : wording.kind(work, first);
}

trace::Level level_of(web::LogLevel level) {
  switch (level) {
    case web::LogLevel::Log: return trace::Level::Log;
    case web::LogLevel::Warning: return trace::Level::Warning;
    case web::LogLevel::Error: break;
  }
  return trace::Level::Error;
}

const char* colour_of(const trace::Work& work) {
  if (work.is(loop::TaskSource::Rendering) || work.is(js::WaitKind::AnimationFrame)) return "frame";
  if (work.is(loop::MicrotaskKind::NextTick)) return "tick";
  return work.is_microtask() || work.is(js::WaitKind::PromiseReaction) || work.is(js::WaitKind::Await) ? "microtask"
                                                                                                       : "task";
}

bool is_users_doing(const trace::Event& event) {
  const trace::Work& work = *event.work;
  if (!work.is_wait()) return work.number != 0;
  // A promise that becomes garbage takes its reactions with it, at no moment that the program chose.
  return event.type != trace::Event::Type::Cancelled ||
         !(work.is(js::WaitKind::PromiseReaction) || work.is(js::WaitKind::Await));
}

void Tally::add(const trace::Event& event) {
  if (event.type == trace::Event::Type::Logged) ++lines;
  if (event.type != trace::Event::Type::Finished || event.work->number == 0) return;
  ++(event.work->is_task() ? tasks : event.work->is(loop::MicrotaskKind::NextTick) ? ticks : microtasks);
}

Tally& Tally::operator+=(const Tally& other) {
  tasks += other.tasks;
  microtasks += other.microtasks;
  ticks += other.ticks;
  lines += other.lines;
  return *this;
}

std::string Tally::describe(const trace::Wording& wording) const {
  std::vector<std::string> parts;
  for (const auto& [count, message] : {std::pair(tasks, messages::kTaskCount),
                                       {microtasks, messages::kMicrotaskCount},
                                       {ticks, messages::kTickCount},
                                       {lines, messages::kLineCount}}) {
    if (count > 0) parts.push_back(wording.count(message, count));
  }
  return ascii::join(parts, wording.say(messages::kListSeparator));
}

std::string Ending::describe(const trace::Wording& wording) const {
  const std::string ran = tally.describe(wording);
  const std::string when = wording.duration(time);
  const std::string state = is_idle()     ? wording.say(messages::kIdleAt, when)
                            : pending > 0 ? wording.count(messages::kStoppedWithWork, pending, when)
                                          : wording.say(messages::kStoppedAt, when);
  return ran.empty() ? state : wording.say(messages::kInAll, state, ran);
}

}  // namespace taskwheel::cli
