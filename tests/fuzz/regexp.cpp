// The input is flags, a pattern and a text, on a line each. Every capture lies within the text.
#include "engine/js/builtins/regexp_matcher.h"
#include "engine/js/text.h"
#include "tests/fuzz/fuzzer.h"

void taskwheel::testing::fuzz(std::string_view input) {
  const auto take_line = [&input] {
    const std::string_view line = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(line.size() + 1, input.size()));
    return js::utf8_to_cesu8(line);
  };
  try {
    const js::RegExpFlags flags = js::RegExpFlags::parse(take_line());
    js::Matcher matcher(js::Pattern::parse(take_line(), flags));
    const std::string text = take_line();
    std::int64_t steps_left = 10'000;
    for (const auto& span : matcher.match(js::Subject(text, flags.unicode), 0,
                                          [&](std::int64_t steps) { return (steps_left -= steps) < 0; }))
      require(!span || (span->start <= span->end && span->end <= js::to_utf16(text).size()));
  } catch (const js::RegExpError& error) {
    require(!error.message.empty());
  }
}
