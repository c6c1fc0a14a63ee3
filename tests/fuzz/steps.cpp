// A steps file is read, or refused with the line at fault.
#include "cli/steps.h"

#include <stdexcept>

#include "tests/fuzz/fuzzer.h"

void taskwheel::testing::fuzz(std::string_view input) {
  try {
    for (const cli::Step& step : cli::parse_steps(input, "file")) {
      require(step.verb != cli::Step::Verb::Wait || cli::parse_milliseconds(step.argument).has_value());
      require(step.verb != cli::Step::Verb::Press || !cli::parse_chord(step.argument).empty());
    }
  } catch (const std::runtime_error& error) {
    require(std::string_view(error.what()).starts_with("file:"));
  }
}
