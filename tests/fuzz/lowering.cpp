// Any text is lowered or gets a syntax error, and every position lies within it.
#include "engine/lowering/lowering.h"

#include <algorithm>

#include "engine/lowering/source_text.h"
#include "tests/fuzz/fuzzer.h"

void taskwheel::testing::fuzz(std::string_view input) {
  using enum lowering::Goal;
  const lowering::LineIndex lines(input);
  for (const lowering::Goal goal : {Script, Module, Eval}) {
    try {
      const lowering::Program program =
          lowering::lower(input, {.goal = goal, .is_bound = [](std::string_view) { return false; }});
      require(std::ssize(program.positions) >= std::ranges::count(program.code, '\n'));
      for (const lowering::Position& position : program.positions) {
        require(position.offset <= input.size());
        require(position.subject_start <= position.subject_end && position.subject_end <= input.size());
      }
    } catch (const lowering::SyntaxError& error) {
      require(error.offset() <= input.size());
      require(lines.line_text(lines.locate(error.offset()).line).size() <= input.size());
    }
  }
  lowering::abbreviate(input);
}
