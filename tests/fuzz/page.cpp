// Loads the input as a page, and runs it as a script. This reaches the readers of dates, URLs and import maps too.
#include "tests/fuzz/fuzzer.h"
#include "tests/properties/test_page.h"

void taskwheel::testing::fuzz(std::string_view input) try {
  const loop::Limits limits{.cpu_seconds = 0.001, .memory_megabytes = 200};
  const bool is_markup = input.starts_with('<');
  TestPage fixture(is_markup ? input : "", limits);
  if (!is_markup) fixture.run(std::string(input));
  fixture.page.serialize();
} catch (const NoRenderer&) {
  // Layout is not what this target is for.
}
