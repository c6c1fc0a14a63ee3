#include "taskwheel/runtime.h"

#include <cstdio>
#include <map>
#include <mutex>
#include <random>

#include "embed/global.h"
#include "embed/json.h"
#include "embed/native_functions.h"
#include "engine/io/ascii.h"
#include "engine/js/errors.h"
#include "engine/js/text.h"
#include "engine/loop/mailbox.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/browser_policy.h"

namespace taskwheel {
namespace {

void write_to_standard_stream(LogLevel level, std::string_view message) {
  std::FILE* stream = level == LogLevel::Log ? stdout : stderr;
  const std::string line = std::string(message) + '\n';
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fflush(stream);
}

RuntimeOptions with_defaults(RuntimeOptions options) {
  if (!options.on_log) options.on_log = &write_to_standard_stream;
  if (!options.on_error) {
    options.on_error = [](const Error& error) {
      write_to_standard_stream(LogLevel::Error, error.what() + (error.stack.empty() ? "" : '\n' + error.stack));
    };
  }
  return options;
}

loop::Clock clock_for(const RuntimeOptions& options) {
  const auto today = std::chrono::duration_cast<loop::Duration>(std::chrono::system_clock::now().time_since_epoch());
  return options.virtual_clock ? loop::Clock(loop::ClockMode::Virtual) : loop::Clock(loop::ClockMode::Real, today);
}

std::uint64_t seed_for(const RuntimeOptions& options) {
  if (options.virtual_clock) return js::Realm::kDefaultSeed;
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

/// Passes on what a promise settles with.
struct Settlement final : js::Continuation {
  static constexpr js::Interface kInterface{"Settlement"};

  explicit Settlement(std::function<void(const js::Value&, bool)> steps) : steps(std::move(steps)) {}
  void resume(const js::Value& value, bool rejected) override { steps(value, rejected); }

  std::function<void(const js::Value&, bool)> steps;
};

}  // namespace

class Runtime::Implementation {
 public:
  explicit Implementation(RuntimeOptions options)
      : options_(with_defaults(std::move(options))),
        site_(options_.root.empty() ? io::Site() : io::Site(options_.root)),
        loop_({.clock = clock_for(options_),
               .policy = std::make_unique<web::BrowserPolicy>(),
               .wake = [this] { wake(); }}),
        mailbox_(loop_.mailbox()),
        realm_(loop_, seed_for(options_)) {
    loop_.meter().set_limits(
        {.cpu_seconds = options_.cpu_limit.count(), .memory_megabytes = options_.memory_limit_megabytes});
    embed::install_global(
        realm_, {site_,
                 [this](web::LogLevel level, std::string_view message) {
                   options_.on_log(static_cast<LogLevel>(level), message);
                 },
                 [this](const web::UncaughtError& error) {
                   options_.on_error(
                       error_from(error.in_promise ? Error::Kind::Rejection : Error::Kind::Exception, error.details));
                 }});
  }

  Implementation(const Implementation&) = delete;
  Implementation& operator=(const Implementation&) = delete;
  ~Implementation() {
    set_waker(nullptr);
    loop_.stop();
    fail_awaiting();
  }

  /// Runs script for a C++ caller, who gets its outcome.
  void enter(detail::Receiver receiver, FunctionRef<js::Value()> steps) {
    const std::uint64_t id = ++last_id_;
    receivers_.emplace(id, std::move(receiver));
    // The caller hears only once the microtasks have run, since those may yet run away.
    std::optional<Outcome> outcome;
    realm_.run_script([&] {
      const js::Completion completion = js::attempt(realm_, steps);
      if (loop_.stopped()) return;
      if (completion.threw || !receivers_.at(id).awaits) {
        outcome = outcome_of(id, completion, Error::Kind::Exception);
      } else {
        await_for(id, completion.value);
      }
    });
    if (loop_.stopped()) return fail_awaiting();
    if (outcome) deliver(id, *outcome);
    wake();
  }

  /// Runs turns of the loop, which have no caller for their errors.
  void drive(FunctionRef<void()> turns) {
    if (is_driving_ || realm_.is_running_script())
      throw std::logic_error("a taskwheel::Runtime cannot be run from within its own tasks or functions");
    if (!loop_.stopped()) {
      const ScopedValue driving(is_driving_, true);
      turns();
      if (loop_.meter().runaway()) options_.on_error(why_stopped());
    }
    if (loop_.stopped()) fail_awaiting();
  }

  /// A function that calls the named one, with the `this` that its path implies.
  const js::Value& caller_of(std::string_view function) {
    js::Value& caller = callers_[std::string(function)];
    if (caller.is_undefined())
      caller = js::evaluate_script(realm_,
                                   {"(...$arguments) => " + std::string(function) + "(...$arguments)", {"call", 1, 1}});
    return caller;
  }

  std::shared_ptr<void> keep_alive() {
    const std::uint64_t id = ++last_id_;
    holds_[id] = loop_.keep_alive();
    wake();
    // The loop's own token must not be let go of once the loop has gone.
    return {this, [this, id, mailbox = mailbox_](void*) { mailbox->post(kSource, [this, id] { holds_.erase(id); }); }};
  }

  void set_waker(std::function<void()> waker) {
    const std::scoped_lock lock(waker_mutex_);
    waker_ = std::move(waker);
  }

  void wake() {
    const std::scoped_lock lock(waker_mutex_);
    if (waker_) waker_();
  }

  void post(loop::Job task) { mailbox_->post(kSource, std::move(task)); }
  loop::EventLoop& loop() { return loop_; }
  js::Realm& realm() { return realm_; }

 private:
  static constexpr loop::TaskSource kSource = loop::TaskSource::PostedMessage;

  struct Outcome {
    boost::json::value value;
    std::optional<Error> error;
  };

  [[nodiscard]] Error error_from(Error::Kind kind, const js::ExceptionDetails& details) const {
    Error error(kind, js::to_well_formed(details.message), site_.with_paths(details.position.url),
                details.position.line, details.position.column);
    error.stack = site_.with_paths(ascii::trim(details.frames, "\n"));
    return error;
  }

  Error why_stopped() {
    const std::optional<loop::Runaway> runaway = loop_.meter().runaway();
    if (!runaway) return {Error::Kind::Stopped, "the runtime has been stopped"};
    const loop::Runaway::Place& place = runaway->place;
    return error_from(Error::Kind::Limit, {runaway->message, {place.url, place.line, place.column}, "", place.frames});
  }

  /// `kind` is that of the error if `completion` is one.
  Outcome outcome_of(std::uint64_t id, const js::Completion& completion, Error::Kind kind) {
    if (loop_.stopped()) return {};
    if (completion.threw) return {nullptr, error_from(kind, js::describe_exception(realm_, completion.value))};
    Outcome outcome;
    if (!receivers_.at(id).wants_value) return outcome;
    const js::Completion copying =
        js::attempt(realm_, [&] { outcome.value = embed::to_json(realm_, completion.value); });
    return copying.threw ? outcome_of(id, copying, Error::Kind::Exception) : outcome;
  }

  void await_for(std::uint64_t id, const js::Value& value) {
    const auto settle = [this, id](const js::Value& result, bool rejected) {
      const Outcome outcome = outcome_of(id, {result, rejected}, Error::Kind::Rejection);
      if (!loop_.stopped()) deliver(id, outcome);
    };
    const js::Completion awaiting =
        js::attempt(realm_, [&] { js::await(realm_, value, *realm_.make<Settlement>(settle)); });
    if (awaiting.threw) settle(awaiting.value, true);
  }

  void deliver(std::uint64_t id, const Outcome& outcome) {
    const auto entry = receivers_.extract(id);
    const detail::Receiver& receiver = entry.mapped();
    if (outcome.error) return receiver.fail(std::make_exception_ptr(*outcome.error));
    try {
      receiver.take(outcome.value);
    } catch (const std::exception& error) {
      receiver.fail(std::make_exception_ptr(
          Error(Error::Kind::Exception, std::string("the result has the wrong type: ") + error.what())));
    }
  }

  /// No script will run again, so nobody may be left waiting.
  void fail_awaiting() {
    for (const auto& [id, receiver] : std::exchange(receivers_, {}))
      receiver.fail(std::make_exception_ptr(why_stopped()));
  }

  RuntimeOptions options_;
  io::Site site_;
  std::mutex waker_mutex_;
  std::function<void()> waker_;
  loop::EventLoop loop_;
  const std::shared_ptr<loop::Mailbox> mailbox_;
  js::Realm realm_;
  std::map<std::string, js::Value> callers_;
  std::map<std::uint64_t, detail::Receiver> receivers_;
  std::map<std::uint64_t, std::shared_ptr<void>> holds_;
  std::uint64_t last_id_ = 0;
  bool is_driving_ = false;
};

Runtime::Runtime(RuntimeOptions options) : implementation_(std::make_unique<Implementation>(std::move(options))) {}

Runtime::~Runtime() = default;

void Runtime::evaluate_for(detail::Receiver receiver, std::string_view source, std::string_view name) {
  implementation_->enter(std::move(receiver), [&] {
    return js::evaluate_script(implementation_->realm(), {std::string(source), {std::string(name), 1, 1}});
  });
}

void Runtime::call_for(detail::Receiver receiver, std::string_view function, const boost::json::array& arguments) {
  js::Realm& realm = implementation_->realm();
  implementation_->enter(std::move(receiver), [&] {
    std::vector<js::Value> values;
    for (const boost::json::value& argument : arguments) values.push_back(embed::from_json(realm, argument));
    return js::call(realm, implementation_->caller_of(function), {}, values);
  });
}

void Runtime::define(std::string_view name, detail::NativeFunction function) {
  // A script may have made the name one that cannot be redefined.
  detail::receive<void>([&](detail::Receiver receiver) {
    implementation_->enter(std::move(receiver), [&] {
      embed::define_native_function(implementation_->realm(), name, std::move(function));
      return js::Value();
    });
  });
}

void Runtime::post(std::function<void()> task) { implementation_->post(std::move(task)); }

std::shared_ptr<void> Runtime::keep_alive() { return implementation_->keep_alive(); }

void Runtime::run() {
  implementation_->drive([&] { implementation_->loop().run(); });
}

std::optional<std::chrono::microseconds> Runtime::run_one_turn() {
  loop::EventLoop& loop = implementation_->loop();
  std::optional<loop::Time> next;
  implementation_->drive([&] { next = loop.poll(); });
  if (!next || loop.stopped()) return std::nullopt;
  return std::max(*next - loop.clock().now(), loop::Duration::zero());
}

void Runtime::on_wake(std::function<void()> wake) { implementation_->set_waker(std::move(wake)); }

bool Runtime::is_idle() const {
  loop::EventLoop& loop = implementation_->loop();
  return loop.stopped() || (!loop.is_kept_alive() && !loop.next_deadline() && loop.runnable_sources().empty());
}

void Runtime::stop() {
  implementation_->loop().stop();
  implementation_->wake();
}

bool Runtime::is_stopped() const { return implementation_->loop().stopped(); }

}  // namespace taskwheel
