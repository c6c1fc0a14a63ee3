#pragma once

#include "cli/explore/task_names.h"
#include "cli/program_run.h"
#include "cli/schedule.h"
#include "engine/js/observer.h"

namespace taskwheel::cli::exploring {

/// A choice at which a run took the usual answer.
struct Fork {
  Digest state = 0;  ///< Equal for forks from which the same can follow. It is 0 if that cannot be told.
  std::uint32_t index = 0;
  std::uint32_t answers = 0;
  loop::Choice choice{};
};

/// Steers a run by a schedule, and lists the choices that come after its last departure.
///
/// Two runs are in the same state if the same tasks have run scripts in the same order, with the same output, and the
/// same tasks are queued, or are as far from their deadlines.
class Probe final : private loop::Observer, private js::Observer {
 public:
  /// Lists at most `most_forks`.
  Probe(Schedule schedule, std::size_t most_forks) : replay_(std::move(schedule)), most_forks_(most_forks) {}

  /// This must outlive the run.
  RunHooks hooks();

  [[nodiscard]] const std::vector<Fork>& forks() const { return forks_; }

 private:
  struct Waiting {
    Digest name;
    loop::Time deadline;
  };

  std::size_t choose(loop::Choice choice, std::size_t count);
  [[nodiscard]] Digest state() const;
  void stop_waiting(loop::WorkId task);

  void task_scheduled(loop::WorkId task, loop::TaskSource source, loop::Time deadline) override;
  void task_queued(loop::WorkId task, loop::TaskSource source) override;
  void task_cancelled(loop::WorkId task) override;
  void microtask_queued(loop::WorkId /*microtask*/, loop::MicrotaskKind /*kind*/) override {}
  void started(loop::WorkId work) override;
  void finished(loop::WorkId /*work*/) override { --depth_; }
  void phase_entered(loop::Phase phase) override { phase_ = phase; }

  bool call_began(const js::Value& function, js::Arguments arguments) override;
  void call_ended() override {}
  void will_call_listener(std::string_view /*type*/, const js::Cell& /*target*/) override {}
  void will_queue_reaction(const js::Value& /*handler*/) override {}
  void will_queue_response(std::string_view /*url*/) override {}
  void will_clamp_timer() override {}
  std::uint64_t wait_began(js::WaitKind /*kind*/, const js::Value& /*callback*/,
                           std::string_view /*subject*/) override {
    return 0;
  }
  void wait_ended(std::uint64_t /*id*/, bool /*is_fulfilled*/) override {}

  Replay replay_;
  std::size_t most_forks_;
  std::vector<Fork> forks_;
  loop::EventLoop* loop_ = nullptr;
  TaskNames names_;
  std::unordered_map<loop::WorkId, Waiting> waiting_;
  std::array<Digest, loop::kTaskSourceCount> queued_{};  ///< All that each source has ever had, in order.
  Digest scripts_ = 0;                                   ///< The tasks that ran scripts and the output, in order.
  Digest ended_ = 0;                                     ///< All that have run or been cancelled, in any order.
  // Sums over `waiting_`, from which its deadlines can be counted from any moment.
  Digest waiting_names_ = 0;
  Digest waiting_deadlines_ = 0;
  loop::Phase phase_{};
  std::uint64_t choices_in_task_ = 0;
  int depth_ = 0;  ///< How many tasks and microtasks are running.
  bool has_run_script_ = false;
};

}  // namespace taskwheel::cli::exploring
