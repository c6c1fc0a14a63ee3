#include "engine/web/global_scope.h"

#include "engine/io/encoding.h"
#include "engine/js/bindings.h"
#include "engine/js/text.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/abort_signal.h"
#include "engine/web/crypto.h"
#include "engine/web/dom_exception.h"
#include "engine/web/files/blob.h"
#include "engine/web/files/file_reader.h"
#include "engine/web/messaging/broadcast_channel.h"
#include "engine/web/messaging/message_port.h"
#include "engine/web/network/form_data.h"
#include "engine/web/network/response.h"
#include "engine/web/network/url_interface.h"
#include "engine/web/network/xml_http_request.h"
#include "engine/web/performance.h"
#include "engine/web/scheduling/scheduler.h"
#include "engine/web/structured_clone.h"
#include "engine/web/text_coding.h"
#include "engine/web/timers.h"
#include "engine/web/web_idl.h"
#include "engine/web/workers/worker.h"

namespace taskwheel::web {
namespace {

void report_from_script(js::Realm& realm, const js::Value& error) { realm.host().report_exception(error); }

std::string btoa(js::Realm& realm, const std::string& text) {
  const auto bytes = js::to_latin1(text);
  if (!bytes)
    throw_dom_exception(realm, "InvalidCharacterError", "The string contains characters outside of the Latin1 range.");
  return io::base64_encode(*bytes);
}

std::string atob(js::Realm& realm, const std::string& text) {
  const auto bytes = io::base64_decode(text);
  if (!bytes) throw_dom_exception(realm, "InvalidCharacterError", "The string to be decoded is not correctly encoded.");
  return js::from_latin1(*bytes);
}

}  // namespace

void define_replaceable(js::ObjectBuilder& global, const char* name, js::NativeSteps getter) {
  const js::NativeSteps replace = [](const js::Call& call) {
    js::define_property(call.realm(), call.realm().global(), call.datum(), call[0]);
    return js::Value();
  };
  global.accessor(name, getter, replace, name);
}

void define_common_globals(js::ObjectBuilder& global) {
  js::Realm& realm = global.realm();
  global.function<&btoa>("btoa").function<&atob>("atob").function<&structured_clone>("structuredClone");
  expose_all(realm, {&AbortController::kInterface, &AbortSignal::kInterface, &DomException::kInterface,
                     &Event::kInterface, &EventTarget::kInterface, &kCustomEvent, &kErrorEvent, &kMessageEvent});
  expose_all(realm, {&Blob::kInterface, &File::kInterface, &kTextDecoder, &kTextEncoder});
  expose_all(realm,
             {&FormData::kInterface, &Headers::kInterface, &Request::kInterface, &kResponse, &kUrl, &kUrlSearchParams});
  define_fetch(global);
  define_performance(global);
  define_singleton(global, "crypto", kCrypto);
}

void GlobalScope::define_shared_members(js::InterfaceBuilder& global) {
  js::Realm& realm = global.realm();
  define_timers(global);
  define_common_globals(global);
  global.function<&report_from_script>("reportError")
      .property("crossOriginIsolated", false)
      .property("isSecureContext", true)
      .property("self", realm.global());
  define_replaceable(global, "origin", [](const js::Call& call) { return js::to_js(call.realm(), io::Site::kOrigin); });
  expose_all(realm, {&kProgressEvent, &kPromiseRejectionEvent, &kBroadcastChannel, &kMessageChannel,
                     &MessagePort::kInterface, &kWorker});
  expose_all(realm, {&kFileReader, &kXmlHttpRequest, &kXmlHttpRequestEventTarget, &kXmlHttpRequestUpload});
  define_scheduler(global);
}

void GlobalScope::start_signal_timeout(loop::Duration delay, loop::Job steps) {
  run_steps_after_timeout(realm(), delay, std::move(steps));
}

void GlobalScope::become_global() {
  realm().set_host(*this);
  js::set_prototype_slot(realm(), value(), realm().prototype_of(interface()));
  realm().expose(interface());
  install_console(realm(), environment_.print);
}

std::optional<io::Url> GlobalScope::parse_url(std::string_view input) const {
  const io::Url base = base_url();
  return io::Url::parse(input, &base);
}

bool fire_error_event(EventTarget& target, const js::ExceptionDetails& details, const js::Value& error) {
  return target.dispatch(Event::create(target.realm(), "error", Event::kCancelable, kErrorEvent)
                             ->with("message", "Uncaught " + details.message)
                             .with("filename", details.position.url)
                             .with("lineno", details.position.line)
                             .with("colno", details.position.column)
                             .with("error", error));
}

void GlobalScope::warn(std::string_view message) const {
  if (realm().loop().meter().charge_output(message.size())) environment_.print(LogLevel::Warning, message);
}

void GlobalScope::report_uncaught(const UncaughtError& error) const {
  const js::ExceptionDetails& details = error.details;
  if (realm().loop().meter().charge_output(details.message.size() + details.excerpt.size() + details.frames.size()))
    environment_.report_uncaught(error);
}

void GlobalScope::report_exception(const js::Value& exception) {
  report_error(js::describe_exception(realm(), exception), exception);
}

void GlobalScope::report_error(const js::ExceptionDetails& details, const js::Value& error) {
  // An error thrown by an error listener goes straight to the console.
  if (!is_reporting_exception_) {
    const ScopedValue reporting(is_reporting_exception_, true);
    if (!fire_error_event(*this, details, error)) return;
  }
  report_uncaught({details});
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
void GlobalScope::track_promise_rejection(js::Promise& promise, Rejection operation) {
  if (operation == Rejection::Reject) {
    if (about_to_be_notified_.empty())
      realm().loop().at_end_of_checkpoint([this] { notify_about_rejected_promises(); });
    about_to_be_notified_.emplace_back(promise);
  } else if (promise.was_reported) {
    realm().loop().queue_task(loop::TaskSource::DomManipulation, [this, handled = js::Ref(promise)] {
      fire_rejection_event("rejectionhandled", *handled, 0);
    });
  }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises
void GlobalScope::notify_about_rejected_promises() {
  auto promises = std::exchange(about_to_be_notified_, {});
  std::erase_if(promises, [](const auto& promise) { return promise->is_handled(); });
  if (promises.empty()) return;
  realm().loop().queue_task(loop::TaskSource::DomManipulation, [this, promises = std::move(promises)] {
    for (const auto& promise : promises) {
      if (promise->is_handled()) continue;
      if (fire_rejection_event("unhandledrejection", *promise, Event::kCancelable)) {
        report_uncaught({js::describe_exception(realm(), promise->result()), true});
      }
      promise->was_reported = true;
    }
  });
}

bool GlobalScope::fire_rejection_event(const char* type, js::Promise& promise, unsigned flags) {
  return dispatch(Event::create(realm(), type, flags, kPromiseRejectionEvent)
                      ->with("promise", promise)
                      .with("reason", promise.result()));
}

void GlobalScope::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  tracer(about_to_be_notified_);
}

}  // namespace taskwheel::web
