#include "cli/host_hints.h"

#include <fmt/core.h>

#include "engine/io/ascii.h"
#include "engine/node/modules/builtins.h"
#include "engine/web/missing_apis.h"

namespace taskwheel::cli {
namespace {

/// The part of `text` between these two, if it has both.
std::string_view text_between(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  return text.find(after) == std::string_view::npos ? std::string_view() : text.substr(0, text.find(after));
}

bool is_global_of_node(std::string_view name) {
  return ascii::is_one_of(name, {"Buffer", "__dirname", "__filename", "clearImmediate", "exports", "global", "module",
                                 "process", "require", "setImmediate"});
}

bool is_global_of_browsers(std::string_view name) {
  return ascii::is_one_of(
      name, {"IntersectionObserver", "MutationObserver", "ResizeObserver", "Worker", "XMLHttpRequest",
             "addEventListener", "alert", "document", "history", "localStorage", "location", "postMessage",
             "requestAnimationFrame", "requestIdleCallback", "scheduler", "self", "window"});
}

/// If the program was written for another host, a sentence that says so.
std::string host_hint(Host host, std::string_view error_message) {
  std::string_view name = text_between(error_message, "ReferenceError: ", " is not defined");
  if (host != Host::Browser)
    return is_global_of_browsers(name) ? fmt::format("{} belongs to browsers: pass --host browser", name) : "";
  if (!is_global_of_node(name)) {
    name = text_between(error_message, "module specifier \"", "\"");
    if (!name.starts_with("node:") && !node::is_builtin(name)) return "";
  }
  return fmt::format("{} belongs to Node: pass --host node", name);
}

}  // namespace

std::string hint_for(Host host, const js::ExceptionDetails& error) {
  if (const std::string hint = host_hint(host, error.message); !hint.empty()) return "hint: " + hint;
  return web::name_missing_api(host == Host::Browser ? web::Platform::Browser : web::Platform::Node, error);
}

}  // namespace taskwheel::cli
