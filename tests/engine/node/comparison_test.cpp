// TASKWHEEL_PROGRAMS sets how many generated programs are compared. TASKWHEEL_NODE and TASKWHEEL_NODE10 name the
// real hosts.
#include <doctest/doctest.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>
#include <memory>

#include "engine/node/runtime.h"
#include "tests/engine/js/language/async_programs.h"

namespace taskwheel::testing {
namespace {

/// One program, running as the main file of a real Node.
class RealRun {
 public:
  RealRun(const std::string& node, const std::string& program, std::uint32_t seed)
      : file_(std::filesystem::temp_directory_path() /
              ("taskwheel-" + std::to_string(getpid()) + '-' + std::to_string(seed) + ".cjs")) {
    std::ofstream(file_) << program;
    output_.reset(popen((node + " '" + file_.native() + "'").c_str(), "r"));
    REQUIRE(output_);
  }
  ~RealRun() { std::remove(file_.c_str()); }

  std::string log() {
    std::string text;
    for (int c = 0; (c = std::fgetc(output_.get())) != EOF;) text += static_cast<char>(c);
    return text;
  }

 private:
  std::filesystem::path file_;
  std::unique_ptr<FILE, int (*)(FILE*)> output_{nullptr, &pclose};
};

std::string our_log(const std::string& program, node::Version version) {
  const io::Site site(TASKWHEEL_SOURCE_DIR);
  std::string text;
  node::Runtime runtime({.environment = {site, [&](web::LogLevel, std::string_view line) { text.append(line) += '\n'; },
                                         [&](const web::UncaughtError& error) { text += error.details.message; }},
                         .main_path = TASKWHEEL_SOURCE_DIR "/generated.cjs",
                         .version = version});
  runtime.load(program);
  runtime.loop().run();
  return text;
}

void compare_with(const std::string& node, node::Version version, Dialect dialect) {
  // They mostly sleep.
  constexpr std::size_t kRunsAtOnce = 12;
  // A busy machine can bring the timers together, which spoils a real run.
  constexpr int kRetries = 4;
  const char* setting = std::getenv("TASKWHEEL_PROGRAMS");
  const std::uint32_t count = setting ? std::stoul(setting) : 40;
  std::deque<RealRun> running;
  int retried = 0;
  for (std::uint32_t seed = 0; seed < count; ++seed, running.pop_front()) {
    for (std::uint32_t next = seed + running.size(); next < count && running.size() < kRunsAtOnce; ++next)
      running.emplace_back(node, generate_async_program(next, dialect), next);
    const std::string program = generate_async_program(seed, dialect);
    const std::string ours = our_log(program, version);
    std::string real = running.front().log();
    REQUIRE_MESSAGE(!real.empty(), node, " must be installed, and must run every program");
    retried += real != ours;
    for (int retry = 0; retry < kRetries && real != ours; ++retry) real = RealRun(node, program, seed).log();
    INFO("seed ", seed, program);
    CHECK(ours == real);
  }
  MESSAGE(retried, " of ", count, " programs needed another real run");
}

TEST_CASE("generated programs log what they log in Node") {
  const char* node = std::getenv("TASKWHEEL_NODE");
  compare_with(node ? node : "node", node::Version::Current, Dialect::Node);
}

TEST_CASE("generated programs log what they log in Node 10" * doctest::skip(!std::getenv("TASKWHEEL_NODE10"))) {
  compare_with(std::getenv("TASKWHEEL_NODE10"), node::Version::Ten, Dialect::Node10);
}

}  // namespace
}  // namespace taskwheel::testing
