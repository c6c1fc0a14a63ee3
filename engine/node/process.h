// https://nodejs.org/api/process.html#process-events
#pragma once

#include "engine/node/node_policy.h"
#include "engine/web/global_scope.h"

namespace taskwheel::node {

/// The life of a Node process: its callbacks, what they throw and reject, its output and its end.
/// It is the cell of the global object; the script's `process` is in process_object.h.
class Process final : public web::GlobalScope, private NodePolicy::Client {
 public:
  static constexpr js::Interface kInterface{"global"};
  static Process& of(js::Realm& realm) { return static_cast<Process&>(GlobalScope::of(realm)); }

  enum class Origin : std::uint8_t { Callback, Promise, MainModule };

  Process(web::Environment environment, NodePolicy& policy, std::string main_path);

  [[nodiscard]] NodePolicy& policy() const { return policy_; }
  [[nodiscard]] const std::string& main_path() const { return main_path_; }

  /// Enters script from the loop. What `steps` throw is an uncaught exception.
  void run_callback(FunctionRef<void()> steps);
  void next_tick(const js::Value& callback, js::Arguments arguments = {});
  /// Ends the process, unless it has a listener for that.
  void trigger_uncaught_exception(const js::Value& error, Origin origin);

  /// Returns whether there was a listener.
  bool emit(const char* event, js::Arguments arguments = {});
  /// In the next tick.
  void emit_warning(const js::Value& warning);
  void emit_warning(std::string_view name, std::string_view message);

  /// Text reaches the environment a line at a time.
  void write(web::LogLevel stream, std::string_view text);
  /// Passes on the lines that have no end.
  void flush();

  /// Tells the listeners, and stops the loop.
  void exit();
  [[nodiscard]] int exit_status() const { return final_code_.value_or(exit_code.value_or(0)) & 0xFF; }

  [[nodiscard]] io::Url base_url() const override { return {}; }
  void report_exception(const js::Value& exception) override;
  void track_promise_rejection(js::Promise& promise, Rejection operation) override;
  void start_signal_timeout(loop::Duration delay, loop::Job steps) override;

  std::optional<int> exit_code;
  js::Value emitter;                     ///< The script's `process`, once it can have listeners.
  js::Ref<js::Promise> main_evaluation;  ///< If the main file is an ES module.

 private:
  bool process_promise_rejections() override;
  void emit_before_exit() override;
  void exit_naturally() override;
  void report_stall() override;

  void report_unhandled_rejection(js::Promise& promise);
  void emit_exit();
  void end(int code);

  NodePolicy& policy_;
  std::string main_path_;
  std::vector<js::Ref<js::Promise>> rejected_;
  std::vector<js::Ref<js::Promise>> handled_late_;
  std::string open_output_line_;
  std::string open_error_line_;
  bool is_exiting_ = false;
  std::optional<int> final_code_;
};

}  // namespace taskwheel::node
