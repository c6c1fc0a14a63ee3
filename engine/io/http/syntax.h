// Rules of HTTP that both the program and its HTTP module need.
#pragma once

#include <algorithm>
#include <string_view>

namespace taskwheel::io {

/// Whether `text` may be a method or the name of a header.
constexpr bool is_http_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return c > ' ' && c < 0x7F && std::string_view("\"(),/:;<=>?@[\\]{}").find(c) == std::string_view::npos;
  });
}

// https://fetch.spec.whatwg.org/#statuses
constexpr bool is_null_body_status(int status) {
  return status == 101 || status == 204 || status == 205 || status == 304;
}
constexpr bool is_redirect_status(int status) {
  return (status >= 301 && status <= 303) || status == 307 || status == 308;
}

}  // namespace taskwheel::io
