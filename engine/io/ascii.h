// The ASCII string operations that the web's standards share. None depends on the locale.
// https://infra.spec.whatwg.org/#strings
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace taskwheel::ascii {

inline constexpr std::string_view kWhitespace = " \t\n\f\r";

constexpr bool is_whitespace(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_alpha(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr char lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }
/// -1 for what is not a hexadecimal digit.
constexpr int hex_value(char c) {
  return is_digit(c) ? c - '0' : lower(c) >= 'a' && lower(c) <= 'f' ? lower(c) - 'a' + 10 : -1;
}

std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text, std::string_view unwanted = kWhitespace);
/// The pieces between any of `separators`, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kWhitespace);
/// Whether `token` is among the words of `list`.
bool has_token(std::string_view list, std::string_view token);
std::string strip_and_collapse_whitespace(std::string_view text);
/// Replaces each CR, LF and CRLF.
std::string with_line_ends(std::string_view text, std::string_view line_end);

template <typename Strings>
std::string join(const Strings& pieces, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& piece : pieces) {
    text.append(before).append(piece);
    before = separator;
  }
  return text;
}

constexpr bool is_one_of(std::string_view text, std::initializer_list<std::string_view> candidates) {
  for (const std::string_view candidate : candidates) {
    if (text == candidate) return true;
  }
  return false;
}

}  // namespace taskwheel::ascii
