#pragma once

#include <doctest/doctest.h>
#include <taskwheel/runtime.h>

namespace taskwheel::testing {

/// A runtime, with `log` for `console.log`, whose messages and uncaught errors are kept.
struct LoggedRuntime {
  explicit LoggedRuntime(RuntimeOptions options = {}) : runtime(with_log(std::move(options))) {
    runtime.evaluate("var log = console.log");
  }

  RuntimeOptions with_log(RuntimeOptions options) {
    options.on_log = [this](LogLevel, std::string_view message) { note(message); };
    options.on_error = [this](const Error& error) { note(std::string("! ") + error.what()); };
    return options;
  }

  void note(std::string_view text) { log.append(log.empty() ? "" : " | ").append(text); }

  /// Gives all that has been logged.
  const std::string& run(std::string_view script) {
    runtime.evaluate(script);
    runtime.run();
    return log;
  }

  std::string log;
  Runtime runtime;
};

template <typename Steps>
Error error_of(const Steps& steps) try {
  steps();
  return {Error::Kind::Exception, "nothing was thrown"};
} catch (const Error& error) {
  return error;
}

}  // namespace taskwheel::testing
