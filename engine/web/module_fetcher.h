#pragma once

#include "engine/io/message.h"
#include "engine/js/language/modules.h"

namespace taskwheel::web {

/// https://html.spec.whatwg.org/multipage/webappapis.html#resolving-a-url-like-module-specifier
std::optional<io::Url> parse_url_like(std::string_view specifier, const io::Url& base);
[[noreturn]] void throw_unresolved_specifier(js::Realm& realm, std::string_view specifier);

/// Lets a global's scripts import modules by its fetches. By itself it has no import map, as in a worker.
class ModuleFetcher : public js::ModuleHost {
 public:
  explicit ModuleFetcher(js::Realm& realm) : realm_(realm) {}

  std::string resolve(std::string_view specifier, const std::string& base_url) override;
  void fetch(const std::string& url, js::ModuleType type, std::function<void(std::optional<js::Source>)> done) override;

 protected:
  js::Realm& realm_;

 private:
  std::optional<js::Source> source_of(const std::string& url, js::ModuleType wanted, const io::Response& response);
};

}  // namespace taskwheel::web
