#pragma once

#include "engine/js/observer.h"
#include "engine/trace/queues.h"
#include "engine/trace/reasons.h"

namespace taskwheel::trace {

/// Turns a run into events. Make it the loop's observer, `attach` it to the realm before the loop runs, and give it
/// the console's lines. It and its sink must outlive both. It runs no script and never moves the virtual clock.
class Recorder final : public loop::Observer, private js::Observer {
 public:
  explicit Recorder(Sink sink) : sink_(std::move(sink)) {}

  void attach(js::Realm& realm);
  void log(Level level, std::string_view text);

  /// Inside the sink, this has seen the event in hand.
  [[nodiscard]] const Queues& queues() const { return queues_; }

  void task_scheduled(loop::WorkId task, loop::TaskSource source, loop::Time deadline) override;
  void task_queued(loop::WorkId task, loop::TaskSource source) override;
  void task_cancelled(loop::WorkId task) override;
  void microtask_queued(loop::WorkId microtask, loop::MicrotaskKind kind) override;
  void started(loop::WorkId work) override;
  void finished(loop::WorkId work) override;
  void phase_entered(loop::Phase phase) override;

 private:
  /// What has been said of the next work or call.
  struct Announced {
    WorkPtr wait;
    std::optional<Frame> handler;
    std::string url;
    std::optional<Callback> listener;
    bool is_clamped = false;
    bool only_forwards = false;
    bool ends_engines_wait = false;
  };

  bool call_began(const js::Value& function, js::Arguments arguments) override;
  void call_ended() override;
  void will_call_listener(std::string_view type, const js::Cell& target) override;
  void will_queue_reaction(const js::Value& handler) override;
  void will_queue_response(std::string_view url) override { announced_.url = url; }
  void will_clamp_timer() override { announced_.is_clamped = true; }
  std::uint64_t wait_began(js::WaitKind kind, const js::Value& callback, std::string_view subject) override;
  void wait_ended(std::uint64_t id, bool is_fulfilled) override;

  [[nodiscard]] Event make_event(Event::Type type, WorkPtr work = nullptr) const;
  [[nodiscard]] Event make_event_with_stack(Event::Type type, WorkPtr work = nullptr) const;
  Work make_work(const Event& event, loop::WorkId id, decltype(Work::kind) kind);
  void add_work(Event event, Work work);
  void give_number(Work& work);
  [[nodiscard]] WorkPtr running_work() const;
  WorkPtr numbered_running_work();
  void forget_announcements();
  void emit(Event event);

  Sink sink_;
  js::Realm* realm_ = nullptr;
  Queues queues_;
  ReasonFinder reasons_;
  Announced announced_;
  std::vector<std::uint64_t> abandoned_waits_;  ///< Told with the next event, since they end at any moment.
  std::uint64_t last_wait_ = 0;
  std::uint64_t last_position_ = 0;
  std::uint64_t tasks_numbered_ = 0;
  std::uint64_t microtasks_numbered_ = 0;
  std::uint64_t ticks_numbered_ = 0;
  bool is_node_ = false;
};

}  // namespace taskwheel::trace
