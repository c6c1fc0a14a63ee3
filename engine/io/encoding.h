// https://encoding.spec.whatwg.org/
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::io {

inline constexpr std::string_view kByteOrderMark = "\uFEFF";

/// The name of the encoding that a label stands for, as the standard spells it.
std::optional<std::string_view> encoding_for(std::string_view label);
/// The name of the encoding whose byte-order mark `bytes` starts with.
std::optional<std::string_view> encoding_by_mark(std::string_view bytes);

/// Decodes a whole text. A byte-order mark overrules `label`, and an unknown label means UTF-8.
std::string decode(std::string_view bytes, std::string_view label = "utf-8");
/// The same, for text that can only be UTF-8.
std::string decode_utf8(std::string_view bytes);
/// The same, where a byte-order mark is part of the text.
std::string decode_utf8_keeping_mark(std::string_view bytes);

/// The encoding that a style sheet's `@charset` names, or else `fallback`.
std::string_view style_sheet_encoding(std::string_view bytes, std::string_view fallback);

/// The charset parameter of a Content-Type, or nothing.
std::string charset_of(std::string_view content_type);

std::string base64_encode(std::string_view bytes);
/// https://infra.spec.whatwg.org/#forgiving-base64-decode
std::optional<std::string> base64_decode(std::string_view text);

}  // namespace taskwheel::io
