// Each of the standard's states is a function here, which takes all that the state would read and calls the next.
// The first "?" and "#" end every state before them, so the query and the fragment are cut off at the start.
#include "engine/io/urls/parser.h"

#include <algorithm>
#include <utility>

#include "engine/io/ascii.h"
#include "engine/io/encodings/encoder.h"
#include "engine/io/number_text.h"
#include "engine/io/urls/host.h"
#include "engine/js/text.h"

namespace taskwheel::io {
namespace {

constexpr std::string_view kFragmentSet = " \"<>`";
constexpr std::string_view kQuerySet = " \"#<>";
constexpr std::string_view kSpecialQuerySet = " \"#<>'";
constexpr std::string_view kPathSet = " \"#<>?^`{}";

/// Drops tabs and line breaks, which a URL ignores, and replaces lone surrogates.
std::string clean_input(std::string_view input) {
  std::string text = js::to_well_formed(input);
  std::erase_if(text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  return text;
}

/// Removes `delimiter` and what follows it from `text`, and gives the latter.
std::optional<std::string_view> take_suffix(std::string_view& text, char delimiter) {
  const std::size_t at = text.find(delimiter);
  if (at == std::string_view::npos) return std::nullopt;
  return std::exchange(text, text.substr(0, at)).substr(at + 1);
}

bool is_drive_letter(std::string_view text) {
  return text.size() == 2 && ascii::is_alpha(text[0]) && (text[1] == ':' || text[1] == '|');
}

bool starts_with_drive_letter(std::string_view text) {
  return is_drive_letter(text.substr(0, text.find_first_of("/\\")));
}

/// The "/C:" that a file URL's path starts with, or an empty text.
std::string_view drive_of(std::string_view path) {
  const std::string_view first = path.substr(0, std::min(path.substr(0, 4).find('/', 1), std::size_t{4}));
  return first.ends_with(':') && is_drive_letter(first.substr(1)) ? first : "";
}

/// 1 for "." and 2 for "..", however they are escaped, and 0 for any other segment.
int count_dots(std::string_view segment) {
  if (segment.size() > std::string_view("%2e%2e").size()) return 0;
  const std::string name = percent_decode(segment);
  return name == "." ? 1 : name == ".." ? 2 : 0;
}

// https://url.spec.whatwg.org/#string-percent-encode-after-encoding
std::string encode_query(std::string_view query, const Url& url, std::string_view encoding) {
  if (!is_special(url)) return percent_encode(query, kQuerySet);
  const bool is_web_socket = url.scheme == "ws" || url.scheme == "wss";
  const auto as_character_reference = [](char32_t code) { return "%26%23" + std::to_string(code) + "%3B"; };
  return percent_encode(encode(query, is_web_socket ? "UTF-8" : encoding, as_character_reference), kSpecialQuerySet);
}

/// Reads a text into a URL. The functions that give a bool give false for a text that is not valid.
class UrlParser {
 public:
  UrlParser(std::string_view input, Url& url) : rest_(input), url_(url) {}

  bool parse(const Url* base, std::string_view encoding) {
    const auto fragment = take_suffix(rest_, '#');
    const auto query = take_suffix(rest_, '?');
    if (auto scheme = take_scheme()) {
      url_.scheme = std::move(*scheme);
      if (!parse_after_scheme(base && base->scheme == url_.scheme ? base : nullptr)) return false;
    } else {
      if (!base || (has_opaque_path(*base) && (!rest_.empty() || query || !fragment))) return false;
      url_.scheme = base->scheme;
      if (!(is_file() ? parse_file(base) : parse_relative(*base))) return false;
    }
    if (query) url_.query = encode_query(*query, url_, encoding);
    if (fragment) url_.fragment = percent_encode(*fragment, kFragmentSet);
    return true;
  }

  void override_scheme() {
    const auto scheme = take_scheme();
    if (!scheme || is_special(Url{.scheme = *scheme}) != is_special(url_)) return;
    if ((*scheme == "file" && has_credentials_or_port()) || (is_file() && url_.host == "")) return;
    url_.scheme = *scheme;
    if (url_.port == default_port(url_.scheme)) url_.port.clear();
  }

  void override_host(bool may_have_port) {
    rest_ = rest_.substr(0, rest_.find_first_of("?#"));
    std::string_view host = take_segment();
    if (is_file()) {
      set_file_host(host);
      return;
    }
    const auto port = take_port(host);
    if (port ? host.empty() || !may_have_port : host.empty() && has_credentials_or_port()) return;
    if (set_host(host) && port) UrlParser(*port, url_).override_port();
  }

  void override_port() {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    if (!digits.empty()) set_port(digits);
  }

  void override_path() {
    url_.path.clear();
    parse_path_start();
  }

 private:
  [[nodiscard]] bool is_file() const { return url_.scheme == "file"; }
  [[nodiscard]] bool has_credentials_or_port() const {
    return !url_.username.empty() || !url_.password.empty() || !url_.port.empty();
  }
  [[nodiscard]] std::string_view slashes() const { return is_special(url_) ? "/\\" : "/"; }

  bool take_slash() {
    const bool is_there = !rest_.empty() && slashes().find(rest_.front()) != std::string_view::npos;
    rest_.remove_prefix(is_there ? 1 : 0);
    return is_there;
  }

  /// Takes all before the next slash.
  std::string_view take_segment() {
    const std::string_view segment = rest_.substr(0, rest_.find_first_of(slashes()));
    rest_.remove_prefix(segment.size());
    return segment;
  }

  std::optional<std::string> take_scheme() {
    const auto is_in_scheme = [](char c) {
      return ascii::is_alpha(c) || ascii::is_digit(c) || c == '+' || c == '-' || c == '.';
    };
    const std::string_view scheme(rest_.begin(), std::ranges::find_if_not(rest_, is_in_scheme));
    if (!rest_.substr(scheme.size()).starts_with(':') || !ascii::is_alpha(rest_.front())) return std::nullopt;
    rest_.remove_prefix(scheme.size() + 1);
    return ascii::lower(scheme);
  }

  /// Cuts `host` at its first colon outside brackets, and gives what follows that.
  static std::optional<std::string_view> take_port(std::string_view& host) {
    bool is_in_brackets = false;
    for (std::size_t at = 0; at < host.size(); ++at) {
      if (host[at] == ':' && !is_in_brackets) return std::exchange(host, host.substr(0, at)).substr(at + 1);
      if (host[at] == '[' || host[at] == ']') is_in_brackets = host[at] == '[';
    }
    return std::nullopt;
  }

  /// `base` is null unless it has the same scheme.
  bool parse_after_scheme(const Url* base) {
    if (is_file()) return parse_file(base);
    if (is_special(url_)) return base ? parse_relative(*base) : parse_authority();
    if (!take_slash()) {
      parse_opaque_path();
    } else if (take_slash()) {
      return parse_authority();
    } else {
      parse_path();
    }
    return true;
  }

  bool parse_relative(const Url& base) {
    const bool is_from_root = take_slash();
    if (is_from_root && take_slash()) return parse_authority();
    url_.username = base.username;
    url_.password = base.password;
    url_.host = base.host;
    url_.port = base.port;
    if (is_from_root) {
      parse_path();
    } else {
      parse_path_relative_to(base);
    }
    return true;
  }

  bool parse_authority() {
    while (is_special(url_) && take_slash()) continue;
    std::string_view host = take_segment();
    const std::size_t at_sign = host.rfind('@');
    if (at_sign != std::string_view::npos) {
      std::string_view username = host.substr(0, at_sign);
      url_.password = percent_encode(take_suffix(username, ':').value_or(""), kUserInfoSet);
      url_.username = percent_encode(username, kUserInfoSet);
      host.remove_prefix(at_sign + 1);
    }
    const auto port = take_port(host);
    if (host.empty() && (port || at_sign != std::string_view::npos)) return false;
    if (!set_host(host) || (port && !port->empty() && !set_port(*port))) return false;
    parse_path_start();
    return true;
  }

  bool set_host(std::string_view text) {
    auto host = is_special(url_) ? parse_host(text) : parse_opaque_host(text);
    if (!host) return false;
    url_.host = std::move(host);
    return true;
  }

  bool set_port(std::string_view digits) {
    const auto port = parse_exactly<std::uint16_t>(digits);
    if (!port) return false;
    url_.port = std::to_string(*port);
    if (url_.port == default_port(url_.scheme)) url_.port.clear();
    return true;
  }

  /// `base` is a file URL, or null.
  bool parse_file(const Url* base) {
    url_.host = "";
    const bool is_from_root = take_slash();
    if (is_from_root && take_slash()) return parse_file_host();
    if (base) url_.host = base->host;
    const bool builds_on_base = base && !starts_with_drive_letter(rest_);
    if (builds_on_base && !is_from_root) {
      parse_path_relative_to(*base);
    } else {
      if (builds_on_base) url_.path = drive_of(base->path);
      parse_path();
    }
    return true;
  }

  bool parse_file_host() {
    if (!starts_with_drive_letter(rest_) && !set_file_host(take_segment())) return false;
    parse_path_start();
    return true;
  }

  bool set_file_host(std::string_view text) {
    if (!text.empty() && !set_host(text)) return false;
    if (text.empty() || url_.host == "localhost") url_.host = "";
    return true;
  }

  void parse_path_start() {
    if (rest_.empty() && url_.host && !is_special(url_)) return;
    take_slash();
    parse_path();
  }

  void parse_path_relative_to(const Url& base) {
    url_.path = base.path;
    if (rest_.empty()) {
      url_.query = base.query;
      return;
    }
    shorten_path();
    parse_path();
  }

  void parse_path() {
    for (bool is_last = false; !is_last;) {
      const std::string_view segment = take_segment();
      is_last = !take_slash();
      const int dots = count_dots(segment);
      if (dots == 2) shorten_path();
      if (dots > 0) {
        if (is_last) url_.path += '/';
      } else if (is_file() && url_.path.empty() && is_drive_letter(segment)) {
        url_.path = {'/', segment[0], ':'};
      } else {
        url_.path.append("/").append(percent_encode(segment, kPathSet));
      }
    }
  }

  void shorten_path() {
    if (url_.path.empty() || (is_file() && url_.path == drive_of(url_.path))) return;
    url_.path.resize(url_.path.rfind('/'));
  }

  void parse_opaque_path() {
    url_.path = percent_encode(rest_, "");
    // A final space would be lost if the query or the fragment after it were removed.
    if (url_.path.ends_with(' ')) url_.path.replace(url_.path.size() - 1, 1, "%20");
  }

  std::string_view rest_;
  Url& url_;
};

}  // namespace

std::string_view default_port(std::string_view scheme) {
  if (scheme == "http" || scheme == "ws") return "80";
  if (scheme == "https" || scheme == "wss") return "443";
  return scheme == "ftp" ? "21" : "";
}

bool is_special(const Url& url) { return !default_port(url.scheme).empty() || url.scheme == "file"; }

bool has_opaque_path(const Url& url) { return !url.host && !url.path.starts_with('/'); }

std::optional<Url> parse_url(std::string_view input, const Url* base, std::string_view encoding) {
  while (!input.empty() && static_cast<unsigned char>(input.front()) <= ' ') input.remove_prefix(1);
  while (!input.empty() && static_cast<unsigned char>(input.back()) <= ' ') input.remove_suffix(1);
  const std::string text = clean_input(input);
  Url url{.path = ""};
  if (!UrlParser(text, url).parse(base, encoding)) return std::nullopt;
  return url;
}

void parse_url_part(std::string_view input, Url& url, StateOverride state) {
  const std::string text = clean_input(input);
  UrlParser parser(text, url);
  switch (state) {
    case StateOverride::Scheme: parser.override_scheme(); break;
    case StateOverride::Host: parser.override_host(true); break;
    case StateOverride::Hostname: parser.override_host(false); break;
    case StateOverride::Port: parser.override_port(); break;
    case StateOverride::Path: parser.override_path(); break;
    case StateOverride::Query: url.query = encode_query(text, url, "UTF-8"); break;
    case StateOverride::Fragment: url.fragment = percent_encode(text, kFragmentSet); break;
  }
}

}  // namespace taskwheel::io
