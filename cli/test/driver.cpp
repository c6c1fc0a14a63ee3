#include "cli/test/driver.h"

#include "cli/step_runner.h"
#include "engine/js/errors.h"
#include "engine/web/web_idl.h"
#include "html/parser/serializer.h"

namespace taskwheel::cli::testing {
namespace {

/// Reading the clock moves it by microseconds, which must not put a chain of timers beyond the end of a wait.
constexpr loop::Duration kClockDrift{500};

/// Carries out the page's requests one at a time, in the order made. It is a Realm::state.
class Driver {
 public:
  struct Request {
    std::optional<Step> step;  ///< Nothing to wait for idle.
    js::Ref<html::Element> target;
    js::Value error;  ///< Made at the call, so that its stack names the test's line.
    js::Ref<js::Promise> promise;
  };

  static js::Value submit(js::Realm& realm, std::optional<Step> step, js::Ref<html::Element> target = nullptr) {
    auto& driver = realm.state<Driver>();
    const auto promise = realm.make<js::Promise>();
    driver.requests_.push_back(
        {std::move(step), std::move(target), js::make_error(realm, js::ErrorType::Error, ""), promise});
    if (driver.requests_.size() == 1) driver.begin();
    return promise.value();
  }

  bool resume_when_idle() {
    if (requests_.empty() || requests_.front().step || loop().stopped() || loop().next_deadline()) return false;
    if (std::exchange(is_resuming_, true)) return false;
    finish_at(loop().clock().now());
    return true;
  }

  html::Page* page = nullptr;

 private:
  loop::EventLoop& loop() const { return page->loop(); }

  void begin() {
    const Request& request = requests_.front();
    if (!request.step) return;
    if (request.step->verb == Step::Verb::Wait)
      return finish_at(loop().clock().now() + parse_milliseconds(request.step->argument).value_or(loop::Duration()));
    input_.emplace(*page, std::span(&*request.step, 1));
    input_->start(request.target,
                  [this](std::optional<std::string> problem) { finish_at(loop().clock().now(), std::move(problem)); });
  }

  /// An idle task comes after all else that can run at `time`.
  void finish_at(loop::Time time, std::optional<std::string> problem = std::nullopt) {
    loop().queue_task_at(loop::TaskSource::Idle, time, [this, time, problem = std::move(problem)] {
      const std::optional<loop::Time> next = loop().next_deadline();
      if (!next || *next >= time + kClockDrift) return finish(problem);
      loop().queue_task_at(loop::TaskSource::Idle, *next, [this, problem] { finish(problem); });
    });
  }

  void finish(const std::optional<std::string>& problem) {
    input_.reset();
    is_resuming_ = false;
    const Request request = std::move(requests_.front());
    requests_.pop_front();
    if (!requests_.empty()) begin();
    if (!problem) return request.promise->resolve({});
    js::set(page->realm(), request.error, "message", js::make_string(page->realm(), *problem));
    request.promise->reject(request.error);
  }

  std::deque<Request> requests_;
  std::optional<StepRunner> input_;
  bool is_resuming_ = false;
};

/// The step language does the checking.
Step step_for(js::Realm& realm, const std::string& verb, const std::string& argument) {
  try {
    return parse_step(verb + ' ' + argument, "taskwheel." + verb);
  } catch (const std::runtime_error& error) {
    js::throw_type_error(realm, error.what());
  }
}

js::Value request_click(js::Realm& realm, const js::Value& target) {
  auto* element = js::as<html::Element>(target);
  if (!element && !target.is_string())
    js::throw_type_error(realm, "taskwheel.click: " + js::describe(realm, target) + " is not an element or a selector");
  const std::string name = element ? html::serialize_start_tag(*element) : js::to_string(realm, target);
  return Driver::submit(realm, step_for(realm, "click", name), element);
}

js::Value request_typing(js::Realm& realm, const std::string& text) {
  return Driver::submit(realm, Step{Step::Verb::Type, text, "taskwheel.type"});
}

js::Value request_key(js::Realm& realm, const std::string& key) {
  return Driver::submit(realm, step_for(realm, "press", key == " " ? "Space" : key));
}

js::Value request_wait(js::Realm& realm, const std::string& milliseconds) {
  return Driver::submit(realm, step_for(realm, "wait", milliseconds));
}

js::Value request_idle(js::Realm& realm) { return Driver::submit(realm, std::nullopt); }

}  // namespace

js::Value install_driver(html::Page& page) {
  js::Realm& realm = page.realm();
  realm.state<Driver>().page = &page;
  js::ObjectBuilder driver(realm, js::make_object(realm), js::Interface::Style::WebIdl);
  web::define_promise_function<&request_click>(driver, "click");
  web::define_promise_function<&request_typing>(driver, "type");
  web::define_promise_function<&request_key>(driver, "press");
  web::define_promise_function<&request_wait>(driver, "wait");
  web::define_promise_function<&request_idle>(driver, "idle");
  js::define_property(realm, realm.global(), "taskwheel", driver.object(), js::kHidden);
  return driver.object();
}

bool resume_when_idle(html::Page& page) { return page.realm().state<Driver>().resume_when_idle(); }

}  // namespace taskwheel::cli::testing
