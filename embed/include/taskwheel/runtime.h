// An event loop with promises, timers and modern JavaScript, for a C++ program. See docs/embedding.md.
#pragma once

#include <boost/json/value.hpp>
#include <boost/json/value_from.hpp>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "taskwheel/detail.h"
#include "taskwheel/error.h"
#include "taskwheel/resolver.h"

namespace taskwheel {

enum class LogLevel : std::uint8_t { Log, Warning, Error };

struct RuntimeOptions {
  /// The folder from which scripts may `import` and `fetch`. By default they can read nothing.
  std::string root;
  /// Skips every wait for a timer, and fixes `Date` and `Math.random`: for tests.
  bool virtual_clock = false;
  /// Stops the runtime when one task with its microtasks, or one call from C++, takes this much processor time.
  /// Under the virtual clock, all the tasks of a `run` share it.
  std::chrono::duration<double> cpu_limit = std::chrono::seconds(4);
  /// Stops the runtime when its scripts hold this much memory.
  double memory_limit_megabytes = 512;

  // These two are called on the loop's thread, and must not throw.
  /// Takes the console's messages. By default they go to standard output and standard error.
  std::function<void(LogLevel level, std::string_view message)> on_log;
  /// Takes the errors that have no C++ caller to be thrown to. By default they go to standard error.
  std::function<void(const Error& error)> on_error;
};

/// One loop with one global object. A process may have any number. Only `post` and `stop` may be called while another
/// thread is using the runtime.
///
/// Values are copied between the languages as JSON data: C++ may use any type that Boost.JSON converts.
class Runtime {
 public:
  /// Throws std::runtime_error if the root is not a folder.
  explicit Runtime(RuntimeOptions options = {});
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  /// Drops whatever is pending. Not to be called from within one of its own tasks or functions.
  ~Runtime();

  /// Runs a script and then its microtasks, and gives its last value as a T. Throws Error.
  /// If T is a std::future, the value is awaited, and the future is ready once the loop has run far enough.
  /// `name` is the script's in errors.
  template <typename T = void>
  T evaluate(std::string_view source, std::string_view name = "script") {
    return detail::receive<T>([&](detail::Receiver receiver) { evaluate_for(std::move(receiver), source, name); });
  }

  /// Calls the function with a name or a path such as "app.update". T is as for `evaluate`.
  template <typename T = void, typename... Arguments>
  T call(std::string_view function, const Arguments&... arguments) {
    boost::json::array values;
    (values.push_back(boost::json::value_from(arguments)), ...);
    return detail::receive<T>([&](detail::Receiver receiver) { call_for(std::move(receiver), function, values); });
  }

  /// Defines a global function. A std::exception from it becomes an Error in the script.
  /// If its first parameter is a Resolver, the script gets a promise, which that settles later.
  template <typename Function>
  void bind(std::string_view name, Function function) {
    define(name, detail::wrap(std::function(std::move(function))));
  }

  /// Queues a task, from any thread. What it throws leaves `run` or `run_one_turn`, which can be called again.
  void post(std::function<void()> task);
  /// While the result lives, the runtime is not idle and waits for `post`. Any thread may let go of it, at any time.
  [[nodiscard]] std::shared_ptr<void> keep_alive();

  /// Runs until idle or stopped.
  void run();

  /// For a program with a loop of its own: runs at most one task with its microtasks, and never waits.
  /// Gives how soon to call it again, or nothing if there is no need until `on_wake` says so.
  std::optional<std::chrono::microseconds> run_one_turn();
  /// `wake` is called, on any thread, when `run_one_turn` is due sooner than it last said. It must only signal the
  /// program's loop. Once this has returned, the one before is called no more.
  void on_wake(std::function<void()> wake);
  /// Whether nothing is left: no task, timer, busy worker, unsettled Resolver or `keep_alive`; or it has stopped.
  [[nodiscard]] bool is_idle() const;

  /// Interrupts any script and ends the runtime for good, from any thread. No script can catch that.
  void stop();
  /// Whether `stop` or a limit has ended it.
  [[nodiscard]] bool is_stopped() const;

 private:
  class Implementation;

  void evaluate_for(detail::Receiver receiver, std::string_view source, std::string_view name);
  void call_for(detail::Receiver receiver, std::string_view function, const boost::json::array& arguments);
  void define(std::string_view name, detail::NativeFunction function);

  std::unique_ptr<Implementation> implementation_;
};

}  // namespace taskwheel
