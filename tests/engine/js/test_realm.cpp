#include "tests/engine/js/test_realm.h"

#include "engine/js/bindings.h"
#include "engine/js/language/script.h"

namespace taskwheel::testing {
namespace {

struct Log {
  std::string text;

  void add(const std::string& entry) { text += (text.empty() ? "" : " | ") + entry; }
};

void log_values(js::Realm& realm, js::Arguments values) {
  std::string entry;
  for (const js::Value& value : values) entry += (&value == values.begin() ? "" : " ") + js::to_string(realm, value);
  realm.state<Log>().add(entry);
}

}  // namespace

TestRealm::TestRealm() {
  realm.set_host(*this);
  js::ObjectBuilder(realm, realm.global()).function<&log_values>("log");
}

std::string TestRealm::run(const std::string& script) {
  realm.run_script([&] { js::evaluate_script(realm, {script, {"test.js", 1, 1}}); });
  loop.run();
  return std::exchange(realm.state<Log>().text, {});
}

std::string TestRealm::evaluate(const std::string& script) {
  realm.run_script([&] { log_values(realm, {js::evaluate_script(realm, {script, {"test.js", 1, 1}})}); });
  return std::exchange(realm.state<Log>().text, {});
}

void TestRealm::report_exception(const js::Value& exception) {
  realm.state<Log>().add("Uncaught " + js::describe_exception(realm, exception).message);
}

}  // namespace taskwheel::testing
