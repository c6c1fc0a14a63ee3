#include "cli/explore/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>

#include "cli/terminal.h"

namespace taskwheel::cli::exploring {
namespace {

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Marks the first line that differs from `other`, and folds long stretches that are the same.
void print_lines(const std::vector<std::string>& lines, const std::vector<std::string>& other,
                 std::size_t other_number) {
  constexpr std::size_t kContext = 3;
  constexpr std::size_t kShortestFold = 5;
  const std::size_t head = std::ranges::mismatch(lines, other).in1 - lines.begin();
  const std::size_t tail =
      std::mismatch(lines.rbegin(), lines.rend() - head, other.rbegin(), other.rend() - head).first - lines.rbegin();
  const auto folded = [&](std::size_t same) {
    return other_number > 0 && same >= kContext + kShortestFold ? same - kContext : 0;
  };
  const auto print_fold = [&](std::size_t count) {
    if (count > 0) print_output(fmt::format("    … {} as in outcome {}", counted(count, "line"), other_number));
  };
  const std::size_t first = folded(head);
  print_fold(first);
  for (std::size_t index = first; index < lines.size() - folded(tail); ++index)
    print_output((index == head && other_number > 0 ? "  > " : "    ") + lines[index]);
  print_fold(folded(tail));
}

void print_racer(const char* role, const Racer& racer) {
  print_output(fmt::format("  {} {}", role, racer.description));
  if (racer.line > 0) print_output(fmt::format("          {}:{}: {}", racer.file, racer.line, racer.source));
}

void print_outcome(const Findings& findings, std::size_t index, const std::optional<Race>& race) {
  const auto& [outcome, schedule, parent] = findings.outcomes[index];
  print_output(
      fmt::format("Outcome {}{}: --schedule {}", index + 1, index == 0 ? ", the usual one" : "", token_of(schedule)));
  print_lines(outcome.output, findings.outcomes[parent].outcome.output, index == 0 ? 0 : parent + 1);
  if (outcome.output.empty()) print_output("    (no output)");
  for (const std::string& error : outcome.errors) print_output("  ! " + error);
  if (!outcome.failure.empty()) print_output("  ! " + outcome.failure);
  if (outcome.errors.empty() && outcome.failure.empty() && outcome.status != ExitStatus::Fine)
    print_output(fmt::format("  ! exit status {}", static_cast<int>(outcome.status)));
  if (race) {
    print_output(fmt::format("  Two tasks race. In outcome {} they come the other way round.", parent + 1));
    print_racer("first: ", race->winner);
    print_racer("second:", race->loser);
  } else if (index > 0 && outcome.status != ExitStatus::LimitReached) {
    print_output(fmt::format("  The tasks come as in outcome {}, but at other times.", parent + 1));
  }
  print_output("");
}

boost::json::object racer_json(const Racer& racer) {
  boost::json::object object{{"task", racer.description}};
  if (racer.line > 0) object.insert({{"file", racer.file}, {"line", racer.line}, {"source", racer.source}});
  return object;
}

}  // namespace

std::string describe_extent(const Findings& findings) {
  const std::string tried = counted(findings.schedules, "schedule");
  if (findings.end == Findings::End::Complete) return fmt::format("The search was complete, after {}.", tried);
  const std::string depth = findings.departures > 1 ? fmt::format(", which cover all with up to {} from the usual",
                                                                  counted(findings.departures - 1, "departure"))
                                                    : "";
  return fmt::format("The search was not complete: {} stopped it after {}{}.",
                     findings.end == Findings::End::OutOfTime ? findings.budget.time_option : "--max-schedules", tried,
                     depth);
}

void print_report(const Findings& findings, std::span<const std::optional<Race>> races) {
  for (std::size_t index = 0; index < races.size(); ++index) print_outcome(findings, index, races[index]);
  const std::size_t count = findings.outcomes.size();
  if (count > races.size()) print_output(fmt::format("… and {} more, which --json lists.\n", count - races.size()));
  const char* verdict = count > 1                                 ? ": the order is not guaranteed"
                        : findings.end == Findings::End::Complete ? ": no delay that was tried changes it"
                                                                  : " so far";
  print_output(fmt::format("{}{}. {}", counted(count, "outcome"), verdict, describe_extent(findings)));
}

void print_json_report(const Findings& findings, std::span<const std::optional<Race>> races) {
  boost::json::array outcomes;
  for (const auto& [outcome, schedule, parent] : findings.outcomes) {
    boost::json::object object{{"schedule", token_of(schedule)},
                               {"output", boost::json::value_from(outcome.output)},
                               {"errors", boost::json::value_from(outcome.errors)},
                               {"status", static_cast<int>(outcome.status)}};
    if (!outcome.failure.empty()) object["failure"] = outcome.failure;
    if (const auto& race = outcomes.size() < races.size() ? races[outcomes.size()] : std::nullopt)
      object["race"] = {{"against", parent}, {"first", racer_json(race->winner)}, {"second", racer_json(race->loser)}};
    outcomes.push_back(std::move(object));
  }
  print_output(boost::json::serialize(boost::json::object{{"outcomes", std::move(outcomes)},
                                                          {"complete", findings.end == Findings::End::Complete},
                                                          {"schedules", findings.schedules}}));
}

}  // namespace taskwheel::cli::exploring
