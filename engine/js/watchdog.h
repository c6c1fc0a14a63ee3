// For engine/js alone.
#pragma once

#include <cstddef>
#include <optional>

#include "engine/js/stack.h"
#include "engine/loop/meter.h"

namespace taskwheel::js {

/// Tells the loop's meter of a realm's work, keeps its heap within the memory limit, and interrupts its scripts once
/// the loop has stopped. Duktape counts steps down in its interrupt counter; see duktape/patches/metering.cmake.
class Watchdog {
 public:
  explicit Watchdog(Realm& realm);
  Watchdog(const Watchdog&) = delete;
  ~Watchdog();

  /// Makes the realm's heap, which must be destroyed first. Null if there is no memory.
  duk_hthread* create_heap();

  void charge(std::int64_t steps) {
    if (steps <= thread_->interrupt_counter) {
      thread_->interrupt_counter -= static_cast<duk_int_t>(steps);
    } else {
      settle(steps);
    }
  }
  /// For native code that may go on for long. Returns whether it must give up.
  bool poll(std::int64_t steps);

  void on_entry_from_host();
  void on_interrupt();
  void on_native_return();
  bool may_collect();

 private:
  struct Instruction {
    std::size_t depth = 0;
    const duk_hobject* function = nullptr;
    std::size_t index = 0;
  };

  /// What is to blame, of the instructions seen while the meter was overdrawn: in the outermost call, the first head
  /// of a loop, or else the first instruction.
  struct Sighting {
    Instruction instruction;
    bool is_loop_head;
    loop::Runaway::Place place;
  };

  void* reallocate(void* block, std::size_t size);
  void release(void* block);
  bool admit(std::size_t growth);
  void settle(std::int64_t extra_steps);
  bool must_stop();
  void survey();
  [[nodiscard]] loop::Runaway::Place running_place(std::optional<std::size_t> instruction = {}) const;

  Realm& realm_;
  loop::Meter& meter_;
  duk_hthread* thread_ = nullptr;
  std::int64_t steps_in_slice_ = 0;
  Instruction latest_seen_;
  std::optional<Sighting> sighting_;

  std::size_t heap_bytes_ = 0;
  std::size_t next_heap_review_ = 0;
  std::size_t bytes_since_stop_ = 0;
  bool has_asked_for_collection_ = false;
};

}  // namespace taskwheel::js
