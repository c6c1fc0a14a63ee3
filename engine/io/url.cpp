// Boost.URL reads RFC 3986, which is stricter than browsers are. It checks the authority
// here; the rest of a URL may hold anything, and only needs encoding.
#include "engine/io/url.h"

#include <boost/url/authority_view.hpp>
#include <charconv>

#include "engine/io/ascii.h"

namespace taskwheel::io {
namespace {

constexpr std::string_view kFragmentSet = " \"<>`";
constexpr std::string_view kQuerySet = " \"#<>'";
constexpr std::string_view kPathSet = " \"#<>?^`{}";

std::string_view default_port(std::string_view scheme) {
  return scheme == "http" || scheme == "ws"     ? "80"
         : scheme == "https" || scheme == "wss" ? "443"
         : scheme == "ftp"                      ? "21"
                                                : "";
}

bool is_special(std::string_view scheme) { return !default_port(scheme).empty() || scheme == "file"; }

/// Removes `delimiter` and what follows it from `text`, and gives the latter.
std::optional<std::string> take_suffix(std::string& text, char delimiter, std::string_view reserved) {
  const std::size_t at = text.find(delimiter);
  if (at == std::string::npos) return std::nullopt;
  std::string suffix = percent_encode(std::string_view(text).substr(at + 1), reserved);
  text.resize(at);
  return suffix;
}

std::optional<std::string> take_scheme(std::string& text) {
  std::size_t end = 0;
  while (end < text.size() &&
         (ascii::is_alpha(text[end]) ||
          (end > 0 && (ascii::is_digit(text[end]) || text[end] == '+' || text[end] == '-' || text[end] == '.')))) {
    ++end;
  }
  if (end == 0 || text[end] != ':') return std::nullopt;
  std::string scheme = ascii::lower(text.substr(0, end));
  text.erase(0, end + 1);
  return scheme;
}

bool parse_authority(std::string_view text, Url& url) {
  const std::string encoded = percent_encode(text, "");
  const auto authority = boost::urls::parse_authority(encoded);
  if (!authority) return false;
  url.username = authority->encoded_user();
  url.password = authority->encoded_password();
  url.host = is_special(url.scheme) ? ascii::lower(authority->encoded_host()) : std::string(authority->encoded_host());
  // Boost's own port_number() wraps a number that is too large.
  const std::string_view digits = authority->port();
  std::uint16_t port = 0;
  if (!digits.empty() && std::from_chars(digits.begin(), digits.end(), port).ec != std::errc()) return false;
  url.port = digits.empty() ? "" : std::to_string(port);
  if (url.port == default_port(url.scheme)) url.port.clear();
  return !url.host->empty() || default_port(url.scheme).empty();
}

/// `path` starts with a slash. No number of ".." leads above it.
std::string remove_dot_segments(std::string_view path) {
  std::string result;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/', 1));
    path.remove_prefix(segment.size());
    const std::string name = percent_decode(segment.substr(1));
    if (name == ".." && !result.empty()) result.resize(result.rfind('/'));
    result += name != "." && name != ".." ? segment : path.empty() ? "/" : "";
  }
  return result;
}

bool has_opaque_path(const Url& url) { return !url.host && !url.path.starts_with('/'); }

}  // namespace

std::optional<Url> Url::parse(std::string_view input, const Url* base) {
  while (!input.empty() && static_cast<unsigned char>(input.front()) <= ' ') input.remove_prefix(1);
  while (!input.empty() && static_cast<unsigned char>(input.back()) <= ' ') input.remove_suffix(1);
  std::string rest(input);
  std::erase_if(rest, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  auto fragment = take_suffix(rest, '#', kFragmentSet);
  auto query = take_suffix(rest, '?', kQuerySet);
  const auto scheme = take_scheme(rest);

  const bool is_relative = base && (!scheme || (scheme == base->scheme && is_special(*scheme)));
  if (!scheme && (!base || (has_opaque_path(*base) && (!rest.empty() || query || !fragment)))) return std::nullopt;
  Url url = is_relative ? *base : Url{.scheme = *scheme, .path = ""};
  url.fragment = std::move(fragment);
  if (query || !rest.empty()) url.query = std::move(query);

  const bool needs_host = !default_port(url.scheme).empty();
  if (is_special(url.scheme)) std::replace(rest.begin(), rest.end(), '\\', '/');
  if (rest.starts_with("//") || (needs_host && !is_relative)) {
    rest.erase(0, needs_host ? rest.find_first_not_of('/') : 2);
    const std::string authority = rest.substr(0, rest.find('/'));
    if (!parse_authority(authority, url)) return std::nullopt;
    rest.erase(0, authority.size());
    url.path = is_special(url.scheme) ? "/" : "";
  } else if (!rest.empty() && !rest.starts_with('/')) {
    if (!is_relative) {
      url.path = percent_encode(rest, "");
      return url;
    }
    rest.insert(0, url.path.substr(0, url.path.rfind('/')) + '/');
  }
  if (!rest.empty()) url.path = remove_dot_segments(percent_encode(rest, kPathSet));
  return url;
}

std::string Url::href() const { return without_fragment() + (fragment ? '#' + *fragment : ""); }

std::string Url::without_fragment() const {
  std::string credentials = username + (password.empty() ? "" : ':' + password);
  if (!credentials.empty()) credentials += '@';
  return scheme + ':' + (host ? "//" + credentials + host_and_port() : "") + path + (query ? '?' + *query : "");
}

std::string Url::host_and_port() const { return host.value_or("") + (port.empty() ? "" : ':' + port); }

std::string Url::origin() const { return default_port(scheme).empty() ? "null" : scheme + "://" + host_and_port(); }

std::string percent_encode(std::string_view text, std::string_view reserved) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte < 0x7F && reserved.find(c) == std::string_view::npos) {
      encoded += c;
    } else {
      encoded += {'%', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]};
    }
  }
  return encoded;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%' && at + 2 < text.size() && ascii::hex_value(text[at + 1]) >= 0 &&
        ascii::hex_value(text[at + 2]) >= 0) {
      decoded += static_cast<char>(ascii::hex_value(text[at + 1]) * 16 + ascii::hex_value(text[at + 2]));
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

}  // namespace taskwheel::io
