#include "engine/node/process.h"

#include <fmt/core.h>

#include "engine/js/inspect.h"
#include "engine/js/objects.h"
#include "engine/js/text.h"
#include "engine/node/errors.h"
#include "engine/node/timers.h"

namespace taskwheel::node {
namespace {

// https://nodejs.org/api/process.html#exit-codes
constexpr int kUncaughtException = 1;
constexpr int kFailedExceptionHandler = 7;
constexpr int kUnsettledTopLevelAwait = 13;

js::Value make_warning(js::Realm& realm, std::string_view name, std::string_view message) {
  js::Value warning = js::make_error(realm, js::ErrorType::Error, message);
  js::define_property(realm, warning, "name", js::make_string(realm, name));
  return warning;
}

/// What an `uncaughtException` listener gets for a rejection.
js::Value as_error(js::Realm& realm, const js::Value& reason) {
  if (reason.is_object() && js::has_property(realm, reason, "stack")) return reason;
  js::Value error =
      make_coded_error(realm, js::ErrorType::Error, "ERR_UNHANDLED_REJECTION",
                       fmt::format("Nothing handled a promise that was rejected with {}", js::inspect(realm, reason)));
  js::define_property(realm, error, "name", js::make_string(realm, "UnhandledPromiseRejection"));
  return error;
}

}  // namespace

Process::Process(web::Environment environment, NodePolicy& policy, std::string main_path)
    : GlobalScope(std::move(environment)), policy_(policy), main_path_(std::move(main_path)) {
  policy.set_client(*this);
}

void Process::run_callback(FunctionRef<void()> steps) {
  realm().run_script([&] {
    const js::Completion completion = js::attempt(realm(), steps);
    if (!completion.threw) return;
    trigger_uncaught_exception(completion.value, Origin::Callback);
    policy_.note_exception();
  });
}

void Process::next_tick(const js::Value& callback, js::Arguments arguments) {
  if (is_exiting_) return;
  realm().loop().queue_microtask(loop::MicrotaskKind::NextTick,
                                 [this, callback, arguments = std::vector(arguments.begin(), arguments.end())] {
                                   run_callback([&] { js::call(realm(), callback, {}, arguments); });
                                 });
}

// An EventTarget's listener threw. Node throws that again in the next tick.
void Process::report_exception(const js::Value& exception) {
  const js::NativeSteps rethrow = [](const js::Call& call) -> js::Value { js::throw_value(call.realm(), call[0]); };
  next_tick(js::make_bare_function(realm(), rethrow), {exception});
}

void Process::trigger_uncaught_exception(const js::Value& error, Origin origin) {
  const bool from_promise = origin == Origin::Promise;
  loop::EventLoop& loop = realm().loop();
  if (loop.stopped()) return;
  bool is_handled = false;
  const js::Completion listening = js::attempt(realm(), [&] {
    const std::vector arguments{
        from_promise ? as_error(realm(), error) : error,
        js::make_string(realm(), origin == Origin::Callback ? "uncaughtException" : "unhandledRejection")};
    emit("uncaughtExceptionMonitor", arguments);
    is_handled = emit("uncaughtException", arguments);
  });
  if (loop.stopped()) return;
  // One more turn of the loop, for the ticks that the exception has left queued.
  if (is_handled) return queue_empty_immediate(realm());

  const web::UncaughtError uncaught{js::describe_exception(realm(), listening.threw ? listening.value : error),
                                    from_promise && !listening.threw};
  exit_code = listening.threw ? kFailedExceptionHandler : kUncaughtException;
  if (!listening.threw) js::attempt(realm(), [&] { emit_exit(); });
  flush();
  environment().report_uncaught(uncaught);
  end(exit_code.value_or(kUncaughtException));
}

void Process::track_promise_rejection(js::Promise& promise, Rejection operation) {
  if (operation == Rejection::Reject) {
    rejected_.emplace_back(promise);
  } else if (promise.was_reported) {
    handled_late_.emplace_back(promise);
  }
}

bool Process::process_promise_rejections() {
  if (handled_late_.empty() && rejected_.empty()) return false;
  for (const auto& promise : std::exchange(handled_late_, {})) {
    run_callback([&] {
      if (!emit("rejectionHandled", {promise.value()}))
        emit_warning("PromiseRejectionHandledWarning", "A rejection was handled after it had been reported");
    });
  }
  auto rejected = std::exchange(rejected_, {});
  // Today's Node settles here which are unhandled. Node 10 lets a listener for one handle a later one.
  if (policy_.version() == Version::Current)
    std::erase_if(rejected, [](const auto& each) { return each->is_handled(); });
  for (const auto& promise : rejected) {
    if (policy_.version() == Version::Current || !promise->is_handled())
      run_callback([&] { report_unhandled_rejection(*promise); });
  }
  return true;
}

void Process::report_unhandled_rejection(js::Promise& promise) {
  promise.was_reported = true;
  if (emit("unhandledRejection", {promise.result(), promise.value()})) return;
  if (policy_.version() == Version::Current) return trigger_uncaught_exception(promise.result(), Origin::Promise);
  const js::ExceptionDetails details = js::describe_exception(realm(), promise.result());
  emit_warning("UnhandledPromiseRejectionWarning",
               details.message + (details.frames.empty() ? "" : "\n") + details.frames);
}

bool Process::emit(const char* event, js::Arguments arguments) {
  if (!emitter.is_object()) return false;
  std::vector<js::Value> all{js::make_string(realm(), event)};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return js::to_boolean(js::invoke(realm(), emitter, "emit", all));
}

void Process::emit_warning(std::string_view name, std::string_view message) {
  emit_warning(make_warning(realm(), name, message));
}

void Process::emit_warning(const js::Value& warning) {
  const js::NativeSteps announce = [](const js::Call& call) {
    Process& process = of(call.realm());
    process.warn("(node) " + js::to_string(call.realm(), call[0]));
    return js::Value(process.emit("warning", {call[0]}));
  };
  next_tick(js::make_bare_function(realm(), announce), {warning});
}

void Process::write(web::LogLevel stream, std::string_view text) {
  std::string& open_line = stream == web::LogLevel::Log ? open_output_line_ : open_error_line_;
  if (const std::size_t last = text.rfind('\n'); last != std::string_view::npos) {
    environment().print(stream, js::to_well_formed(std::exchange(open_line, {}).append(text.substr(0, last))));
    text.remove_prefix(last + 1);
  }
  open_line += text;
}

void Process::flush() {
  if (!open_output_line_.empty()) write(web::LogLevel::Log, "\n");
  if (!open_error_line_.empty()) write(web::LogLevel::Error, "\n");
}

void Process::start_signal_timeout(loop::Duration delay, loop::Job steps) {
  start_unreferenced_timer(realm(), std::chrono::floor<Milliseconds>(delay), std::move(steps));
}

void Process::emit_before_exit() {
  run_callback([&] { emit("beforeExit", {exit_code.value_or(0)}); });
}

void Process::exit_naturally() {
  if (main_evaluation && main_evaluation->state() == js::Promise::State::Pending && !exit_code) {
    warn("The program ended while its top-level await was still waiting");
    exit_code = kUnsettledTopLevelAwait;
  }
  run_callback([&] { emit_exit(); });
  realm().loop().perform_microtask_checkpoint();
  end(exit_code.value_or(0));
}

void Process::report_stall() {
  warn("Node would now wait for ever, because a MessagePort is still listening. Close it to let the program end.");
}

void Process::exit() {
  emit_exit();
  end(exit_code.value_or(0));
}

void Process::emit_exit() {
  if (!std::exchange(is_exiting_, true)) emit("exit", {exit_code.value_or(0)});
}

void Process::end(int code) {
  if (realm().loop().stopped()) return;
  flush();
  final_code_ = code;
  realm().loop().stop();
}

}  // namespace taskwheel::node
