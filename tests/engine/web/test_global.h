#pragma once

#include <string>

#include "engine/io/site.h"
#include "engine/loop/clock.h"

namespace taskwheel::testing {

/// Runs scripts in a global that has the web's interfaces but no document, with `log` for `console.log`.
struct TestGlobal {
  /// Gives what was logged, warned of ("! ") or left uncaught, joined by " | ". `script` may use `await`.
  [[nodiscard]] std::string run(const std::string& script) const;

  io::Site site{TASKWHEEL_SOURCE_DIR "/tests/engine/web"};
  loop::ClockMode clock = loop::ClockMode::Virtual;
};

inline std::string run_on_web(const std::string& script) { return TestGlobal().run(script); }

}  // namespace taskwheel::testing
