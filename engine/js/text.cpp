#include "engine/js/text.h"

#include <bit>

namespace taskwheel::js {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr char32_t kFirstAstral = 0x10000;

/// Takes one sequence from the front of `text`. Libraries refuse the surrogates that we must keep.
char32_t take_code_point(std::string_view& text) {
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, kFirstAstral};
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  const int length = std::countl_one(lead);
  if (length == 0) return lead;
  if (length == 1 || length > 4) return kReplacementCharacter;
  char32_t code = lead & (0x7FU >> length);
  for (int taken = 1; taken < length; ++taken) {
    if (text.empty() || (text.front() & 0xC0) != 0x80) return kReplacementCharacter;
    code = code << 6U | (text.front() & 0x3FU);
    text.remove_prefix(1);
  }
  return code >= kSmallest[length] && code <= 0x10FFFF ? code : kReplacementCharacter;
}

std::string encode_pairs(std::u16string_view units, bool keep_lone_surrogates) {
  std::string text;
  text.reserve(units.size());
  for (std::size_t at = 0; at < units.size(); ++at) {
    char32_t code = units[at];
    if (is_lead_surrogate(code) && at + 1 < units.size() && is_trail_surrogate(units[at + 1])) {
      code = combine_surrogates(code, units[++at]);
    } else if (!keep_lone_surrogates && (is_lead_surrogate(code) || is_trail_surrogate(code))) {
      code = kReplacementCharacter;
    }
    append_code_point(text, code);
  }
  return text;
}

}  // namespace

void append_code_point(std::string& text, char32_t code) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < kFirstAstral ? 2 : 3;
  constexpr unsigned kLeadBits[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeadBits[trailing] | code >> (6 * trailing));
  for (int left = trailing - 1; left >= 0; --left) text += static_cast<char>(0x80U | (code >> (6 * left) & 0x3FU));
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  units.reserve(text.size());
  while (!text.empty()) {
    const char32_t code = take_code_point(text);
    if (code < kFirstAstral) {
      units += static_cast<char16_t>(code);
    } else {
      units += static_cast<char16_t>(0xD800U | (code - kFirstAstral) >> 10U);
      units += static_cast<char16_t>(0xDC00U | (code & 0x3FFU));
    }
  }
  return units;
}

std::string to_utf8(std::u16string_view units) { return encode_pairs(units, true); }

std::string utf8_to_cesu8(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (const char16_t unit : to_utf16(text)) append_code_point(bytes, unit);
  return bytes;
}

std::string cesu8_to_utf8(std::string_view text) {
  // The two differ only in surrogates, which all start with this byte.
  return text.find('\xED') == std::string_view::npos ? std::string(text) : to_utf8(to_utf16(text));
}

std::optional<std::string> to_latin1(std::string_view text) {
  std::string bytes;
  for (const char16_t unit : to_utf16(text)) {
    if (unit > 0xFF) return std::nullopt;
    bytes += static_cast<char>(unit);
  }
  return bytes;
}

std::string from_latin1(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) append_code_point(text, static_cast<unsigned char>(byte));
  return text;
}

std::string to_well_formed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : encode_pairs(to_utf16(text), false);
}

}  // namespace taskwheel::js
