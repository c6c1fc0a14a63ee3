#include "cli/test/console_capture.h"

#include <fmt/core.h>

#include "engine/io/ascii.h"

namespace taskwheel::cli::testing {

RunHooks ConsoleCapture::attach(RunHooks hooks) {
  hooks.print = [this](web::LogLevel level, std::string_view message) {
    (level == web::LogLevel::Log ? output : diagnostics).append(message).append("\n");
  };
  hooks.report_uncaught = [this](const web::UncaughtError& /*error*/, const std::string& text) {
    errors.push_back(text.substr(0, text.find('\n')));
    diagnostics.append(text).append("\n");
  };
  hooks.report_runaway = [this](const loop::Runaway& /*runaway*/, const std::string& text) { runaway = text; };
  return hooks;
}

std::optional<std::string> ConsoleCapture::finish(ProgramRun& run, const Deadline& deadline) {
  const Timekeeper timekeeper(run, deadline);
  try {
    status = run.finish();
  } catch (const std::runtime_error& error) {
    return timekeeper.complaint().value_or(error.what());
  }
  return timekeeper.complaint() ? timekeeper.complaint() : runaway;
}

std::string excerpt(std::string_view heading, std::string_view text) {
  constexpr std::size_t kMostLines = 20;
  Lines lines = split_lines(text);
  if (lines.empty()) return "";
  if (const std::size_t count = lines.size(); count > kMostLines + 1) {
    lines.resize(kMostLines);
    lines.push_back(fmt::format("… and {} more lines", count - kMostLines));
  }
  return fmt::format("{}:\n{}\n", heading, indent(ascii::join(lines, "\n"), "  "));
}

}  // namespace taskwheel::cli::testing
