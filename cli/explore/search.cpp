#include "cli/explore/search.h"

#include <map>
#include <unordered_set>

#include "cli/explore/probe.h"
#include "cli/wire.h"

namespace taskwheel::cli::exploring {
namespace {

using Reply = std::pair<Outcome, std::vector<Fork>>;

class Searcher {
 public:
  explicit Searcher(const Search& search)
      : search_(search),
        pool_({.workers = search.workers}, [this](const std::string& request) { return try_schedule(request); }) {}

  Findings run() {
    const auto deadline = std::chrono::steady_clock::now() + search_.budget.time;
    findings_.budget = search_.budget;
    submit({}, 0);
    pool_.run([&] {
      if (search_.on_progress) search_.on_progress(findings_.schedules, findings_.outcomes.size());
      if (findings_.schedules > 0 && !open_.empty() && std::chrono::steady_clock::now() > deadline)
        stop(Findings::End::OutOfTime);
    });
    return std::move(findings_);
  }

 private:
  struct Trial {
    Schedule schedule;
    std::size_t parent = 0;
    std::optional<Reply> reply;
  };

  [[nodiscard]] std::string try_schedule(const std::string& request) const {
    Probe probe(wire::decode<Schedule>(request), kForksForEachSchedule * search_.budget.schedules);
    Outcome outcome = search_.attempt(probe.hooks());
    return wire::encode(Reply(std::move(outcome), probe.forks()));
  }

  void submit(Schedule schedule, std::size_t parent) {
    const std::string request = wire::encode(schedule);
    // A deque's elements stay in place.
    Trial& trial = open_.emplace_back(Trial{std::move(schedule), parent});
    pool_.submit(request, [this, &trial](const ProcessPool::Result& result) {
      trial.reply = result.failure.empty()
                        ? wire::decode<Reply>(result.reply)
                        : Reply({.failure = "the run " + result.failure, .status = ExitStatus::LimitReached}, {});
      // In the order of submission, whichever ended first.
      while (!open_.empty() && open_.front().reply) {
        const Trial next = std::move(open_.front());
        open_.pop_front();
        take(next);
      }
    });
  }

  void take(const Trial& trial) {
    const auto& [outcome, forks] = *trial.reply;
    ++findings_.schedules;
    const auto [known, is_new] = outcomes_.try_emplace(wire::encode(outcome), outcomes_.size());
    if (is_new) findings_.outcomes.push_back({outcome, trial.schedule, trial.parent});
    if (trial.schedule.empty() && !outcome.failure.empty()) return stop(Findings::End::Enough);
    if (outcomes_.size() >= search_.most_outcomes) return stop(Findings::End::Enough);

    if (forks.size() == kForksForEachSchedule * search_.budget.schedules) leave_out(trial.schedule.size() + 1);
    for (const Fork& fork : forks) {
      if (fork.state != 0 && !states_.insert(fork.state).second) continue;
      for (std::uint32_t answer = 1; answer < fork.answers; ++answer) {
        if (findings_.schedules + open_.size() >= search_.budget.schedules) return leave_out(trial.schedule.size() + 1);
        Schedule schedule = trial.schedule;
        schedule.push_back({fork.index, fork.choice, answer});
        submit(std::move(schedule), known->second);
      }
    }
  }

  /// A schedule with this many departures will not be tried.
  void leave_out(std::size_t departures, Findings::End end = Findings::End::OutOfSchedules) {
    if (findings_.end == Findings::End::Complete || departures < findings_.departures)
      findings_.departures = departures;
    findings_.end = end;
  }

  void stop(Findings::End end) {
    leave_out(open_.empty() ? 1 : open_.front().schedule.size(), end);
    pool_.cancel();
    open_.clear();
  }

  /// A run lists more forks than the budget could follow, since many are pruned.
  static constexpr std::size_t kForksForEachSchedule = 4;

  const Search& search_;
  ProcessPool pool_;
  std::deque<Trial> open_;
  std::map<std::string, std::size_t> outcomes_;
  std::unordered_set<Digest> states_;
  Findings findings_;
};

}  // namespace

Findings search(const Search& search) { return Searcher(search).run(); }

}  // namespace taskwheel::cli::exploring
