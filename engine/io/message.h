// Requests and responses as plain data.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/io/url.h"

namespace taskwheel::io {

inline constexpr const char* kUserAgent = "Mozilla/5.0 (X11; Linux x86_64) taskwheel";

/// https://fetch.spec.whatwg.org/#concept-header-list
class HeaderList {
 public:
  using Header = std::pair<std::string, std::string>;

  /// All values of the name, joined by commas.
  [[nodiscard]] std::optional<std::string> get(std::string_view name) const;
  void append(std::string_view name, std::string value);
  void set(std::string_view name, std::string value);
  void remove(std::string_view name);

  /// Names are in lower case.
  [[nodiscard]] const std::vector<Header>& entries() const { return headers_; }
  [[nodiscard]] std::vector<Header> sorted_and_combined() const;

 private:
  std::vector<Header> headers_;
};

/// Whether these may be sent: the name is a token and the value has no line break.
bool is_valid_header(std::string_view name, std::string_view value);
std::string_view normalize_header_value(std::string_view value);
// Those that a page may not set, and those that it may not read.
bool is_forbidden_request_header(std::string_view name);
bool is_forbidden_response_header(std::string_view name);
/// The value of `name=` in a header such as Content-Type, without its quotes.
std::optional<std::string> header_parameter(std::string_view header, std::string_view name);

/// The type and subtype of a Content-Type, in lower case.
std::string mime_essence(std::string_view content_type);
/// Without the spaces around its parameters.
std::string normalize_mime_type(std::string_view content_type);
/// https://mimesniff.spec.whatwg.org/#javascript-mime-type
bool is_javascript_type(std::string_view type);

/// Upper-cases the well-known methods. Nothing if `method` is not one that a page may use.
std::optional<std::string> normalize_method(std::string_view method);

struct Request {
  enum class Redirect : std::uint8_t { Follow, Error, Manual };

  Url url;
  std::string method = "GET";
  HeaderList headers;
  std::optional<std::string> body;
  Redirect redirect = Redirect::Follow;
  std::chrono::milliseconds timeout = std::chrono::seconds(30);  ///< In real time, for each exchange with a host.
};

struct Response {
  static Response network_error(std::string reason) { return {.error = std::move(reason)}; }
  static Response success(std::string content_type, std::string body);

  [[nodiscard]] bool ok() const { return status >= 200 && status < 300; }
  [[nodiscard]] bool is_redirect() const;
  /// The body as UTF-8.
  [[nodiscard]] std::string text(std::string_view fallback_encoding = {}) const;

  int status = 0;  ///< 0 for a network error.
  std::string status_text;
  HeaderList headers;
  std::string body;
  std::string url;
  std::string error;  ///< Why it failed, in words for the user.
  bool redirected = false;
  bool timed_out = false;
};

}  // namespace taskwheel::io
