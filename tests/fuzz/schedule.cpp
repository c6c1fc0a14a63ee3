// A token is refused, or is read as a schedule whose own token gives it again.
#include "cli/schedule.h"

#include <stdexcept>

#include "tests/fuzz/fuzzer.h"

void taskwheel::testing::fuzz(std::string_view input) {
  // A token is an argument of the command, and so ends at a zero byte.
  input = input.substr(0, input.find('\0'));
  std::string token;
  try {
    token = cli::token_of(cli::parse_schedule(input));
  } catch (const std::runtime_error& error) {
    return require(std::string_view(error.what()).find("schedule") != std::string_view::npos);
  }
  require(cli::token_of(cli::parse_schedule(token)) == token);
}
