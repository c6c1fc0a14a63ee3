#include "engine/io/url.h"

#include "engine/io/ascii.h"
#include "engine/io/urls/parser.h"

namespace taskwheel::io {

std::optional<Url> Url::parse(std::string_view input, const Url* base) { return parse_url(input, base, "UTF-8"); }

std::string Url::href() const { return without_fragment() + (fragment ? '#' + *fragment : ""); }

// https://url.spec.whatwg.org/#concept-url-serializer
std::string Url::without_fragment() const {
  std::string text = scheme + ':';
  if (host) {
    const std::string credentials = username + (password.empty() ? "" : ':' + password);
    text += "//" + credentials + (credentials.empty() ? "" : "@") + host_and_port();
  } else if (path.starts_with("//")) {
    // Otherwise the start of the path would be read back as a host.
    text += "/.";
  }
  return text + path + (query ? '?' + *query : "");
}

std::string Url::host_and_port() const { return host.value_or("") + (port.empty() ? "" : ':' + port); }

// https://url.spec.whatwg.org/#concept-url-origin
std::string Url::origin() const {
  if (scheme == "blob") {
    const auto maker = parse(path);
    return maker && ascii::is_one_of(maker->scheme, {"http", "https"}) ? maker->origin() : "null";
  }
  return default_port(scheme).empty() ? "null" : scheme + "://" + host_and_port();
}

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
