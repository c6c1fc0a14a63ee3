#include "engine/web/console.h"

#include "engine/js/bindings.h"
#include "engine/js/text.h"

namespace taskwheel::web {
namespace {

struct ConsoleState {
  Printer printer;
};

template <LogLevel kLevel>
void print_values(js::Realm& realm, js::Arguments values) {
  std::string message;
  for (const js::Value& value : values) message += (&value == values.begin() ? "" : " ") + js::to_string(realm, value);
  realm.state<ConsoleState>().printer(kLevel, js::to_well_formed(message));
}

}  // namespace

void install_console(js::Realm& realm, Printer printer) {
  realm.state<ConsoleState>().printer = std::move(printer);
  js::ObjectBuilder console(realm, js::make_object(realm), js::Interface::Style::WebIdl);
  console.function<&print_values<LogLevel::Log>>("log")
      .function<&print_values<LogLevel::Warning>>("warn")
      .function<&print_values<LogLevel::Error>>("error");
  js::define_property(realm, realm.global(), "console", console.object(), js::kHidden);
}

}  // namespace taskwheel::web
