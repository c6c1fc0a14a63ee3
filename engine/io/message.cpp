#include "engine/io/message.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/http/syntax.h"

namespace taskwheel::io {

bool is_valid_header(std::string_view name, std::string_view value) {
  return is_http_token(name) && value.find_first_of(std::string_view("\r\n\0", 3)) == std::string_view::npos;
}

std::string_view normalize_header_value(std::string_view value) { return ascii::trim(value, " \t\r\n"); }

// https://fetch.spec.whatwg.org/#forbidden-request-header
bool is_forbidden_request_header(std::string_view name) {
  const std::string lower = ascii::lower(name);
  return lower.starts_with("proxy-") || lower.starts_with("sec-") ||
         ascii::has_token(
             "accept-charset accept-encoding access-control-request-headers access-control-request-method "
             "connection content-length cookie cookie2 date dnt expect host keep-alive origin referer "
             "set-cookie te trailer transfer-encoding upgrade via",
             lower);
}

bool is_forbidden_response_header(std::string_view name) {
  return ascii::is_one_of(ascii::lower(name), {"set-cookie", "set-cookie2"});
}

std::optional<std::string> header_parameter(std::string_view header, std::string_view name) {
  for (std::size_t at = 0; (at = header.find(';')) != std::string_view::npos;) {
    header.remove_prefix(at + 1);
    const std::string_view key = header.substr(0, header.find_first_of("=;"));
    if (!header.substr(key.size()).starts_with('=')) continue;
    header.remove_prefix(key.size() + 1);
    const bool is_quoted = header.starts_with('"');
    header.remove_prefix(is_quoted);
    const std::string_view value = header.substr(0, header.find(is_quoted ? '"' : ';'));
    if (ascii::equals_ignoring_case(ascii::trim(key), name)) return std::string(is_quoted ? value : ascii::trim(value));
    header.remove_prefix(value.size());
  }
  return std::nullopt;
}

std::string mime_essence(std::string_view content_type) {
  // A header that was sent twice has been joined with a comma, and its last value counts.
  bool is_quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < content_type.size(); ++at) {
    if (content_type[at] == '"') is_quoted = !is_quoted;
    if (content_type[at] == ',' && !is_quoted) start = at + 1;
  }
  content_type.remove_prefix(start);
  return ascii::lower(ascii::trim(content_type.substr(0, content_type.find(';'))));
}

std::string normalize_mime_type(std::string_view content_type) {
  std::vector<std::string_view> pieces = ascii::split(content_type, ";");
  for (std::string_view& piece : pieces) piece = ascii::trim(piece);
  return ascii::join(pieces, ";");
}

bool is_javascript_type(std::string_view type) {
  return ascii::is_one_of(
      type, {"application/ecmascript", "application/javascript", "application/x-ecmascript", "application/x-javascript",
             "text/ecmascript", "text/javascript", "text/javascript1.0", "text/javascript1.1", "text/javascript1.2",
             "text/javascript1.3", "text/javascript1.4", "text/javascript1.5", "text/jscript", "text/livescript",
             "text/x-ecmascript", "text/x-javascript"});
}

std::optional<std::string> normalize_method(std::string_view method) {
  const std::string upper = ascii::upper(method);
  if (!is_valid_header(method, "") || ascii::is_one_of(upper, {"CONNECT", "TRACE", "TRACK"})) return std::nullopt;
  return ascii::is_one_of(upper, {"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}) ? upper : std::string(method);
}

std::optional<std::string> HeaderList::get(std::string_view name) const {
  std::optional<std::string> combined;
  for (const auto& [each, value] : headers_) {
    if (ascii::equals_ignoring_case(each, name)) combined = combined ? *combined + ", " + value : value;
  }
  return combined;
}

void HeaderList::append(std::string_view name, std::string value) {
  headers_.emplace_back(ascii::lower(name), std::move(value));
}

void HeaderList::set(std::string_view name, std::string value) {
  remove(name);
  append(name, std::move(value));
}

void HeaderList::remove(std::string_view name) {
  std::erase_if(headers_, [&](const Header& header) { return ascii::equals_ignoring_case(header.first, name); });
}

std::vector<HeaderList::Header> HeaderList::sorted_and_combined() const {
  std::vector<Header> combined;
  std::vector<Header> sorted = headers_;
  std::stable_sort(sorted.begin(), sorted.end(), [](const Header& a, const Header& b) { return a.first < b.first; });
  for (Header& header : sorted) {
    if (combined.empty() || combined.back().first != header.first || header.first == "set-cookie") {
      combined.push_back(std::move(header));
    } else {
      combined.back().second += ", " + header.second;
    }
  }
  return combined;
}

Response Response::success(std::string content_type, std::string body) {
  Response response{.status = 200, .status_text = "OK", .body = std::move(body)};
  response.headers.append("content-length", std::to_string(response.body.size()));
  response.headers.append("content-type", std::move(content_type));
  return response;
}

bool Response::is_redirect() const {
  const auto is_location = [](const HeaderList::Header& each) {
    return each.first == "location" && !each.second.empty();
  };
  return is_redirect_status(status) && std::ranges::any_of(headers.entries(), is_location);
}

std::string Response::text(std::string_view fallback_encoding) const {
  const std::string declared = charset_of(headers.get("content-type").value_or(""));
  return decode(body, encoding_for(declared).value_or(fallback_encoding));
}

}  // namespace taskwheel::io
