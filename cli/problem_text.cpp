#include "cli/problem_text.h"

#include <fmt/core.h>

#include "engine/io/ascii.h"

namespace taskwheel::cli {

std::string format_problem(const io::Site& site, std::string_view prefix, const js::ExceptionDetails& details) {
  const auto& [message, position, excerpt, frames, absent_names] = details;
  std::string text = position.line == 0
                         ? ""
                         : fmt::format("{}:{}:{}: ", site.with_paths(position.url), position.line, position.column);
  text.append(prefix).append(message);
  for (const std::string& part : {excerpt, site.with_paths(frames)}) {
    if (!part.empty()) text.append("\n").append(ascii::trim(part, "\n"));
  }
  return text;
}

std::string format_runaway(const io::Site& site, const loop::Runaway& runaway, const loop::Limits& limits) {
  using enum loop::Runaway::Kind;
  const auto& [url, line, column, excerpt, frames] = runaway.place;
  std::string problem = format_problem(site, "", {runaway.message, {url, line, column}, excerpt, frames});
  if (runaway.is_refused) return problem;
  const std::string limit = runaway.kind == Memory   ? fmt::format("--max-memory {} (MB)", limits.memory_megabytes)
                            : runaway.kind == Output ? fmt::format("--max-output {} (MB)", limits.output_megabytes)
                                                     : fmt::format("--max-cpu {} (seconds)", limits.cpu_seconds);
  return fmt::format("{}\ntaskwheel: stopped at the limit {}. {}", problem, limit,
                     runaway.needs_end_time ? "To end at a page time, use --until MS; to go on, raise the limit."
                                            : "If the program does end, raise it.");
}

}  // namespace taskwheel::cli
