// https://encoding.spec.whatwg.org/
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::io {

inline constexpr std::string_view kByteOrderMark = "\uFEFF";

/// The name of the encoding that a label stands for, in lower case.
std::optional<std::string_view> encoding_for(std::string_view label);

/// Turns a stream of bytes into UTF-8, with U+FFFD for what is not text.
class Decoder {
 public:
  /// An encoding that the web does not know means UTF-8.
  explicit Decoder(std::string_view encoding);

  /// If more bytes follow, a character that is cut short waits for them.
  std::string decode(std::string_view bytes, bool more_follow = false);
  [[nodiscard]] bool had_error() const { return had_error_; }

 private:
  // These two give the number of bytes that they leave for the next call.
  std::size_t decode_as_utf8(std::string_view bytes, std::string& text);
  std::size_t convert(std::string_view bytes, std::string& text);
  void append_replacement(std::string& text);

  std::string encoding_;
  std::shared_ptr<void> converter_;  ///< From iconv; null for UTF-8.
  std::string pending_;
  bool had_error_ = false;
};

bool has_byte_order_mark(std::string_view bytes);
/// Decodes a whole text. A byte-order mark overrules `label`, and an unknown label means UTF-8.
std::string decode(std::string_view bytes, std::string_view label = "utf-8");
/// The same, for text that can only be UTF-8.
std::string decode_utf8(std::string_view bytes);

/// The charset parameter of a Content-Type, or nothing.
std::string charset_of(std::string_view content_type);

std::string base64_encode(std::string_view bytes);
/// https://infra.spec.whatwg.org/#forgiving-base64-decode
std::optional<std::string> base64_decode(std::string_view text);

}  // namespace taskwheel::io
