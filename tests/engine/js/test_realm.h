#pragma once

#include <string>

#include "engine/js/realm.h"
#include "engine/loop/event_loop.h"

namespace taskwheel::testing {

/// A realm with no host's globals, only `log(...values)`.
class TestRealm : private js::Host {
 public:
  TestRealm();

  /// Runs a script and then the loop. Gives what was logged or went uncaught, joined by " | ".
  std::string run(const std::string& script);
  /// Gives a script's completion value as a string, or "Uncaught " and its exception.
  std::string evaluate(const std::string& script);

  loop::EventLoop loop;
  js::Realm realm{loop};

 private:
  void report_exception(const js::Value& exception) override;
  void track_promise_rejection(js::Promise& /*promise*/, Rejection /*operation*/) override {}
};

inline std::string run(const std::string& script) { return TestRealm().run(script); }
inline std::string evaluate(const std::string& script) { return TestRealm().evaluate(script); }

}  // namespace taskwheel::testing
