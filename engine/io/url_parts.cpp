#include "engine/io/url_parts.h"

namespace taskwheel::io {
namespace {

std::string marked(char mark, const std::optional<std::string>& text) {
  return text && !text->empty() ? mark + *text : "";
}

std::optional<std::string> unmarked(char mark, std::string_view text, std::string_view reserved) {
  return text.empty() ? std::nullopt : std::optional(percent_encode(text.substr(text.starts_with(mark)), reserved));
}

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
  constexpr std::string_view kUserInfoSet = " \"#<>?^`{}/:;=@[\\]|";
  Url edited = url;
  if (part == "search") edited.query = unmarked('?', value, "#");
  if (part == "hash") edited.fragment = unmarked('#', value, "");
  if (url.host) {
    const std::string_view authority = value.substr(0, value.find_first_of("/\\?#"));
    if (part == "protocol") edited.scheme = value.substr(0, value.find(':'));
    if (part == "username") edited.username = percent_encode(value, kUserInfoSet);
    if (part == "password") edited.password = percent_encode(value, kUserInfoSet);
    if (part == "port") edited.port = value.substr(0, value.find_first_not_of("0123456789"));
    if (part == "pathname") edited.path = (value.starts_with('/') ? "" : "/") + percent_encode(value, "?#");
    const bool has_port = authority.find(':') != std::string_view::npos && !authority.ends_with(']');
    if (!authority.empty() && (part == "host" || (part == "hostname" && !has_port))) edited.host = authority;
    if (part == "host" && has_port) edited.port.clear();
  }
  // Parsing the result checks it and gives it its usual form.
  return Url::parse(edited.href()).value_or(url);
}

}  // namespace taskwheel::io
