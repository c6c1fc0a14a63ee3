#include "cli/process_pool.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <set>
#include <stdexcept>

#include "cli/wire.h"

namespace taskwheel::cli {
namespace {

using Results = std::map<std::string, std::string>;

std::string misbehave(const std::string& request) {
  if (request == "crash") raise(SIGKILL);
  if (request == "exit") _exit(7);
  if (request == "throw") throw std::runtime_error("no luck");
  while (request == "hang") pause();
  return request + " is done";
}

Results run_jobs(ProcessPool::Options options, const std::vector<std::string>& requests) {
  Results results;
  ProcessPool pool(options, &misbehave);
  for (const std::string& request : requests)
    pool.submit(request, [&](const ProcessPool::Result& result) { results[request] = result.reply + result.failure; });
  pool.run();
  return results;
}

TEST_CASE("a job that crashes or throws fails alone") {
  CHECK(run_jobs({.workers = 1}, {"a", "crash", "b", "exit", "throw", "c"}) ==
        Results{{"a", "a is done"},
                {"b", "b is done"},
                {"c", "c is done"},
                {"crash", "crashed (Killed)"},
                {"exit", "crashed (exit status 7)"},
                {"throw", "could not run: no luck"}});
}

TEST_CASE("a job that hangs is ended") {
  CHECK(run_jobs({.timeout = std::chrono::milliseconds(10)}, {"hang"}) ==
        Results{{"hang", "was still running after 0.01 s of real time"}});
}

TEST_CASE("other jobs go on beside one that hangs, and can cancel it") {
  ProcessPool pool({.workers = 2, .timeout = std::chrono::hours(1)}, &misbehave);
  std::string replies;
  pool.submit("hang", [&](const ProcessPool::Result&) { replies += "the cancelled job ended"; });
  pool.submit("a", [&](const ProcessPool::Result& result) {
    replies += result.reply;
    pool.cancel();
  });
  pool.run();
  CHECK(replies == "a is done");
}

TEST_CASE("a result can lead to more jobs, which the same workers serve") {
  ProcessPool pool({.workers = 2}, [](const std::string&) { return wire::encode(getpid()); });
  std::multiset<pid_t> workers;
  int left = 50;
  const ProcessPool::Done done = [&](const ProcessPool::Result& result) {
    workers.insert(wire::decode<pid_t>(result.reply));
    for (int each = 0; each < 2 && left > 0; ++each, --left) pool.submit("", done);
  };
  pool.submit("", done);
  pool.run();
  CHECK(workers.size() == 51);
  CHECK(std::set(workers.begin(), workers.end()).size() == 2);
  CHECK(!workers.contains(getpid()));
}

TEST_CASE("requests and replies may be larger than a socket's buffer") {
  const std::string large(3'000'000, 'x');
  CHECK((run_jobs({}, {large}).at(large) == large + " is done"));
}

struct Parcel {
  std::string name;
  std::vector<std::pair<int, std::string>> items;

  static auto fields(auto& self) { return std::tie(self.name, self.items); }
  bool operator==(const Parcel&) const = default;
};

TEST_CASE("nested data crosses the wire unchanged") {
  const std::vector<Parcel> parcels{{std::string("a\0b", 3), {{-1, ""}, {2, "中"}}}, {}};
  CHECK(wire::decode<std::vector<Parcel>>(wire::encode(parcels)) == parcels);
}

}  // namespace
}  // namespace taskwheel::cli
