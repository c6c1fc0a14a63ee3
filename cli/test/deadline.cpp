#include "cli/test/deadline.h"

#include <fmt/core.h>

#include "cli/process_pool.h"
#include "engine/js/language/call_stack.h"

namespace taskwheel::cli::testing {

Timekeeper::Timekeeper(ProgramRun& run, const Deadline& deadline) : run_(run), deadline_(deadline) {
  run.loop().set_supervisor(*this);
}

void Timekeeper::script_goes_on() {
  if (deadline_.time_left().count() > 0 || run_.loop().stopped()) return;
  constexpr std::size_t kMostFrames = 10;
  complaint_ = "the case " + ProcessPool::describe_timeout(deadline_.timeout);
  for (const js::Frame& frame : js::capture_call_stack(run_.realm(), kMostFrames)) {
    if (!frame.script || frame.is_dynamic || frame.script->start.url.ends_with("/testharness.js")) continue;
    const std::string place =
        fmt::format("{}:{}:{}", run_.program().site.with_paths(frame.script->start.url), frame.line, frame.column);
    *complaint_ += frame.function.empty() ? "\n  at " + place : fmt::format("\n  at {} ({})", frame.function, place);
  }
  run_.loop().stop();
}

}  // namespace taskwheel::cli::testing
