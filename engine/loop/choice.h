// The decisions that the standards leave to the host. Answer 0 is always what real hosts usually do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace taskwheel::loop {

enum class Choice : std::uint8_t {
  TaskSource,  ///< Which of the sources that have a task goes next.
  Lateness,    ///< Whether a response, a read, a message or a frame is held back.
  Arrival,     ///< Which of the tasks that could come now does so: none, or the first, the second…
  Pause,       ///< Whether a moment passes, so that a timer falls due.
};

/// Returns one of `count` alternatives. It must not throw, and workers call it from their threads, one at a time.
using Chooser = std::function<std::size_t(Choice choice, std::size_t count)>;

}  // namespace taskwheel::loop
