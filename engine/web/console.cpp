// Where the standard leaves the form of a message open, it is Node's.
#include "engine/web/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/js/bindings.h"
#include "engine/js/builtins/builtins.h"
#include "engine/js/errors.h"
#include "engine/js/inspect.h"
#include "engine/js/inspect_layout.h"
#include "engine/js/language/script.h"
#include "engine/js/lazy.h"
#include "engine/js/text.h"
#include "engine/loop/event_loop.h"
#include "engine/web/console_table.h"

namespace taskwheel::web {
namespace {

struct ConsoleState {
  Printer printer;
  ConsoleStyle style = ConsoleStyle::Browser;
  std::size_t group_indentation = 0;
  std::map<std::string, int> counts;
  std::map<std::string, loop::Time> timers;
};

void print_message(js::Realm& realm, LogLevel level, const std::string& message) {
  const auto& console = realm.state<ConsoleState>();
  const std::size_t indentation = console.group_indentation;
  if (!realm.loop().meter().charge_output(indentation + message.size())) return;
  console.printer(level, js::to_well_formed(indentation == 0 ? message
                                                             : std::string(indentation, ' ') +
                                                                   js::indent_following_lines(message, indentation)));
}

std::string plain_text(js::Realm& realm, const js::Value& value) {
  return value.is_string() ? js::to_string(realm, value) : js::inspect(realm, value);
}

/// For `%s`: an object with a `toString` of the script's own is shown by that.
std::string specified_string(js::Realm& realm, const js::Value& value) {
  if (!value.is_object()) return plain_text(realm, value);
  const bool converts = js::is_callable(value) || js::is_script_function(js::get(realm, value, "toString"));
  return converts ? js::to_string(realm, value) : js::inspect(realm, value, {.depth = 0});
}

/// Nothing if `letter` is not a specifier.
std::optional<std::string> apply_specifier(js::Realm& realm, char letter, const js::Value& value) {
  const auto number = [&](double (*convert)(js::Realm&, const js::Value&)) {
    return value.is_symbol() ? "NaN" : js::inspect(realm, convert(realm, value));
  };
  const bool is_node = realm.state<ConsoleState>().style != ConsoleStyle::Browser;
  switch (letter) {
    case 's': return specified_string(realm, value);
    case 'd': return number(is_node ? &js::to_number : &js::parse_int);
    case 'j':
      if (!is_node) return std::nullopt;
      return js::to_string(realm, js::invoke(realm, js::get(realm, realm.global(), "JSON"), "stringify", {value}));
    case 'i': return number(&js::parse_int);
    case 'f': return number(&js::parse_float);
    case 'o': return js::inspect(realm, value, {.depth = 4});
    case 'O': return js::inspect(realm, value);
    case 'c': return "";
    default: return std::nullopt;
  }
}

template <LogLevel kLevel>
void console_print(js::Realm& realm, js::Arguments values) {
  print_message(realm, kLevel, format_message(realm, values));
}

std::string with_heading(js::Realm& realm, const std::string& heading, js::Arguments values) {
  return values.size() == 0 ? heading : heading + ": " + format_message(realm, values);
}

void console_assert(js::Realm& realm, bool condition, js::Arguments values) {
  if (!condition) print_message(realm, LogLevel::Error, with_heading(realm, "Assertion failed", values));
}

void console_trace(js::Realm& realm, js::Arguments values) {
  const std::string frames = js::describe_exception(realm, js::make_error(realm, js::ErrorType::Error, "")).frames;
  print_message(realm, LogLevel::Error, with_heading(realm, "Trace", values) + (frames.empty() ? "" : "\n") + frames);
}

void console_dir(js::Realm& realm, const js::Value& value, const js::Value& options) {
  js::InspectOptions chosen;
  const js::Value depth = options.is_object() ? js::get(realm, options, "depth") : js::Value();
  if (depth.is_null()) chosen.depth = js::InspectOptions::kUnlimited;
  if (depth.is_number() && depth.as_number() >= 0) {
    chosen.depth = static_cast<int>(std::min<double>(depth.as_number(), js::InspectOptions::kUnlimited));
  }
  print_message(realm, LogLevel::Log, js::inspect(realm, value, chosen));
}

void console_table(js::Realm& realm, const js::Value& data, const js::Value& columns) {
  print_message(realm, LogLevel::Log, data.is_object() ? format_table(realm, data, columns) : plain_text(realm, data));
}

void console_group(js::Realm& realm, js::Arguments values) {
  if (values.size() > 0) console_print<LogLevel::Log>(realm, values);
  realm.state<ConsoleState>().group_indentation += 2;
}

void console_group_end(js::Realm& realm) {
  std::size_t& indentation = realm.state<ConsoleState>().group_indentation;
  if (indentation > 0) indentation -= 2;
}

/// What is already printed stays, as on any console that is not a terminal.
void console_clear(js::Realm& realm) { realm.state<ConsoleState>().group_indentation = 0; }

struct Label : std::string {
  static Label from_js(js::Realm& realm, const js::Value& value) {
    return {value.is_undefined() ? "default" : js::to_string(realm, value)};
  }
};

void console_count(js::Realm& realm, const Label& label) {
  print_message(realm, LogLevel::Log, label + ": " + std::to_string(++realm.state<ConsoleState>().counts[label]));
}

void console_count_reset(js::Realm& realm, const Label& label) {
  if (realm.state<ConsoleState>().counts.erase(label) == 0) {
    print_message(realm, LogLevel::Warning, "Count for '" + label + "' does not exist");
  }
}

void console_time(js::Realm& realm, const Label& label) {
  if (!realm.state<ConsoleState>().timers.emplace(label, realm.loop().clock().read()).second) {
    print_message(realm, LogLevel::Warning, "Timer '" + label + "' already exists");
  }
}

void console_time_log(js::Realm& realm, const Label& label, js::Arguments values) {
  const auto& timers = realm.state<ConsoleState>().timers;
  const auto timer = timers.find(label);
  if (timer == timers.end()) return print_message(realm, LogLevel::Warning, "Timer '" + label + "' does not exist");
  std::string message =
      label + fmt::format(": {:.3f}ms", loop::to_milliseconds(realm.loop().clock().read() - timer->second));
  for (const js::Value& value : values) message += ' ' + plain_text(realm, value);
  print_message(realm, LogLevel::Log, message);
}

void console_time_end(js::Realm& realm, const Label& label) {
  console_time_log(realm, label, {});
  realm.state<ConsoleState>().timers.erase(label);
}

js::Value make_console(js::Realm& realm) {
  js::ObjectBuilder console(realm, js::make_object(realm, js::make_object(realm)), js::Interface::Style::WebIdl);
  for (const char* name : {"log", "info", "debug", "dirxml"}) console.function<&console_print<LogLevel::Log>>(name);
  console.function<&console_print<LogLevel::Warning>>("warn")
      .function<&console_print<LogLevel::Error>>("error")
      .function<&console_assert>("assert", 0)
      .function<&console_clear>("clear")
      .function<&console_count>("count", 0)
      .function<&console_count_reset>("countReset", 0)
      .function<&console_dir>("dir", 0)
      .function<&console_group>("group")
      .function<&console_group>("groupCollapsed")
      .function<&console_group_end>("groupEnd")
      .function<&console_table>("table", 0)
      .function<&console_time>("time", 0)
      .function<&console_time_end>("timeEnd", 0)
      .function<&console_time_log>("timeLog", 0)
      .function<&console_trace>("trace");
  js::define_property(realm, console.object(), js::symbols::kToStringTag, js::make_string(realm, "console"),
                      js::kConfigurable);
  return console.object();
}

}  // namespace

std::string format_message(js::Realm& realm, js::Arguments values) {
  if (values.size() == 0) return "";
  std::string message = plain_text(realm, values[0]);
  std::size_t used = 1;
  if (values[0].is_string() && values.size() > 1) {
    for (std::size_t at = 0; (at = message.find('%', at)) < message.size() - 1 && !message.empty();) {
      std::optional<std::string> text;
      if (message[at + 1] == '%') {
        text = "%";
      } else if (used < values.size() && (text = apply_specifier(realm, message[at + 1], values[used]))) {
        ++used;
      }
      if (text) message.replace(at, 2, *text);
      at += text ? text->size() : 1;
    }
  }
  const bool quotes = !values[0].is_string() && realm.state<ConsoleState>().style == ConsoleStyle::Node10;
  for (const js::Value& value : values.from(used))
    message += ' ' + (quotes ? js::inspect(realm, value) : plain_text(realm, value));
  return message;
}

void install_console(js::Realm& realm, Printer printer, ConsoleStyle style) {
  realm.state<ConsoleState>().style = style;
  realm.state<ConsoleState>().printer = std::move(printer);
  js::define_lazy_property(realm, realm.global(), "console", &make_console);
}

}  // namespace taskwheel::web
