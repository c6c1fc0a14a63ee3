#include "cli/schedule.h"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>

#include "engine/io/ascii.h"

namespace taskwheel::cli {
namespace {

constexpr std::uint32_t kTokenVersion = 1;
/// For each loop::Choice. Users keep tokens, so a letter never changes.
constexpr std::string_view kChoiceLetters = "tlap";

bool take_character(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

bool take_number(std::string_view& text, std::uint32_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc();
}

bool take_choice(std::string_view& text, loop::Choice& choice) {
  const std::size_t letter = text.empty() ? std::string_view::npos : kChoiceLetters.find(text.front());
  choice = static_cast<loop::Choice>(letter);
  return letter != std::string_view::npos && take_character(text, kChoiceLetters[letter]);
}

}  // namespace

std::string token_of(const Schedule& schedule) {
  std::string token = fmt::format("s{}", kTokenVersion);
  for (const auto& [index, choice, answer] : schedule)
    token += fmt::format("-{}{}{}", index, kChoiceLetters[static_cast<std::size_t>(choice)], answer);
  return token;
}

Schedule parse_schedule(std::string_view token) {
  const std::string lower = ascii::lower(ascii::trim(token));
  std::string_view rest = lower;
  std::uint32_t version = 0;
  bool is_valid = take_character(rest, 's') && take_number(rest, version) && version > 0;
  if (is_valid && version > kTokenVersion)
    throw std::runtime_error(fmt::format("the schedule '{}' is from a later taskwheel", token));

  Schedule schedule;
  while (is_valid && !rest.empty()) {
    Departure next;
    is_valid = take_character(rest, '-') && take_number(rest, next.index) && take_choice(rest, next.choice) &&
               take_number(rest, next.answer) && next.answer > 0 &&
               (schedule.empty() || schedule.back().index < next.index);
    schedule.push_back(next);
  }
  if (!is_valid)
    throw std::runtime_error(fmt::format("'{}' is not a schedule that explore gave, such as s1-4l1", token));
  return schedule;
}

std::size_t Replay::choose(loop::Choice choice, std::size_t count) {
  const std::uint32_t index = choices_made_++;
  if (is_over()) return 0;
  const Departure& next = schedule_[taken_];
  if (next.index != index || next.choice != choice || next.answer >= count) return 0;
  ++taken_;
  return next.answer;
}

}  // namespace taskwheel::cli
