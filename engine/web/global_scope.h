#pragma once

#include <functional>

#include "engine/io/site.h"
#include "engine/js/function.h"
#include "engine/js/promise.h"
#include "engine/js/realm.h"
#include "engine/loop/clock.h"
#include "engine/loop/task.h"
#include "engine/web/console.h"
#include "engine/web/event_target.h"

namespace taskwheel::web {

/// An exception or a rejection that the page did not handle.
struct UncaughtError {
  js::ExceptionDetails details;
  bool in_promise = false;
};

/// What the program around a page gives it.
struct Environment {
  const io::Site& site;
  Printer print;
  std::function<void(const UncaughtError&)> report_uncaught;
};

/// What a window and a worker's global object share.
/// https://html.spec.whatwg.org/multipage/webappapis.html#windoworworkerglobalscope-mixin
class GlobalScope : public EventTarget, public js::Host {
 public:
  static GlobalScope& of(js::Realm& realm) { return *static_cast<GlobalScope*>(realm.global().cell()); }

  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] virtual io::Url base_url() const = 0;
  [[nodiscard]] std::optional<io::Url> parse_url(std::string_view input) const;

  /// Tells the user of something that a browser's console would mention.
  void warn(std::string_view message) const;

  /// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
  void report_exception(const js::Value& exception) override;
  /// The same, for an exception that has been described already, perhaps in a worker.
  void report_error(const js::ExceptionDetails& details, const js::Value& error);
  void track_promise_rejection(js::Promise& promise, Rejection operation) override;

  /// For AbortSignal.timeout.
  virtual void start_signal_timeout(loop::Duration delay, loop::Job steps);

  void trace(js::Tracer& tracer) const override;

  Event* current_event = nullptr;  ///< The event whose listener is running.

 protected:
  explicit GlobalScope(Environment environment) : environment_(std::move(environment)) {}

  /// Adds the shared members and interfaces, from the `define` of the global's interface.
  static void define_shared_members(js::InterfaceBuilder& global);
  /// Makes this the host of its realm. Call once attached to the global object.
  void become_global();

 private:
  void report_uncaught(const UncaughtError& error) const;
  void notify_about_rejected_promises();
  bool fire_rejection_event(const char* type, js::Promise& promise, unsigned flags);

  Environment environment_;
  bool is_reporting_exception_ = false;
  std::vector<js::Ref<js::Promise>> about_to_be_notified_;
};

/// Adds what Node has too.
void define_common_globals(js::ObjectBuilder& global);

/// Returns false if a listener canceled the event.
bool fire_error_event(EventTarget& target, const js::ExceptionDetails& details, const js::Value& error);

/// Defines a global such as `self`, whose value a script's own assignment replaces.
void define_replaceable(js::ObjectBuilder& global, const char* name, js::NativeSteps getter);

}  // namespace taskwheel::web
