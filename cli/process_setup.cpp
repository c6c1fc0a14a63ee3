#include "cli/process_setup.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <string_view>
#include <tuple>

namespace taskwheel::cli {
namespace {

/// Enough that a recursion ends at the count of calls, which is the same in every run and on every thread.
constexpr rlim_t kStackSize = rlim_t{48} << 20U;

pid_t first_process = 0;

void reserve_stacks() {
  rlimit limit{};
  if (getrlimit(RLIMIT_STACK, &limit) == 0) {
    limit.rlim_cur = std::min(kStackSize, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);
  }
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

/// Each line has been written already, so there is nothing to save. Dying of the signal tells the shell what happened.
void report_interruption(int signal) {
  constexpr std::string_view kMessage = "\ntaskwheel: interrupted\n";
  if (getpid() == first_process) std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void prepare_process() {
  reserve_stacks();
  // A closed pipe or a file past its quota then fails a write, which is reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  first_process = getpid();
  if (std::signal(SIGINT, &report_interruption) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
}

}  // namespace taskwheel::cli
