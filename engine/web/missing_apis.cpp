#include "engine/web/missing_apis.h"

#include <algorithm>

#include "engine/io/ascii.h"

namespace taskwheel::web {
namespace {

constexpr std::string_view kMissingApis =
#include "missing_apis.txt.inc"
    ;

std::vector<std::string> parse_missing_apis(Platform platform) {
  std::vector<std::string> names;
  bool applies = false;
  std::string_view holder;
  for (const std::string_view line : ascii::split(kMissingApis, "\n")) {
    if (line.starts_with('[')) applies = line != (platform == Platform::Node ? "[browser]" : "[node]");
    if (!applies || line.starts_with('[') || line.starts_with('#')) continue;
    for (const std::string_view word : ascii::split(line)) {
      if (word.ends_with(':')) {
        holder = word.substr(0, word.size() - 1);
      } else {
        names.push_back(std::string(holder).append(".").append(word));
      }
    }
  }
  return names;
}

}  // namespace

const std::vector<std::string>& list_missing_apis(Platform platform) {
  static const std::vector<std::string> kOfBrowsers = parse_missing_apis(Platform::Browser);
  static const std::vector<std::string> kOfNode = parse_missing_apis(Platform::Node);
  return platform == Platform::Node ? kOfNode : kOfBrowsers;
}

std::string unsupported_message(std::string_view feature) {
  return "taskwheel does not support " + std::string(feature) + '.';
}

std::string name_missing_api(Platform platform, const js::ExceptionDetails& details) {
  if (details.absent_names.empty()) return "";
  const auto missing = std::ranges::find_first_of(details.absent_names, list_missing_apis(platform));
  if (missing == details.absent_names.end()) return "";
  constexpr std::string_view kGlobal = "globalThis.";
  return unsupported_message(missing->starts_with(kGlobal) ? missing->substr(kGlobal.size()) : *missing);
}

}  // namespace taskwheel::web
