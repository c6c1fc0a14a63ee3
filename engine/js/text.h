// Text outside the script heap is UTF-8 that may also hold lone surrogates, so nothing is lost on the way
// through C++. Scripts count in UTF-16 code units, and Duktape stores each unit by itself (CESU-8).
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::js {

constexpr bool is_lead_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDBFF; }
constexpr bool is_trail_surrogate(char32_t code) { return code >= 0xDC00 && code <= 0xDFFF; }
constexpr char32_t combine_surrogates(char32_t lead, char32_t trail) {
  return 0x10000 + ((lead & 0x3FFU) << 10U | (trail & 0x3FFU));
}

bool is_ascii(std::string_view text);
void append_code_point(std::string& text, char32_t code);

/// Bytes that are not text become U+FFFD, in each of these.
std::string utf8_to_cesu8(std::string_view text);
std::string cesu8_to_utf8(std::string_view text);
/// Takes UTF-8 or CESU-8.
std::u16string to_utf16(std::string_view text);
std::string to_utf8(std::u16string_view units);

/// Between bytes and the text that has one character for each. Nothing if a character is above U+00FF.
std::optional<std::string> to_latin1(std::string_view text);
std::string from_latin1(std::string_view bytes);

/// Strict UTF-8, for text that leaves the program: lone surrogates become U+FFFD.
std::string to_well_formed(std::string_view text);

}  // namespace taskwheel::js
