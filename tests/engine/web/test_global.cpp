#include "tests/engine/web/test_global.h"

#include "engine/io/ascii.h"
#include "engine/loop/event_loop.h"
#include "engine/web/browser_policy.h"
#include "engine/web/workers/worker_global_scope.h"

namespace taskwheel::testing {

std::string TestGlobal::run(const std::string& script) const {
  std::vector<std::string> lines;
  const web::Environment environment{
      site,
      [&](web::LogLevel level, std::string_view text) {
        lines.push_back((level == web::LogLevel::Log ? "" : "! ") + std::string(text));
      },
      [&](const web::UncaughtError& error) { lines.push_back("Uncaught " + error.details.message); }};
  loop::EventLoop loop({.clock = loop::Clock(clock), .policy = std::make_unique<web::BrowserPolicy>()});
  js::Realm realm(loop);
  web::WorkerGlobalScope::create(realm, environment,
                                 {io::Url::parse("http://localhost/test.js").value_or(io::Url()),
                                  "var log = console.log; (async () => {" + script + "\n})()"},
                                 {})
      .run(nullptr);
  loop.run();
  return ascii::join(lines, " | ");
}

}  // namespace taskwheel::testing
