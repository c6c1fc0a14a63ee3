#include "cli/search_options.h"

#include <CLI/CLI.hpp>

#include "engine/io/number_text.h"

namespace taskwheel::cli {
namespace {

unsigned require_count(const char* option, const std::string& text) {
  const auto count = parse_count(text);
  if (!count) throw CLI::ValidationError(option, "'" + text + "' is not a whole number from 1 up");
  return *count;
}

}  // namespace

std::optional<unsigned> parse_count(std::string_view text) {
  const unsigned count = io::parse_exactly<unsigned>(text).value_or(0);
  return count > 0 ? std::optional(count) : std::nullopt;
}

void add_jobs_option(CLI::App& command, unsigned& jobs) {
  add_option(command, "--jobs", "N", "How many run at once; by default one for each core",
             [&jobs](const std::string& text) { jobs = require_count("--jobs", text); });
}

void add_budget_options(CLI::App& command, exploring::Budget& budget) {
  add_option(command, "--max-schedules", "N", "Stop exploring after this many schedules; by default 10000",
             [&budget](const std::string& text) { budget.schedules = require_count("--max-schedules", text); });
  add_option(
      command, "--max-time", "SECONDS", "Stop exploring after this much real time; by default 10",
      [&budget](const std::string& text) { budget.time = std::chrono::seconds(require_count("--max-time", text)); });
}

void require_repeatable(const Options& options) {
  if (!options.allowed_hosts.empty())
    throw std::runtime_error("a server's timing cannot be replayed, so exploring does not go with --allow-net");
}

}  // namespace taskwheel::cli
