#include "engine/js/native_stack.h"

#include <pthread.h>

#include <algorithm>
#include <cstdint>

#include "engine/js/duktape/config.h"

namespace taskwheel::js {
namespace {

/// Left for the C++ that runs between two checks, and for building the error.
constexpr std::uintptr_t kReserve = std::uintptr_t{256} * 1024;

thread_local bool uses_reserve = false;

}  // namespace

ScopedValue<bool> borrow_stack_reserve() { return {uses_reserve, true}; }

bool hooks::is_native_stack_exhausted() {
  thread_local std::uintptr_t highest_seen = 0;
  thread_local std::uintptr_t limit = 0;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (limit == 0) {
    // Asking for the main thread's stack reads /proc, so wait until a script is somewhat deep.
    highest_seen = std::max(highest_seen, here);
    if (highest_seen - here < kReserve / 4) return false;
    pthread_attr_t attributes;
    void* lowest = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &lowest, &size);
      pthread_attr_destroy(&attributes);
    }
    limit = lowest ? reinterpret_cast<std::uintptr_t>(lowest) + kReserve : here - 2 * kReserve;
  }
  return here + (uses_reserve ? kReserve / 2 : 0) < limit;
}

}  // namespace taskwheel::js
