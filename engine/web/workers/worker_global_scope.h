// https://html.spec.whatwg.org/multipage/workers.html#the-global-scope
#pragma once

#include "engine/web/global_scope.h"
#include "engine/web/messaging/message_port.h"

namespace taskwheel::web {

/// What a worker runs, as plain data for its thread.
struct WorkerScript {
  io::Url url;
  std::string text;
  std::string name;
  bool is_module = false;
};

class WorkerGlobalScope final : public GlobalScope {
 public:
  static const js::Interface kInterface;

  /// Makes the realm's global object a dedicated worker's, which talks to its parent through `port`.
  static WorkerGlobalScope& create(js::Realm& realm, Environment environment, WorkerScript script, PortEnd port);

  WorkerGlobalScope(Environment environment, WorkerScript script)
      : GlobalScope(std::move(environment)), script_(std::move(script)) {}

  /// Runs the script, then takes messages. If a module's imports do not load, calls `on_failure` and closes.
  void run(std::function<void()> on_failure);

  [[nodiscard]] io::Url base_url() const override { return script_.url; }
  void trace(js::Tracer& tracer) const override;

 private:
  static void define(js::InterfaceBuilder& global);

  [[nodiscard]] const std::string& name() const { return script_.name; }
  void post_message(const js::Value& message, const std::optional<TransferList>& transfer);
  void import_scripts(js::Arguments urls);
  void close();

  WorkerScript script_;
  js::Ref<MessagePort> port_;
};

}  // namespace taskwheel::web
