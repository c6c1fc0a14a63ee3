#include "engine/node/file_system.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/node/errors.h"
#include "engine/node/process.h"
#include "engine/web/web_idl.h"

namespace taskwheel::node {
namespace {

/// https://nodejs.org/api/errors.html#class-systemerror
[[noreturn]] void throw_system_error(js::Realm& realm, int number, const char* call, const std::string& path,
                                     std::string_view reason = "") {
  const char* code = strerrorname_np(number);
  const js::Value error =
      make_coded_error(realm, js::ErrorType::Error, code,
                       fmt::format("{}: {}, {} '{}'", code,
                                   reason.empty() ? ascii::lower(strerrordesc_np(number)) : reason, call, path));
  js::define_property(realm, error, "errno", -number);
  js::define_property(realm, error, "syscall", js::make_string(realm, call));
  js::define_property(realm, error, "path", js::make_string(realm, path));
  js::throw_value(realm, error);
}

/// Where `path` really leads.
std::string locate(js::Realm& realm, const std::string& path, const char* call) {
  if (path.empty()) throw_system_error(realm, ENOENT, call, path);
  const io::Site::Location location =
      Process::of(realm).environment().site.locate(std::filesystem::path(working_directory(realm)) / path);
  if (location.is_outside) throw_system_error(realm, EACCES, call, path, "it is outside the root (see --root)");
  if (location.error != 0) throw_system_error(realm, location.error, call, path);
  return location.path;
}

js::Value read_bytes(js::Realm& realm, const std::string& path) {
  return web::bytes_to_uint8_array(realm, read_file(realm, path));
}

js::Value stat_file(js::Realm& realm, const std::string& path, const std::string& call) {
  struct stat status {};
  if (stat(locate(realm, path, call.c_str()).c_str(), &status) != 0)
    throw_system_error(realm, errno, call.c_str(), path);
  js::Value fields = js::make_object(realm);
  js::define_property(realm, fields, "mode", status.st_mode);
  js::define_property(realm, fields, "size", status.st_size);
  js::define_property(realm, fields, "mtimeMs", status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1'000'000);
  return fields;
}

std::vector<std::string> list_directory(js::Realm& realm, const std::string& path) {
  std::error_code error;
  std::vector<std::string> names;
  for (std::filesystem::directory_iterator entry(locate(realm, path, "scandir"), error), end; !error && entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename());
  if (error) throw_system_error(realm, error.value(), "scandir", path);
  std::ranges::sort(names);
  return names;
}

std::string real_path(js::Realm& realm, const std::string& path) { return locate(realm, path, "realpath"); }

/// Each trip to Node's thread pool ends in a poll phase: usually the next one, but the threads promise nothing.
void after_trips(js::Realm& realm, int trips, const js::Value& callback) {
  realm.loop().queue_arrival(loop::TaskSource::FileReading, {}, [&realm, trips, callback] {
    if (trips > 1) return after_trips(realm, trips - 1, callback);
    Process::of(realm).run_callback([&] { js::call(realm, callback, {}); });
  });
}

}  // namespace

std::string working_directory(js::Realm& realm) {
  const Process& process = Process::of(realm);
  const io::Site::Location here = process.environment().site.locate(".");
  return here.path.empty() ? std::filesystem::path(process.main_path()).parent_path().native() : here.path;
}

std::string read_file(js::Realm& realm, const std::string& path) {
  const std::string real = locate(realm, path, "open");
  if (std::filesystem::is_directory(real)) throw_system_error(realm, EISDIR, "read", path);
  if (!std::filesystem::is_regular_file(real)) throw_system_error(realm, EACCES, "open", path, "it is not a file");
  std::string failure;
  try {
    return io::read_file(real);
  } catch (const std::runtime_error& error) {
    failure = error.what();
  }
  throw_system_error(realm, EACCES, "open", path, failure);
}

void define_file_bindings(js::ObjectBuilder& binding) {
  binding.function<&read_bytes>("readFile")
      .function<&stat_file>("stat")
      .function<&list_directory>("readDirectory")
      .function<&real_path>("realPath")
      .function<&after_trips>("afterTrips");
}

}  // namespace taskwheel::node
