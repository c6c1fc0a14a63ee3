#include "engine/js/watchdog.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <tuple>

#include "engine/js/errors.h"
#include "engine/js/language/code.h"
#include "engine/js/language/error_positions.h"
#include "engine/loop/event_loop.h"

namespace taskwheel::js {
namespace {

constexpr int kStepsBetweenInterrupts = 4096;
/// The work after which a worker lets the page catch up, and the inspector may pause a script.
constexpr std::int64_t kStepsInSlice = std::int64_t{256} * 1024;
constexpr std::int64_t kAllocationSteps = 40;
constexpr std::size_t kBytesAllocatedInOneStep = 16;

constexpr std::size_t kHeapReviewStep = std::size_t{1} << 20U;
/// Duktape collects after so many allocations, whatever their size. From here on, a doubled heap is a reason too.
constexpr double kSmallestCollectedHeap = 32 << 20;
/// So that a heap near the limit is not collected over and over.
constexpr double kHeadroom = 1.25;
/// Granted past the limit when no script is running, so that the next one can be named.
constexpr std::size_t kBytesInOverdraft = std::size_t{16} << 20U;
/// Enough for a stopped script to unwind. Native code that needs more is in a loop of its own.
constexpr std::size_t kBytesAfterStop = std::size_t{4} << 20U;

[[noreturn]] void throw_stopped(Realm& realm) { throw_error(realm, ErrorType::RangeError, "The script was stopped"); }

double memory_limit(const loop::Meter& meter) { return meter.limits().memory_megabytes * (1 << 20); }

Watchdog& watchdog_of(void* realm) { return static_cast<Realm*>(realm)->watchdog(); }

}  // namespace

Watchdog::Watchdog(Realm& realm) : realm_(realm), meter_(realm.loop().meter()) {
  meter_.locate = [this](loop::Runaway::Kind kind) {
    using enum loop::Runaway::Kind;
    const bool is_here = kind == RegExp || kind == Rendering || kind == Memory || kind == Output;
    loop::Runaway::Place here = running_place();
    return sighting_ && (!is_here || here.line == 0) ? sighting_->place : here;
  };
}

Watchdog::~Watchdog() { meter_.locate = nullptr; }

duk_hthread* Watchdog::create_heap() {
  return thread_ = duk_create_heap(
             [](void* realm, std::size_t size) { return watchdog_of(realm).reallocate(nullptr, size); },
             [](void* realm, void* block, std::size_t size) { return watchdog_of(realm).reallocate(block, size); },
             [](void* realm, void* block) { watchdog_of(realm).release(block); }, &realm_,
             [](void* realm, const char* message) {
               // Outside script, nothing catches Duktape's error for a failed allocation.
               const auto runaway = static_cast<Realm*>(realm)->loop().meter().runaway();
               if (runaway && runaway->kind == loop::Runaway::Kind::Memory) throw std::bad_alloc();
               throw std::runtime_error(message);
             });
}

void* Watchdog::reallocate(void* block, std::size_t size) {
  if (size == 0) {
    release(block);
    return nullptr;
  }
  const std::size_t old_size = block ? malloc_usable_size(block) : 0;
  if (thread_ && thread_->heap->ms_prevent_count == 0) {
    // A block's spare room depends on the state of malloc, which must not move the count of steps.
    charge(kAllocationSteps + (block ? 0 : static_cast<std::int64_t>(size / kBytesAllocatedInOneStep)));
    if (size > old_size && heap_bytes_ + (size - old_size) > next_heap_review_ && !admit(size - old_size))
      return nullptr;
  }
  void* const moved = block ? std::realloc(block, size) : std::malloc(size);
  if (moved) {
    heap_bytes_ += malloc_usable_size(moved) - old_size;
  } else {
    meter_.stop_for_refused_memory();
  }
  return moved;
}

void Watchdog::release(void* block) {
  heap_bytes_ -= malloc_usable_size(block);
  std::free(block);
}

/// When refused, Duktape collects garbage and asks again.
bool Watchdog::admit(std::size_t growth) {
  const auto wanted = static_cast<double>(heap_bytes_ + growth);
  const double limit = memory_limit(meter_);
  if (!realm_.loop().stopped()) {
    const bool has_collected = std::exchange(has_asked_for_collection_, false);
    if (wanted < std::min(kSmallestCollectedHeap, limit)) {
      next_heap_review_ = heap_bytes_ + growth + kHeapReviewStep;
      return true;
    }
    if (!has_collected) {
      has_asked_for_collection_ = true;
      next_heap_review_ = 0;
      return false;
    }
    if (wanted <= limit) {
      next_heap_review_ = static_cast<std::size_t>(std::min(2 * wanted, limit * kHeadroom));
      return true;
    }
    if (growth < kBytesInOverdraft && !meter_.is_overdrawn() && running_place().line == 0) {
      meter_.overdraw_memory();
      next_heap_review_ = heap_bytes_ + kBytesInOverdraft;
      return true;
    }
    meter_.stop_for_memory();
    settle(0);
  }
  bytes_since_stop_ += growth;
  return bytes_since_stop_ < kBytesAfterStop || !can_throw(realm_);
}

// A collection cannot be interrupted, so none starts once the time is up.
bool Watchdog::may_collect() { return !realm_.loop().stopped() && !meter_.is_overdrawn(); }

/// Hands the steps that Duktape has counted to the meter, and sets when it is next to interrupt.
void Watchdog::settle(std::int64_t extra_steps) {
  const std::int64_t steps = extra_steps + thread_->interrupt_init - thread_->interrupt_counter;
  steps_in_slice_ += steps;
  meter_.charge(steps);
  const bool is_stopped = realm_.loop().stopped();
  if (is_stopped) next_heap_review_ = 0;
  thread_->interrupt_init = thread_->interrupt_counter =
      is_stopped || meter_.is_overdrawn() || steps_in_slice_ >= kStepsInSlice ? 0 : kStepsBetweenInterrupts;
}

bool Watchdog::must_stop() {
  if (steps_in_slice_ < kStepsInSlice) return realm_.loop().stopped();
  steps_in_slice_ = 0;
  return realm_.loop().poll_interrupt();
}

bool Watchdog::poll(std::int64_t steps) {
  charge(steps);
  meter_.check_clock();
  return must_stop();
}

// The first instruction is interrupted, and ends a slice.
void Watchdog::on_entry_from_host() {
  thread_->interrupt_init -= std::exchange(thread_->interrupt_counter, 0);
  steps_in_slice_ = kStepsInSlice;
  realm_.loop().prepare_to_run_script();
}

void Watchdog::on_interrupt() {
  if (meter_.is_overdrawn()) {
    survey();
  } else {
    sighting_.reset();
  }
  must_stop();
  settle(1);
  // No instruction runs after this, so neither does a `catch` or `finally`.
  if (realm_.loop().stopped()) throw_stopped(realm_);
}

void Watchdog::on_native_return() {
  meter_.check_clock();
  if (meter_.is_overdrawn() || realm_.loop().stopped()) settle(0);
}

void Watchdog::survey() {
  const duk_activation* call = thread_->callstack_curr;
  const FunctionCode* source = code_of_function(realm_, call->func);
  if (!source || source->unit->is_builtin()) return;
  const duk_instr_t* code = DUK_HCOMPFUNC_GET_CODE_BASE(thread_->heap, reinterpret_cast<duk_hcompfunc*>(call->func));
  const Instruction next{thread_->callstack_top, call->func, static_cast<std::size_t>(call->curr_pc - code)};
  const Instruction last = std::exchange(latest_seen_, next);
  const bool is_loop_head =
      next.depth == last.depth && next.function == last.function && next.index > 0 && next.index <= last.index;
  if (sighting_) {
    const Instruction& best = sighting_->instruction;
    const std::size_t index = next.function == best.function ? next.index : best.index;
    if (std::tuple(next.depth, !is_loop_head, index) >= std::tuple(best.depth, !sighting_->is_loop_head, best.index))
      return;
  }
  sighting_ = {next, is_loop_head, running_place(next.index)};
}

loop::Runaway::Place Watchdog::running_place(std::optional<std::size_t> instruction) const {
  auto [message, position, excerpt, frames, absent_names] = describe_running_code(realm_, instruction);
  return {std::move(position.url), position.line, position.column, std::move(excerpt), std::move(frames)};
}

void check_interrupt(Realm& realm, std::size_t bytes) {
  constexpr std::int64_t kStepsInRound = 20;
  loop::Meter& meter = realm.loop().meter();
  if (bytes > kHeapReviewStep && static_cast<double>(bytes) > memory_limit(meter)) meter.stop_for_memory();
  if (realm.watchdog().poll(kStepsInRound + static_cast<std::int64_t>(bytes / kBytesAllocatedInOneStep)) &&
      can_throw(realm))
    throw_stopped(realm);
}

namespace hooks {

void check_interrupt(duk_hthread* thread) { js::check_interrupt(realm_of(thread)); }

void enter_from_host(duk_hthread* thread) {
  // The heap makes calls while it is being created.
  if (Realm& realm = realm_of(thread); realm.thread()) realm.watchdog().on_entry_from_host();
}

void interrupt(duk_hthread* thread) { realm_of(thread).watchdog().on_interrupt(); }

void return_from_native(duk_hthread* thread) { realm_of(thread).watchdog().on_native_return(); }

bool may_collect(duk_heap* heap) { return watchdog_of(heap->heap_udata).may_collect(); }

void note_native_exception(duk_hthread* thread, const std::exception& exception) {
  if (!dynamic_cast<const std::bad_alloc*>(&exception) && !dynamic_cast<const std::length_error*>(&exception)) return;
  Realm& realm = realm_of(thread);
  realm.loop().meter().stop_for_refused_memory();
  realm.watchdog().on_native_return();
}

}  // namespace hooks
}  // namespace taskwheel::js
