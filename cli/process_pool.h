#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace taskwheel::cli {

/// Runs jobs in forked worker processes, so that one which hangs or crashes fails alone. A worker serves job after
/// job, and sees the parent's memory as it was at its fork. wire.h turns requests and replies into bytes.
/// The parent must have no other threads. Throws std::system_error if the system refuses a process.
class ProcessPool {
 public:
  struct Options {
    unsigned workers = core_count();
    std::chrono::milliseconds timeout = std::chrono::seconds(60);  ///< For each job, in real time.
    /// How much longer a worker is left alive, for a job that stops itself at the timeout and says more.
    std::chrono::milliseconds grace{};
  };

  struct Result {
    std::string reply;
    /// Why there is no reply, to follow the job's name: "crashed (Segmentation fault)". Empty if there is one.
    std::string failure;
  };

  /// Runs in a worker. The text of a std::exception becomes the job's failure.
  using Work = std::function<std::string(const std::string& request)>;
  /// Runs in the parent, and may call `submit` and `cancel`.
  using Done = std::function<void(Result)>;

  /// The cores that this process may use.
  static unsigned core_count();
  /// The failure of a job that has run out of time.
  static std::string describe_timeout(std::chrono::milliseconds timeout);

  ProcessPool(Options options, Work work);
  ~ProcessPool();

  /// Jobs start in the order given, and end in any.
  void submit(std::string request, Done done);
  /// Drops every job that has not ended, without calling its `Done`.
  void cancel();
  /// How many jobs have not ended.
  [[nodiscard]] std::size_t pending() const;

  /// Returns once every job has ended. Calls `on_progress` after each job, and several times a second without one.
  void run(const std::function<void()>& on_progress = nullptr);

 private:
  class Worker;

  struct Job {
    std::string request;
    Done done;
  };

  void start_jobs();
  void await_replies();
  bool finish_one_job();

  Options options_;
  Work work_;
  std::deque<Job> waiting_;
  std::vector<std::unique_ptr<Worker>> idle_;
  std::vector<std::unique_ptr<Worker>> busy_;
};

}  // namespace taskwheel::cli
