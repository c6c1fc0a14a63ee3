// TASKWHEEL_PROGRAMS and TASKWHEEL_PATTERNS set how many generated programs and regular expressions are compared, and
// TASKWHEEL_NODE with which Node.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "tests/engine/js/builtins/regexp_programs.h"
#include "tests/engine/js/language/async_programs.h"
#include "tests/engine/js/test_realm.h"

namespace taskwheel::testing {
namespace {

// Prints a line for each of `programs`, in the form that TestRealm::run gives.
constexpr std::string_view kNodeDriver = R"(
process.on('unhandledRejection', () => {});
(async () => {
  for (const program of programs) {
    const entries = [];
    program((...values) => { entries.push(values.join(' ')); });
    await new Promise(setImmediate);
    console.log(entries.join(' | '));
  }
})();
)";

std::string setting(const char* name, const char* fallback) {
  const char* value = std::getenv(name);
  return value ? value : fallback;
}

std::vector<std::string> logs_in_node(const std::vector<std::string>& programs) {
  std::string script = "const programs = [";
  for (const std::string& program : programs) script += "(log) => {" + program + "},\n";
  script.append("];").append(kNodeDriver);

  const std::unique_ptr<FILE, int (*)(FILE*)> input(std::tmpfile(), &std::fclose);
  REQUIRE(input);
  REQUIRE(std::fputs(script.c_str(), input.get()) >= 0);
  REQUIRE(std::fseek(input.get(), 0, SEEK_SET) == 0);
  const std::string command = setting("TASKWHEEL_NODE", "node") + " - <&" + std::to_string(fileno(input.get()));
  const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), &pclose);
  REQUIRE(output);

  std::vector<std::string> logs(1);
  for (int c = 0; (c = std::fgetc(output.get())) != EOF;) {
    if (c == '\n') {
      logs.emplace_back();
    } else {
      logs.back() += static_cast<char>(c);
    }
  }
  logs.pop_back();
  return logs;
}

void compare_with_node(const std::string& count_text, std::string (*generate)(std::uint32_t seed)) {
  constexpr std::size_t kProgramsInBatch = 5000;
  for (std::size_t first = 0, count = std::stoul(count_text); first < count; first += kProgramsInBatch) {
    std::vector<std::string> programs(std::min(count - first, kProgramsInBatch));
    for (std::size_t index = 0; index < programs.size(); ++index) programs[index] = generate(first + index);
    const std::vector<std::string> expected = logs_in_node(programs);
    REQUIRE_MESSAGE(expected.size() == programs.size(), "Node must be installed, and must run every program");
    for (std::size_t index = 0; index < programs.size(); ++index) {
      INFO("seed ", first + index, ": ", programs[index]);
      CHECK(run(programs[index]) == expected[index]);
    }
  }
}

TEST_CASE("generated async programs log what they log in Node") {
  compare_with_node(setting("TASKWHEEL_PROGRAMS", "300"),
                    [](std::uint32_t seed) { return generate_async_program(seed); });
}

TEST_CASE("generated regular expressions match what they match in Node") {
  compare_with_node(setting("TASKWHEEL_PATTERNS", "2000"), &generate_regexp_program);
}

}  // namespace
}  // namespace taskwheel::testing
