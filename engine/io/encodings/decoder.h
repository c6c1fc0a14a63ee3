// https://encoding.spec.whatwg.org/#encoders-and-decoders
#pragma once

#include <string>
#include <string_view>

#include "engine/io/encodings/sequences.h"

namespace taskwheel::io {

/// Turns a stream of bytes into UTF-8. A byte-order mark is a character like any other here.
class Decoder {
 public:
  enum class ErrorMode : std::uint8_t {
    Replacement,  ///< What is not text becomes U+FFFD.
    Fatal         ///< What is not text ends the call, and the bytes after it are dropped.
  };

  /// A label that the web does not know means UTF-8.
  explicit Decoder(std::string_view label, ErrorMode mode = ErrorMode::Replacement);

  /// If more bytes follow, a character that is cut short waits for them.
  std::string decode(std::string_view bytes, bool more_follow = false);
  /// Whether the last call met bytes that are not text.
  [[nodiscard]] bool had_error() const { return had_error_; }

 private:
  SequenceReader reader_;
  ErrorMode mode_;
  std::string pending_;
  bool had_error_ = false;
};

}  // namespace taskwheel::io
