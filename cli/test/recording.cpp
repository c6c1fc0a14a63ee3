#include "cli/test/recording.h"

#include <fmt/core.h>

#include "cli/test/console_capture.h"
#include "cli/test/culprit.h"
#include "engine/io/ascii.h"
#include "engine/io/output_file.h"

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

Verdict write_expected(const Case& test_case, const Lines& actual, const ConsoleCapture& console) {
  if (!test_case.is_certain && actual.empty()) return {};
  const std::string path = test_case.sibling(".expected");
  io::write_file(path, actual.empty() ? "" : ascii::join(actual, "\n") + '\n');
  const char* caution = console.had_uncaught_error ? ", from a run that had an uncaught error" : "";
  return {{{Check::Status::Updated, "wrote " + path + caution}}};
}

}  // namespace

Verdict judge_output(const Case& test_case, const Options& options, bool update, RunHooks hooks) {
  const bool is_race = test_case.kind == Case::Kind::Seen;
  const std::string recording = test_case.sibling(is_race ? ".seen" : ".expected");
  if (test_case.kind == Case::Kind::Unrecorded && !update)
    return Verdict::failure(fmt::format("there is no {}; --update writes it", recording));

  ConsoleCapture console;
  ProgramRun run(options, console.attach(std::move(hooks)));
  const std::optional<std::string> problem = console.finish(run);
  const std::string diagnostics = excerpt("Errors and warnings", console.diagnostics);
  if (problem) return Verdict::failure(*problem, diagnostics + excerpt("Logged until then", console.output));

  const Lines actual = split_lines(console.output);
  if (test_case.kind == Case::Kind::Unrecorded) return write_expected(test_case, actual, console);
  const Lines expected = is_race ? nearest_order(recording, actual) : read_lines(recording);
  if (actual == expected) return {{{Check::Status::Passed}}};
  if (update && !is_race) return write_expected(test_case, actual, console);

  return Verdict::failure(fmt::format("the output differs from {}{} at {}", is_race ? "the nearest order in " : "",
                                      recording, locate_difference(expected, actual)),
                          diff_lines(expected, actual) + find_culprits(options, expected, actual) + diagnostics);
}

}  // namespace taskwheel::cli::testing
