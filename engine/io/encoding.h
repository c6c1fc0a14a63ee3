// https://encoding.spec.whatwg.org/
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::io {

/// Turns bytes into UTF-8, with U+FFFD for what is not text. A byte-order mark overrules `label`, and
/// an unknown label means UTF-8.
std::string decode(std::string_view bytes, std::string_view label = "utf-8");

/// The charset parameter of a Content-Type, or nothing.
std::string charset_of(std::string_view content_type);

std::string base64_encode(std::string_view bytes);
/// https://infra.spec.whatwg.org/#forgiving-base64-decode
std::optional<std::string> base64_decode(std::string_view text);

}  // namespace taskwheel::io
