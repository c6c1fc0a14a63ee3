#include "cli/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/number_text.h"

namespace taskwheel::cli {
namespace {

struct Syntax {
  std::string_view name;
  std::string_view argument;  ///< In brackets if it may be left out.
  Step::Verb verb;
};

constexpr Syntax kSyntax[] = {
    {"click", "SELECTOR", Step::Verb::Click},      {"type", "TEXT", Step::Verb::Type},
    {"press", "KEY", Step::Verb::Press},           {"wait", "MS", Step::Verb::Wait},
    {"load", "[SELECTOR]", Step::Verb::Load},      {"eval", "CODE", Step::Verb::Eval},
    {"screenshot", "PNG", Step::Verb::Screenshot},
};

}  // namespace

Step parse_step(std::string_view line, std::string origin) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view name = line.substr(0, line.find_first_of(" \t"));
  const auto* syntax = std::find_if(std::begin(kSyntax), std::end(kSyntax),
                                    [&](const Syntax& each) { return ascii::equals_ignoring_case(each.name, name); });
  if (syntax == std::end(kSyntax))
    throw std::runtime_error(fmt::format("{}: unknown step '{}'; the steps are {}", origin, name, describe_steps()));

  // Spaces count in text to type, all but the one after the verb.
  const std::string_view rest = line.substr(std::min(name.size() + 1, line.size()));
  const std::string_view argument = syntax->verb == Step::Verb::Type ? rest : ascii::trim(rest);
  if (argument.empty() && !syntax->argument.starts_with('[')) {
    throw std::runtime_error(
        fmt::format("{}: the step needs an argument: {} {}", origin, syntax->name, syntax->argument));
  }
  if (syntax->verb == Step::Verb::Wait && !parse_milliseconds(argument)) {
    throw std::runtime_error(fmt::format("{}: '{}' is not a number of milliseconds", origin, argument));
  }
  if (syntax->verb == Step::Verb::Press && parse_chord(argument).empty()) {
    throw std::runtime_error(fmt::format(
        "{}: '{}' is not a key; keys are written like a, Enter, Space, ArrowUp or Shift+Tab", origin, argument));
  }
  return {syntax->verb, std::string(argument), std::move(origin)};
}

std::vector<Step> parse_steps(std::string_view bytes, const std::string& path) {
  const std::string text = io::decode(bytes);
  std::vector<Step> steps;
  int number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(line.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : rest.empty() ? 0 : 1);
    ++number;
    if (!ascii::trim(line).empty() && !ascii::trim(line).starts_with('#'))
      steps.push_back(parse_step(line, fmt::format("{}:{}", path, number)));
  }
  return steps;
}

std::string text_of(const Step& step) {
  const std::string name(std::ranges::find(kSyntax, step.verb, &Syntax::verb)->name);
  return step.argument.empty() ? name : name + ' ' + step.argument;
}

std::string describe_steps() {
  std::vector<std::string> forms;
  for (const Syntax& syntax : kSyntax) forms.push_back(fmt::format("{} {}", syntax.name, syntax.argument));
  return ascii::join(forms, ", ");
}

std::vector<html::Key> parse_chord(std::string_view text) {
  std::vector<html::Key> keys;
  while (true) {
    // A plus sign at the start is the key itself.
    const std::string_view name = text.substr(0, text.find('+', 1));
    const auto key = html::Key::named(ascii::equals_ignoring_case(name, "Ctrl") ? "Control" : name);
    if (!key) return {};
    keys.push_back(*key);
    if (name.size() == text.size()) return keys;
    text.remove_prefix(name.size() + 1);
  }
}

std::optional<loop::Duration> parse_milliseconds(std::string_view text) {
  constexpr double kLongest = 1e12;
  const double count = io::parse_exactly<double>(text).value_or(-1);
  return count >= 0 && count <= kLongest ? std::optional(loop::from_milliseconds(count)) : std::nullopt;
}

}  // namespace taskwheel::cli
