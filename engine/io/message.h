// Requests and responses as plain data.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/io/url.h"

namespace taskwheel::io {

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
/// Upper-cases the well-known methods. Nothing if `method` is not one that a page may use.
std::optional<std::string> normalize_method(std::string_view method);

struct Request {
  Url url;
  std::string method = "GET";
  HeaderList headers;
  std::optional<std::string> body;
};

struct Response {
  static Response network_error(std::string reason) { return {.error = std::move(reason)}; }

  [[nodiscard]] bool ok() const { return status >= 200 && status < 300; }
  /// The body as UTF-8.
  [[nodiscard]] std::string text(std::string_view fallback_encoding = {}) const;

  int status = 0;  ///< 0 for a network error.
  std::string status_text;
  HeaderList headers;
  std::string body;
  std::string url;
  std::string error;  ///< Why it failed, in words for the user.
};

}  // namespace taskwheel::io
