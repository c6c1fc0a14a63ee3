#include "engine/io/url_parts.h"

#include "engine/io/urls/parser.h"
#include "engine/js/text.h"

namespace taskwheel::io {
namespace {

std::string marked(char mark, const std::optional<std::string>& text) {
  return text && !text->empty() ? mark + *text : "";
}

std::string_view unmarked(char mark, std::string_view text) { return text.substr(text.starts_with(mark) ? 1 : 0); }

}  // namespace

std::string url_part(const Url& url, std::string_view part) {
  if (part == "origin") return url.origin();
  if (part == "protocol") return url.scheme + ':';
  if (part == "username") return url.username;
  if (part == "password") return url.password;
  if (part == "host") return url.host_and_port();
  if (part == "hostname") return url.host.value_or("");
  if (part == "port") return url.port;
  if (part == "pathname") return url.path;
  if (part == "search") return marked('?', url.query);
  return part == "hash" ? marked('#', url.fragment) : url.href();
}

Url with_url_part(const Url& url, std::string_view part, std::string_view value) {
  Url edited = url;
  const auto parse = [&](std::string_view input, StateOverride state) { parse_url_part(input, edited, state); };
  if (part == "protocol") parse(std::string(value) + ':', StateOverride::Scheme);
  if (part == "search") edited.query.reset();
  if (part == "search" && !value.empty()) parse(unmarked('?', value), StateOverride::Query);
  if (part == "hash") edited.fragment.reset();
  if (part == "hash" && !value.empty()) parse(unmarked('#', value), StateOverride::Fragment);

  if (has_opaque_path(url)) return edited;
  if (part == "host") parse(value, StateOverride::Host);
  if (part == "hostname") parse(value, StateOverride::Hostname);
  if (part == "pathname") parse(value, StateOverride::Path);

  if (url.host.value_or("").empty() || url.scheme == "file") return edited;
  if (part == "username") edited.username = percent_encode(js::to_well_formed(value), kUserInfoSet);
  if (part == "password") edited.password = percent_encode(js::to_well_formed(value), kUserInfoSet);
  if (part == "port" && value.empty()) edited.port.clear();
  if (part == "port") parse(value, StateOverride::Port);
  return edited;
}

}  // namespace taskwheel::io
