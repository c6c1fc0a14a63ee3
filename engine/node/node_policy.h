// https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
#pragma once

#include "engine/loop/host_policy.h"
#include "engine/node/port_queues.h"
#include "engine/node/timer_lists.h"

namespace taskwheel::node {

/// Node's loop: it goes round the phases for as long as something keeps it alive.
class NodePolicy final : public loop::HostPolicy {
 public:
  /// The process whose loop this is.
  class Client {
   public:
    /// Ticks and microtasks have run out. Returns whether this may have queued more.
    virtual bool process_promise_rejections() = 0;
    virtual void emit_before_exit() = 0;
    virtual void exit_naturally() = 0;
    /// The loop is alive, but nothing can ever wake it.
    virtual void report_stall() = 0;

   protected:
    ~Client() = default;
  };

  explicit NodePolicy(Version version) : version_(version), timers_(version) {}

  void set_client(Client& client) { client_ = &client; }
  [[nodiscard]] Version version() const { return version_; }
  TimerLists& timers() { return timers_; }
  PortQueues& ports() { return ports_; }
  void queue_close_callback(loop::EventLoop& loop, loop::Job steps);

  /// The running task or tick threw, which makes Node leave out the draining that would have followed.
  void note_exception() { threw_ = true; }

  int referenced_handles = 0;     ///< Timers and ports that keep the loop alive.
  int referenced_immediates = 0;  ///< These also keep the poll phase from waiting.

  std::optional<loop::TaskSource> next_task_source(loop::EventLoop& loop) override;
  std::optional<loop::Time> next_deadline(loop::EventLoop& loop) override;
  void after_task(loop::EventLoop& loop) override;
  void after_callback(loop::EventLoop& /*loop*/) override {}

 private:
  enum class Stage : std::uint8_t { Main, FirstTimers, Timers, Poll, Check, Close, BeforeExit, Exit };

  std::optional<loop::TaskSource> next_in_stage(loop::EventLoop& loop);
  std::optional<loop::TaskSource> next_completion(loop::EventLoop& loop) const;
  Stage stage_after(loop::EventLoop& loop) const;
  void enter(loop::EventLoop& loop, Stage stage);
  void let_time_pass(loop::EventLoop& loop);
  bool is_alive(loop::EventLoop& loop) const;
  bool has_work_at_hand(loop::EventLoop& loop) const;
  bool should_wait(loop::EventLoop& loop);
  bool drain(loop::EventLoop& loop);

  Version version_;
  Client* client_ = nullptr;
  TimerLists timers_;
  PortQueues ports_;
  std::vector<loop::TaskHandle> closing_;
  Stage stage_ = Stage::Main;
  std::uint64_t position_ = 0;  ///< Tasks queued from here on are too late for the present phase.
  bool may_wait_ = false;
  bool is_polling_ = false;  ///< Whether the poll phase has stopped waiting and is running callbacks.
  bool threw_ = false;
};

}  // namespace taskwheel::node
