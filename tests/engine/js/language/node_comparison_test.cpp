// TASKWHEEL_PROGRAMS sets how many generated programs are compared, and TASKWHEEL_NODE with which Node.
#include <doctest/doctest.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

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

TEST_CASE("generated async programs log what they log in Node") {
  std::vector<std::string> programs(std::stoul(setting("TASKWHEEL_PROGRAMS", "300")));
  for (std::uint32_t seed = 0; seed < programs.size(); ++seed) programs[seed] = generate_async_program(seed);
  const std::vector<std::string> expected = logs_in_node(programs);
  REQUIRE_MESSAGE(expected.size() == programs.size(), "Node must be installed, and must run every program");
  for (std::size_t seed = 0; seed < programs.size(); ++seed) {
    INFO("seed ", seed, programs[seed]);
    CHECK(run(programs[seed]) == expected[seed]);
  }
}

}  // namespace
}  // namespace taskwheel::testing
