// The way into engine/node for a program that runs a script.
#pragma once

#include "engine/loop/event_loop.h"
#include "engine/node/version.h"
#include "engine/web/global_scope.h"

namespace taskwheel::node {

class NodePolicy;

/// A Node process: a loop, a realm and Node's globals. It belongs to the thread that runs the loop.
class Runtime {
 public:
  struct Options {
    web::Environment environment;
    std::string main_path;  ///< Absolute. Its name, or a package.json, says whether it is an ES module.
    Version version = Version::Current;
    loop::EventLoop::Options loop;  ///< The policy is replaced by Node's.
    std::uint64_t seed = js::Realm::kDefaultSeed;
  };

  explicit Runtime(Options options);

  loop::EventLoop& loop() { return loop_; }
  js::Realm& realm() { return realm_; }

  /// Queues the main file, whose content is `bytes`; run the loop to go on.
  void load(std::string bytes);
  /// For when the loop has ended: passes on any unfinished line of output, and gives the exit status.
  int finish();

 private:
  NodePolicy* policy_ = nullptr;
  loop::EventLoop loop_;
  js::Realm realm_;
};

}  // namespace taskwheel::node
