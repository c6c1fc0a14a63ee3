#include "cli/last_resort.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <string_view>
#include <tuple>

#include "cli/commands.h"
#include "engine/loop/meter.h"

namespace taskwheel::cli {
namespace {

/// The timer counts the process's processor time, so it is silent while the program waits.
constexpr suseconds_t kTickMicroseconds = 100'000;
// However low the limits are, loading a module or collecting garbage must not be taken for a stall.
constexpr double kLeastSeconds = 2;
constexpr double kLeastMegabytes = 256;

/// What the signal handler works with, on whichever thread it runs.
struct Vigil {
  std::atomic<double> most_seconds;
  std::atomic<double> most_megabytes;
  std::atomic<std::uint64_t> measurements;
  // Since that count was last seen to change.
  std::atomic<int> silent_ticks;
  std::atomic<double> first_peak;
} vigil;

double peak_megabytes() { return static_cast<double>(loop::Meter::peak_of_process()) / (1 << 20); }

[[noreturn]] void end_process(std::string_view message) {
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(ExitStatus::LimitReached));
}

void on_tick(int /*signal*/) {
  const std::uint64_t measurements = loop::Meter::measurements_in_process();
  if (vigil.measurements.exchange(measurements) != measurements) {
    vigil.silent_ticks = 0;
    vigil.first_peak = peak_megabytes();
  } else if (++vigil.silent_ticks * (kTickMicroseconds / 1e6) >= vigil.most_seconds) {
    end_process(
        "A built-in operation that cannot be interrupted was still running\n"
        "taskwheel: stopped at the limit --max-cpu. If the program does end, raise it.\n");
  } else if (peak_megabytes() - vigil.first_peak > vigil.most_megabytes) {
    end_process(
        "Out of memory, in a built-in operation that cannot be interrupted\n"
        "taskwheel: stopped at the limit --max-memory. If the program does end, raise it.\n");
  }
}

void set_timer(suseconds_t microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

LastResort::LastResort(const loop::Limits& limits) : is_armed_(!limits.is_interactive) {
  if (!is_armed_) return;
  vigil.most_seconds = std::max(limits.cpu_seconds, kLeastSeconds);
  vigil.most_megabytes = std::max(limits.memory_megabytes * loop::Meter::kProcessGrowthFactor, kLeastMegabytes);
  // No count is ever this, so the first tick starts the watch.
  vigil.measurements = UINT64_MAX;
  // The C library has calls that the handler interrupts start again.
  std::signal(SIGPROF, &on_tick);
  set_timer(kTickMicroseconds);
}

LastResort::~LastResort() {
  if (is_armed_) set_timer(0);
}

}  // namespace taskwheel::cli
