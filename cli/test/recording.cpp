#include "cli/test/recording.h"

#include <fmt/core.h>

#include "cli/test/console_capture.h"
#include "cli/test/culprit.h"
#include "cli/test/mishaps.h"
#include "engine/io/ascii.h"

namespace taskwheel::cli::testing {
namespace {

/// Joins the lines of one order in a .seen file.
constexpr std::string_view kOrderSeparator = " | ";

Lines split_order(std::string_view order) {
  Lines lines;
  for (std::size_t end = 0; (end = order.find(kOrderSeparator)) != std::string_view::npos;) {
    lines.emplace_back(order.substr(0, end));
    order.remove_prefix(end + kOrderSeparator.size());
  }
  lines.emplace_back(order);
  return lines;
}

/// The seen order that `actual` follows furthest.
Lines nearest_order(const std::string& path, const Lines& actual) {
  Lines orders = read_lines(path);
  std::erase(orders, "");
  if (orders.empty()) throw std::runtime_error(path + " has no orders");
  // A logged line may itself hold the separator.
  if (std::ranges::count(orders, ascii::join(actual, kOrderSeparator)) > 0) return actual;
  return split_order(std::ranges::max(
      orders, {}, [&](const std::string& order) { return common_prefix(split_order(order), actual); }));
}

std::string locate_difference(const Lines& expected, const Lines& actual) {
  const std::size_t at = common_prefix(expected, actual);
  const bool is_in_spaces =
      at < std::min(expected.size(), actual.size()) && ascii::trim(expected[at]) == ascii::trim(actual[at]);
  return fmt::format("line {}{}", at + 1, is_in_spaces ? ", in the spaces around it" : "");
}

Verdict write_expected(const std::string& path, const Lines& actual, OutputGuard& outputs) {
  outputs.claim(path, OutputKind::Recording);
  outputs.write(path, OutputKind::Recording, actual.empty() ? "" : ascii::join(actual, "\n") + '\n');
  return {{{Check::Status::Updated, "wrote " + path}}};
}

}  // namespace

Verdict judge_output(const Case& test_case, const Options& options, const Deadline& deadline, bool update,
                     RunHooks hooks) {
  const bool is_race = test_case.kind == Case::Kind::Seen;
  const bool is_new = test_case.kind == Case::Kind::Unrecorded;
  const std::string recording = test_case.sibling(is_race ? ".seen" : ".expected");
  if (is_new && !update) return Verdict::failure(fmt::format("there is no {}; --update writes it", recording));

  ConsoleCapture console;
  ProgramRun run(options, console.attach(std::move(hooks)));
  const std::optional<std::string> problem = console.finish(run, deadline);
  const std::string diagnostics = excerpt("Errors and warnings", console.diagnostics);
  if (problem) return Verdict::failure(*problem, diagnostics + excerpt("Logged until then", console.output));

  const Lines actual = split_lines(console.output);
  const Lines expected = is_new ? Lines() : is_race ? nearest_order(recording, actual) : read_lines(recording);
  const Mishaps mishaps(test_case, run, console);
  const std::optional<std::string> objection = mishaps.objection();
  if (update && !is_race) {
    if (const auto reason = objection ? objection : mishaps.missing_script())
      return Verdict::failure(*reason, recording + " was not written.\n" + diagnostics);
    if (!test_case.is_certain && actual.empty()) return {};
    if (is_new || actual != expected) return write_expected(recording, actual, *run.program().outputs);
  }
  if (actual == expected)
    return objection ? Verdict::failure(*objection, diagnostics) : Verdict{{{Check::Status::Passed}}};

  const std::string difference =
      fmt::format("the output differs from {}{} at {}", is_race ? "the nearest order in " : "", recording,
                  locate_difference(expected, actual));
  return Verdict::failure(
      objection ? difference + '\n' + *objection : difference,
      diff_lines(expected, actual) + find_culprits(options, deadline, expected, actual) + diagnostics);
}

}  // namespace taskwheel::cli::testing
