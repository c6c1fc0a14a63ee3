#include "engine/loop/meter.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cinttypes>
#include <cstdio>
#include <mutex>
#include <sstream>

#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"

namespace taskwheel::loop {
namespace {

constexpr double kStepsPerSecond = 1e9;
constexpr std::int64_t kTaskSteps = 400;
constexpr std::int64_t kStepsBetweenReviews = 4096;
constexpr std::chrono::milliseconds kTimeBetweenMeasurements{20};

// How far a script may run past a limit.
constexpr std::int64_t kOverdraftSteps = 400'000;
constexpr std::int64_t kOverdraftNanoseconds = 100'000'000;

constexpr double kMegabyte = 1 << 20;
/// A short line costs a terminal and a reader about as much as a longer one.
constexpr std::int64_t kBytesForEachLine = 32;
constexpr std::size_t kReserveBytes = std::size_t{8} << 20U;
/// The part of a limit that a span of work must have used to take the blame.
constexpr double kBlamedShare = 0.4;
constexpr std::int64_t kManyMicrotasks = 10'000;

std::atomic<std::uint64_t> all_measurements = 0;

std::int64_t resident_bytes() {
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  // Without C++ streams, which would throw when memory has run out.
  if (std::FILE* file = std::fopen("/proc/self/statm", "re")) {
    if (std::fscanf(file, "%" SCNd64 " %" SCNd64, &mapped, &resident) != 2) resident = 0;
    std::fclose(file);
  }
  return resident * sysconf(_SC_PAGESIZE);
}

bool is_start_up(std::optional<TaskSource> source) {
  return !source || source == TaskSource::Parsing || source == TaskSource::MainScript;
}

const char* name_of_tasks(std::optional<TaskSource> source) {
  if (source == TaskSource::Timer) return "timers";
  if (source == TaskSource::Immediate) return "immediates";
  if (source == TaskSource::Rendering) return "animation frames";
  if (source == TaskSource::PostedMessage || source == TaskSource::PortMessage) return "messages";
  return source == TaskSource::Idle ? "idle callbacks" : "tasks";
}

std::string describe_overrun(const char* subject, const Limits& limits) {
  std::ostringstream text;
  text << subject << " was still running after " << limits.cpu_seconds << " s of processor time";
  return text.str();
}

}  // namespace

struct Meter::Account {
  Limits limits;
  std::atomic<bool> is_bounded = false;
  // Since the run began.
  std::atomic<std::int64_t> cpu_nanoseconds = 0;
  std::atomic<std::int64_t> output_bytes = 0;

  std::mutex mutex;
  std::optional<Runaway> runaway;
  /// Never touched. It is given back when memory runs out, so that this can be reported.
  std::unique_ptr<char[]> reserve;
};

Meter::Meter(EventLoop& loop, const Meter* parent)
    : loop_(loop),
      account_(parent ? parent->account_ : std::make_shared<Account>()),
      is_worker_(parent),
      next_measurement_(coarse_now() + kTimeBetweenMeasurements) {}

std::uint64_t Meter::measurements_in_process() { return all_measurements; }

std::int64_t Meter::peak_of_process() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{usage.ru_maxrss} * 1024;
}

const Limits& Meter::limits() const { return account_->limits; }

void Meter::set_limits(const Limits& limits) { account_->limits = limits; }

std::optional<Runaway> Meter::runaway() const {
  const std::scoped_lock lock(account_->mutex);
  return account_->runaway;
}

Meter::Run::Run(Meter& meter, bool is_bounded) : meter_(meter) {
  meter.resume();
  if (meter.is_worker_) return;
  meter.peak_before_run_ = peak_of_process();
  meter.booked_ = meter.used_;
  meter.latest_cpu_.reset();
  meter.overdraft_.reset();
  Account& account = *meter.account_;
  account.cpu_nanoseconds = account.output_bytes = 0;
  account.is_bounded = is_bounded && !account.limits.is_interactive;
}

Meter::Run::~Run() {
  if (!meter_.is_worker_) meter_.account_->is_bounded = false;
}

void Meter::begin_task(std::optional<TaskSource> source, WorkId task, WorkId newest) {
  if (is_start_up(latest_source_)) last_of_start_up_ = newest;
  if (const bool is_from_start_up = task <= last_of_start_up_ && !is_start_up(source);
      is_from_start_up != is_from_start_up_) {
    book();
    is_from_start_up_ = is_from_start_up;
  }
  task_start_ = job_start_ = used_;
  microtasks_in_task_ = 0;
  latest_source_ = source;
  if (!source) resume();
  if (overdraft_ && overdraft_->runaway.kind != Runaway::Kind::Memory && !account_->is_bounded) overdraft_.reset();
  charge(kTaskSteps);
}

bool Meter::charge_output(std::size_t bytes) {
  if (loop_.stopped()) return false;
  // The line that passes the limit is the last one shown.
  if (static_cast<double>(limited_usage().output_bytes) > limits().output_megabytes * kMegabyte) {
    stop(diagnose(Runaway::Kind::Output));
    return false;
  }
  used_.output_bytes += static_cast<std::int64_t>(bytes) + kBytesForEachLine;
  return true;
}

std::optional<Runaway> Meter::run_afterwards(const std::function<void()>& work) {
  const ScopedValue afterwards(is_afterwards_, true);
  const ScopedValue stopping(is_stopping_, false);
  overdraft_.reset();
  task_start_ = job_start_ = used_;
  try {
    work();
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return diagnose_refusal();
  } catch (const LimitReached&) {
    return overdraft_ ? overdraft_->runaway : diagnose(Runaway::Kind::Memory);
  }
}

bool Meter::is_task_long() const {
  return static_cast<double>(used_.steps - task_start_.steps) > limits().cpu_seconds * kStepsPerSecond / 4;
}

void Meter::review() {
  next_review_ = used_.steps + kStepsBetweenReviews;
  if (overdraft_ && used_.steps - overdraft_->start.steps > kOverdraftSteps) stop(overdraft_->runaway);
  check_clock();
}

void Meter::measure() {
  next_measurement_ = coarse_now() + kTimeBetweenMeasurements;
  const std::chrono::nanoseconds cpu = read_clock(CLOCK_THREAD_CPUTIME_ID);
  used_.cpu_nanoseconds += (cpu - latest_cpu_.value_or(cpu)).count();
  latest_cpu_ = cpu;
  // A span that began since the last measurement is not charged for what came before it.
  for (Usage* start : {&task_start_, &job_start_, operation_ ? &operation_->start : &job_start_}) {
    if (start->measurements == used_.measurements) start->cpu_nanoseconds = used_.cpu_nanoseconds;
  }
  ++used_.measurements;
  ++all_measurements;

  const std::int64_t resident = resident_bytes();
  if (!first_resident_) {
    // The size is too slow to read at the start of every run, and may have grown much since. The peak is quick to read.
    first_resident_ = std::min(resident, peak_before_run_.value_or(resident));
    const std::scoped_lock lock(account_->mutex);
    if (!account_->reserve && !account_->runaway) account_->reserve.reset(new (std::nothrow) char[kReserveBytes]);
  }
  if (static_cast<double>(resident - *first_resident_) > limits().memory_megabytes * kMegabyte * kProcessGrowthFactor) {
    if (overdraft_) return stop(overdraft_->runaway);
    overdraw_memory();
  }
  if (!overdraft_ && share_of_time(limited_usage()) > 1 && !(is_worker_ && limits().is_interactive))
    overdraft_ = {diagnose(blame_work()), used_};
  if (!overdraft_) return;
  // An operation that is to blame shows its place at once.
  const Runaway::Kind kind = overdraft_->runaway.kind;
  if ((operation_ && (kind == operation_->kind || kind == Runaway::Kind::Memory)) ||
      (used_ - overdraft_->start).cpu_nanoseconds > kOverdraftNanoseconds) {
    stop(overdraft_->runaway);
  }
}

void Meter::overdraw_memory() {
  // The collection that came first is not part of the overdraft.
  check_clock();
  if (!overdraft_) overdraft_ = {diagnose(Runaway::Kind::Memory), used_};
}

void Meter::book() {
  const Usage fresh = used_ - std::exchange(booked_, used_);
  account_->output_bytes += fresh.output_bytes;
  if (!is_from_start_up_) account_->cpu_nanoseconds += fresh.cpu_nanoseconds;
}

/// What counts against the limits: the run's usage in all the page's loops, or else this task's.
Meter::Usage Meter::limited_usage() {
  const Usage task = used_ - task_start_;
  if (!account_->is_bounded) return task;
  book();
  return {.cpu_nanoseconds = account_->cpu_nanoseconds + (is_from_start_up_ ? task.cpu_nanoseconds : 0),
          .output_bytes = account_->output_bytes};
}

double Meter::share_of_time(const Usage& usage) const {
  return static_cast<double>(usage.cpu_nanoseconds) / 1e9 / limits().cpu_seconds;
}

Runaway::Kind Meter::blame_work() const {
  const auto is_to_blame = [this](const Usage& start) { return share_of_time(used_ - start) > kBlamedShare; };
  if (operation_ && is_to_blame(operation_->start)) return operation_->kind;
  if (is_to_blame(job_start_)) return Runaway::Kind::Loop;
  if (!is_to_blame(task_start_)) return Runaway::Kind::Tasks;
  return was_next_tick_ ? Runaway::Kind::NextTicks : Runaway::Kind::Microtasks;
}

Runaway Meter::diagnose(Runaway::Kind kind) const {
  if (kind == Runaway::Kind::Memory) {
    const std::scoped_lock lock(account_->mutex);
    account_->reserve.reset();
  }
  Runaway runaway{kind};
  std::ostringstream text;
  const auto still_running = [&](const char* subject) -> std::ostream& {
    return text << describe_overrun(subject, limits());
  };
  switch (kind) {
    case Runaway::Kind::Loop:
      still_running("This code") << ": until it returns, no microtask, timer or event can run";
      break;
    case Runaway::Kind::Microtasks:
      still_running("The microtask queue") << ": until it is empty, no timer or event can run";
      break;
    case Runaway::Kind::NextTicks:
      still_running("The nextTick queue") << ": until it is empty, nothing else can run";
      break;
    case Runaway::Kind::Tasks:
      still_running("The event loop") << ": more " << name_of_tasks(latest_source_) << " kept coming";
      runaway.needs_end_time = true;
      break;
    case Runaway::Kind::RegExp:
      still_running("A regular expression") << ": it may have very many ways to match, and backtrack through them";
      break;
    case Runaway::Kind::Rendering: still_running("Layout or painting"); break;
    case Runaway::Kind::Memory:
      text << "Out of memory: ";
      // A reaction that returns the next promise keeps them all, and may run out of memory before it does of time.
      if (microtasks_in_task_ > kManyMicrotasks && (used_ - job_start_).steps < microtasks_in_task_ &&
          !is_afterwards_) {
        text << "the " << (was_next_tick_ ? "nextTick" : "microtask") << " queue was still running, and needed";
      } else {
        text << (operation_ && operation_->kind == Runaway::Kind::Rendering ? "laying out the page" : "the program")
             << " needed";
      }
      text << " more than " << limits().memory_megabytes << " MB of memory";
      break;
    case Runaway::Kind::Output:
      text << "Flood of output: the program has logged more than " << limits().output_megabytes << " MB";
      runaway.needs_end_time = static_cast<double>((used_ - task_start_).output_bytes) <
                               limits().output_megabytes * kMegabyte * kBlamedShare;
      if (runaway.needs_end_time) text << ", from " << name_of_tasks(latest_source_) << " that kept coming";
      break;
  }
  runaway.message = text.str();
  return runaway;
}

Runaway Meter::diagnose_refusal() const {
  Runaway runaway = diagnose(Runaway::Kind::Memory);
  runaway.message = "Out of memory: the program needed more than the system allows it";
  runaway.is_refused = true;
  return runaway;
}

void Meter::stop(Runaway runaway) {
  if (std::exchange(is_stopping_, true) || is_afterwards_ || loop_.stopped()) return;
  if (locate) runaway.place = locate(runaway.kind);
  if (runaway.kind == Runaway::Kind::Loop && runaway.place.line == 0)
    runaway.message = describe_overrun("A task that runs no script, such as parsing,", limits());
  {
    const std::scoped_lock lock(account_->mutex);
    if (!account_->runaway) account_->runaway = std::move(runaway);
  }
  loop_.stop_page();
}

}  // namespace taskwheel::loop
