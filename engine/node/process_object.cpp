#include "engine/node/process_object.h"

#include <cmath>

#include "engine/js/bindings.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/lazy.h"
#include "engine/node/errors.h"
#include "engine/node/file_system.h"
#include "engine/node/modules/builtins.h"
#include "engine/node/process.h"
#include "engine/web/web_idl.h"

namespace taskwheel::node {
namespace {

void process_next_tick(js::Realm& realm, const js::Value& callback, js::Arguments arguments) {
  validate_callback(realm, callback);
  Process::of(realm).next_tick(callback, arguments);
}

js::Value get_exit_code(const js::Value& /*self*/, js::Realm& realm) {
  const std::optional<int>& code = Process::of(realm).exit_code;
  return code ? js::Value(*code) : js::Value();
}

void set_exit_code(const js::Value& /*self*/, js::Realm& realm, const js::Value& code) {
  if (code.is_nullish()) return Process::of(realm).exit_code.reset();
  const double number = code.is_number() || code.is_string() ? js::to_number(realm, code) : NAN;
  if (std::trunc(number) != number) throw_invalid_argument(realm, "code", "an integer", code);
  Process::of(realm).exit_code = js::to_int32(realm, number);
}

void process_exit(js::Realm& realm, const js::Value& code) {
  if (!code.is_undefined()) set_exit_code({}, realm, code);
  Process::of(realm).exit();
  // The loop has stopped, so whatever catches this can no longer be heard.
  js::throw_value(realm, {});
}

double process_uptime(js::Realm& realm) { return loop::to_milliseconds(realm.loop().clock().read()) / 1000; }

js::Value process_hrtime(js::Realm& realm, const js::Value& earlier) {
  constexpr std::int64_t kNanosecondsInSecond = 1'000'000'000;
  std::int64_t time = std::chrono::nanoseconds(realm.loop().clock().read()).count();
  if (!earlier.is_undefined()) {
    if (!js::is_array(realm, earlier)) throw_invalid_argument(realm, "time", "an instance of Array", earlier);
    const auto part = [&](int index) { return std::int64_t{js::to_int32(realm, js::get(realm, earlier, index))}; };
    time -= part(0) * kNanosecondsInSecond + part(1);
  }
  return js::make_array(realm, {time / kNanosecondsInSecond, time % kNanosecondsInSecond});
}

/// Deviation: a number, as there is no BigInt. Differences and Number(…) work as they would.
double process_hrtime_in_nanoseconds(js::Realm& realm) { return std::round(process_uptime(realm) * 1e9); }

void process_emit_warning(js::Realm& realm, const js::Value& warning, const js::Value& options) {
  if (warning.is_object()) return Process::of(realm).emit_warning(warning);
  if (!warning.is_string()) throw_invalid_argument(realm, "warning", "of type string or an Error", warning);
  const js::Value type = options.is_object() ? js::get(realm, options, "type") : options;
  Process::of(realm).emit_warning(type.is_string() ? js::to_string(realm, type) : "Warning",
                                  js::to_string(realm, warning));
}

template <web::LogLevel kStream>
bool stream_write(js::Realm& realm, const js::Value& chunk, js::Arguments rest) {
  if (!chunk.is_string() && !js::is_typed_array(chunk))
    throw_invalid_argument(realm, "chunk", "of type string or a Buffer", chunk);
  Process& process = Process::of(realm);
  const std::string text = chunk.is_string() ? js::to_string(realm, chunk) : web::BufferSource::from_js(realm, chunk);
  if (realm.loop().meter().charge_output(text.size())) process.write(kStream, text);
  const js::Value& callback = js::is_callable(rest[0]) ? rest[0] : rest[1];
  if (js::is_callable(callback)) process.next_tick(callback);
  return true;
}

template <web::LogLevel kStream>
js::Value make_stream(js::Realm& realm) {
  js::ObjectBuilder stream(realm, js::make_object(realm));
  return stream.function<&stream_write<kStream>>("write")
      .property("fd", kStream == web::LogLevel::Log ? 1 : 2)
      .object();
}

js::Value make_hrtime(js::Realm& realm) {
  js::ObjectBuilder hrtime(realm, js::make_function(realm, "hrtime", [](const js::Call& call) {
                             return process_hrtime(call.realm(), call[0]);
                           }));
  return hrtime.function<&process_hrtime_in_nanoseconds>("bigint").object();
}

/// Stands in for EventEmitter's prototype, so that only a script that listens pays for loading it.
js::Value make_emitter_stand_in(js::Realm& realm) {
  js::Value stand_in = js::make_object(realm);
  for (const char* name : {"addListener", "emit", "eventNames", "getMaxListeners", "listenerCount", "listeners", "off",
                           "on", "once", "prependListener", "prependOnceListener", "rawListeners", "removeAllListeners",
                           "removeListener", "setMaxListeners"}) {
    js::define_lazy_property(realm, stand_in, name, [name](js::Realm& owner) {
      return js::get(owner, js::get(owner, load_builtin(owner, "events"), "prototype"), name);
    });
  }
  return stand_in;
}

struct ProcessObject {
  explicit ProcessObject(js::Realm& realm) : object(js::make_object(realm, make_emitter_stand_in(realm))) {
    const Process& process = Process::of(realm);
    const std::string version = process.policy().version() == Version::Ten ? "10.0.0" : "26.0.0";
    const js::Value versions = js::make_object(realm);
    js::define_property(realm, versions, "node", js::make_string(realm, version));
    js::ObjectBuilder(realm, object, js::Interface::Style::WebIdl)
        .function<&process_next_tick>("nextTick", 0)
        .function<&process_exit>("exit", 0)
        .function<&process_emit_warning>("emitWarning", 0)
        .function<&process_uptime>("uptime")
        .function<&working_directory>("cwd")
        .attribute<&get_exit_code, &set_exit_code>("exitCode")
        .property("argv", js::to_js(realm, std::vector<std::string>{"node", process.main_path()}))
        .property("env", js::make_object(realm))
        .property("pid", 1)
        .property("platform", js::make_string(realm, "linux"))
        .property("version", js::make_string(realm, 'v' + version))
        .property("versions", versions)
        .property(js::symbols::kToStringTag, js::make_string(realm, "process"));
    js::define_lazy_property(realm, object, "hrtime", &make_hrtime, js::kPlain);
    js::define_lazy_property(realm, object, "stdout", &make_stream<web::LogLevel::Log>, js::kPlain);
    js::define_lazy_property(realm, object, "stderr", &make_stream<web::LogLevel::Error>, js::kPlain);
  }

  js::Value object;
};

}  // namespace

const js::Value& process_object(js::Realm& realm) { return realm.state<ProcessObject>().object; }

void make_process_an_emitter(js::Realm& realm, const js::Value& prototype) {
  js::set_prototype_slot(realm, Process::of(realm).emitter = process_object(realm), prototype);
}

}  // namespace taskwheel::node
