#include "engine/node/runtime.h"

#include "engine/js/bindings.h"
#include "engine/js/inspect.h"
#include "engine/js/language/error_positions.h"
#include "engine/js/lazy.h"
#include "engine/node/message_port.h"
#include "engine/node/modules/builtins.h"
#include "engine/node/modules/commonjs.h"
#include "engine/node/modules/es_modules.h"
#include "engine/node/process.h"
#include "engine/node/process_object.h"
#include "engine/node/timers.h"
#include "engine/web/web_idl.h"

namespace taskwheel::node {
namespace {

loop::EventLoop::Options with_node_policy(loop::EventLoop::Options options, Version version, NodePolicy*& policy) {
  auto owned = std::make_unique<NodePolicy>(version);
  policy = owned.get();
  options.policy = std::move(owned);
  return options;
}

void define_globals(js::Realm& realm, Version version) {
  js::ObjectBuilder global(realm, realm.global(), js::Interface::Style::WebIdl);
  define_timers(global);
  web::define_common_globals(global);
  web::expose_all(realm, {&kMessageChannel, &kMessagePort});
  global.property("global", realm.global());
  js::define_lazy_property(realm, realm.global(), "process", &process_object);
  js::define_lazy_property(realm, realm.global(), "Buffer",
                           [](js::Realm& owner) { return js::get(owner, load_builtin(owner, "buffer"), "Buffer"); });
  web::install_console(
      realm,
      [&realm](web::LogLevel level, std::string_view message) {
        Process::of(realm).write(level, std::string(message) + '\n');
      },
      version == Version::Ten ? web::ConsoleStyle::Node10 : web::ConsoleStyle::Node);
}

}  // namespace

Runtime::Runtime(Options options)
    : loop_(with_node_policy(std::move(options.loop), options.version, policy_)), realm_(loop_, options.seed) {
  realm_.set_host(
      *realm_.attach<Process>(realm_.global(), std::move(options.environment), *policy_, std::move(options.main_path)));
  realm_.state<js::AwaitRules>().is_as_in_node_10 = options.version == Version::Ten;
  realm_.state<js::StackRules>().takes_message_when_read = options.version != Version::Ten;
  realm_.state<js::InspectRules>().asks_objects = true;
  define_globals(realm_, options.version);
  install_module_host(realm_);
}

void Runtime::load(std::string bytes) {
  loop_.queue_task(loop::TaskSource::MainScript, [this, bytes = std::move(bytes)] {
    Process& process = Process::of(realm_);
    process.run_callback([&] {
      const ModuleFile file(realm_, process.main_path(), bytes);
      file.format == ModuleFile::Format::EsModule ? run_main_module(realm_, file) : run_main_script(realm_, file);
    });
  });
}

int Runtime::finish() {
  Process& process = Process::of(realm_);
  process.flush();
  return process.exit_status();
}

}  // namespace taskwheel::node
