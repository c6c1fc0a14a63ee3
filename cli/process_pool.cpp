#include "cli/process_pool.h"

#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>
#include <system_error>
#include <utility>

#include "cli/wire.h"

namespace taskwheel::cli {
namespace {

constexpr int kPollMilliseconds = 100;

bool send_message(int socket, const std::string& message) {
  const std::string bytes = wire::encode(message);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count <= 0) return false;
    rest.remove_prefix(count);
  }
  return true;
}

std::optional<std::string> receive_bytes(int socket, std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t at = 0; at < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(recv(socket, &bytes[at], size - at, 0));
    if (count <= 0) return std::nullopt;
    at += count;
  }
  return bytes;
}

/// Nothing once the other side has gone.
std::optional<std::string> receive_message(int socket) {
  const auto size = receive_bytes(socket, sizeof(std::size_t));
  return size ? receive_bytes(socket, wire::decode<std::size_t>(*size)) : std::nullopt;
}

/// The life of a worker. An exception that unwound further would run the parent's code a second time.
[[noreturn]] void serve_jobs(int socket, const ProcessPool::Work& work) noexcept {  // NOLINT(*-exception-escape)
  while (const auto request = receive_message(socket)) {
    std::pair<std::string, std::string> reply_and_failure;
    try {
      reply_and_failure.first = work(*request);
    } catch (const std::exception& error) {
      reply_and_failure.second = std::string("could not run: ") + error.what();
    }
    send_message(socket, wire::encode(reply_and_failure));
  }
  // Not _exit, which would skip LeakSanitizer's check.
  std::exit(EXIT_SUCCESS);
}

}  // namespace

/// A child process, and the job that it has.
class ProcessPool::Worker {
 public:
  explicit Worker(const Work& work) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) throw_refusal(errno);
    // Or the child would write what is buffered again.
    std::fflush(nullptr);
    const pid_t parent = getpid();
    process_ = fork();
    if (process_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != parent) _exit(EXIT_FAILURE);
      close(ends[0]);
      serve_jobs(ends[1], work);
    }
    const int error = errno;
    close(ends[1]);
    socket_ = ends[0];
    if (process_ > 0) return;
    close(socket_);
    throw_refusal(error);
  }

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  ~Worker() {
    // Closing would not end it, since younger workers hold copies of the socket.
    shutdown(socket_, SHUT_RDWR);
    if (is_alive()) reap(is_working_);
    close(socket_);
  }

  void start(Job job, const Options& options) {
    done = std::move(job.done);
    is_working_ = true;
    timeout_ = options.timeout;
    deadline_ = std::chrono::steady_clock::now() + options.timeout + options.grace;
    // A worker that has died shows as one whose reply is cut short.
    send_message(socket_, job.request);
  }

  /// Nothing while the job goes on.
  std::optional<Result> take_result() {
    if (std::exchange(has_news, false)) return receive_result();
    if (std::chrono::steady_clock::now() < deadline_) return std::nullopt;
    // The parent may itself have been held up, as by a full pipe.
    if (pollfd late{socket_, POLLIN, 0}; poll(&late, 1, 0) > 0) return receive_result();
    reap(true);
    return Result{.failure = describe_timeout(timeout_)};
  }

  [[nodiscard]] int socket() const { return socket_; }
  [[nodiscard]] bool is_alive() const { return process_ > 0; }

  Done done;
  bool has_news = false;  ///< Whether the socket can be read.

 private:
  [[noreturn]] static void throw_refusal(int error) {
    throw std::system_error(error, std::generic_category(), "cannot start a worker process");
  }

  Result receive_result() {
    is_working_ = false;
    if (const auto message = receive_message(socket_)) {
      auto [reply, failure] = wire::decode<std::pair<std::string, std::string>>(*message);
      return {std::move(reply), std::move(failure)};
    }
    const int status = reap(false);
    return {.failure = WIFSIGNALED(status) ? fmt::format("crashed ({})", strsignal(WTERMSIG(status)))
                                           : fmt::format("crashed (exit status {})", WEXITSTATUS(status))};
  }

  int reap(bool by_force) {
    if (by_force) kill(process_, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(process_, &status, 0));
    process_ = 0;
    return status;
  }

  pid_t process_ = 0;
  int socket_ = -1;
  bool is_working_ = false;
  std::chrono::milliseconds timeout_{};
  std::chrono::steady_clock::time_point deadline_;
};

unsigned ProcessPool::core_count() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::string ProcessPool::describe_timeout(std::chrono::milliseconds timeout) {
  return fmt::format("was still running after {} s of real time", std::chrono::duration<double>(timeout).count());
}

ProcessPool::ProcessPool(Options options, Work work) : options_(options), work_(std::move(work)) {}

ProcessPool::~ProcessPool() = default;

void ProcessPool::submit(std::string request, Done done) { waiting_.push_back({std::move(request), std::move(done)}); }

void ProcessPool::cancel() {
  waiting_.clear();
  busy_.clear();
}

std::size_t ProcessPool::pending() const { return waiting_.size() + busy_.size(); }

void ProcessPool::run(const std::function<void()>& on_progress) {
  while (pending() > 0) {
    start_jobs();
    if (!finish_one_job()) await_replies();
    if (on_progress) on_progress();
  }
}

void ProcessPool::start_jobs() {
  for (; !waiting_.empty() && busy_.size() < options_.workers; waiting_.pop_front()) {
    if (idle_.empty()) idle_.push_back(std::make_unique<Worker>(work_));
    busy_.push_back(std::move(idle_.back()));
    idle_.pop_back();
    busy_.back()->start(std::move(waiting_.front()), options_);
  }
}

void ProcessPool::await_replies() {
  std::vector<pollfd> sockets;
  sockets.reserve(busy_.size());
  for (const auto& worker : busy_) sockets.push_back({worker->socket(), POLLIN, 0});
  poll(sockets.data(), sockets.size(), kPollMilliseconds);
  for (std::size_t at = 0; at < busy_.size(); ++at) busy_[at]->has_news = sockets[at].revents != 0;
}

bool ProcessPool::finish_one_job() {
  for (auto worker = busy_.begin(); worker != busy_.end(); ++worker) {
    std::optional<Result> result = (*worker)->take_result();
    if (!result) continue;
    const Done done = std::move((*worker)->done);
    if ((*worker)->is_alive()) idle_.push_back(std::move(*worker));
    busy_.erase(worker);
    // The worker need not wait for the parent to deal with its result.
    start_jobs();
    done(std::move(*result));
    return true;
  }
  return false;
}

}  // namespace taskwheel::cli
