// https://url.spec.whatwg.org/
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::io {

/// An absolute URL. Its parts are percent-encoded.
struct Url {
  static std::optional<Url> parse(std::string_view input, const Url* base = nullptr);

  [[nodiscard]] std::string href() const;
  [[nodiscard]] std::string without_fragment() const;
  [[nodiscard]] std::string host_and_port() const;
  /// "null" for schemes that have none.
  [[nodiscard]] std::string origin() const;

  std::string scheme = "about";
  std::string username;
  std::string password;
  std::optional<std::string> host;
  std::string port;  ///< Empty for the scheme's default.
  std::string path = "blank";
  std::optional<std::string> query;
  std::optional<std::string> fragment;
};

/// Encodes controls, bytes past ASCII, and each of `reserved`.
std::string percent_encode(std::string_view text, std::string_view reserved);
/// Leaves a stray percent sign as it is.
std::string percent_decode(std::string_view text);

}  // namespace taskwheel::io
