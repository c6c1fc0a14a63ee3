#include "engine/io/urls/host.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <vector>

#include "engine/io/ascii.h"
#include "engine/io/url.h"
#include "engine/io/urls/idna.h"

namespace taskwheel::io {
namespace {

using Ipv6Pieces = std::vector<std::uint16_t>;

constexpr std::size_t kIpv6Size = 8;

bool is_forbidden_in_host(char c) {
  return c == '\0' || std::string_view("\t\n\r #/:<>?@[\\]^|").find(c) != std::string_view::npos;
}

bool is_forbidden_in_domain(char c) { return is_forbidden_in_host(c) || c < ' ' || c == '%' || c == '\x7F'; }

/// Unlike ascii::split, this keeps the empty pieces.
std::vector<std::string_view> split_strictly(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos; text.remove_prefix(at + 1))
    pieces.push_back(text.substr(0, at));
  pieces.push_back(text);
  return pieces;
}

/// Nothing unless all of `digits` is a number. One that is too large becomes the largest that there is.
std::optional<std::uint64_t> parse_digits(std::string_view digits, int radix) {
  std::uint64_t number = UINT64_MAX;
  if (digits.empty() || std::from_chars(digits.begin(), digits.end(), number, radix).ptr != digits.end())
    return std::nullopt;
  return number;
}

// https://url.spec.whatwg.org/#ipv4-number-parser
std::optional<std::uint64_t> parse_ipv4_number(std::string_view text) {
  if (text == "0x") return 0;
  if (text.starts_with("0x")) return parse_digits(text.substr(2), 16);
  return parse_digits(text, text.starts_with('0') ? 8 : 10);
}

// https://url.spec.whatwg.org/#ends-in-a-number-checker
bool ends_in_a_number(std::string_view domain) {
  const std::string_view last = domain.substr(domain.rfind('.') + 1);
  return parse_digits(last, 10) || parse_ipv4_number(last);
}

// https://url.spec.whatwg.org/#concept-ipv4-parser
std::optional<std::string> parse_ipv4(std::string_view text) {
  const std::vector<std::string_view> parts = split_strictly(text, '.');
  if (parts.size() > 4) return std::nullopt;
  std::uint64_t address = 0;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    // The last number fills all the bytes that are left, so 127.1 is 127.0.0.1.
    const std::size_t bits = index + 1 < parts.size() ? 8 : 32 - 8 * index;
    const auto number = parse_ipv4_number(parts[index]);
    if (!number || *number >> bits != 0) return std::nullopt;
    address = address << bits | *number;
  }
  const auto byte = [address](unsigned shift) { return std::to_string(address >> shift & 0xFFU); };
  return ascii::join(std::array{byte(24), byte(16), byte(8), byte(0)}, ".");
}

/// Reads the "1.2.3.4" that may end an IPv6 address. Only plain decimal numbers are allowed there.
bool append_ipv4_pieces(std::string_view text, Ipv6Pieces& pieces) {
  const std::vector<std::string_view> parts = split_strictly(text, '.');
  if (parts.size() != 4) return false;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const auto byte = parse_digits(parts[index], 10);
    if (!byte || *byte > 0xFF || (parts[index].size() > 1 && parts[index].starts_with('0'))) return false;
    if (index % 2 == 0) pieces.push_back(0);
    pieces.back() = pieces.back() << 8U | *byte;
  }
  return true;
}

/// Reads one side of an address's "::", or all of an address without one.
std::optional<Ipv6Pieces> parse_ipv6_pieces(std::string_view text, bool ends_address) {
  Ipv6Pieces pieces;
  if (text.empty()) return pieces;
  const std::vector<std::string_view> parts = split_strictly(text, ':');
  for (const std::string_view& part : parts) {
    if (const auto piece = parse_digits(part, 16); piece && part.size() <= 4) {
      pieces.push_back(*piece);
    } else if (!ends_address || &part != &parts.back() || !append_ipv4_pieces(part, pieces)) {
      return std::nullopt;
    }
  }
  return pieces;
}

// https://url.spec.whatwg.org/#concept-ipv6-serializer
std::string serialize_ipv6(const Ipv6Pieces& pieces) {
  const auto in_hexadecimal = [](auto first, auto last) {
    std::vector<std::string> texts;
    for (std::array<char, 4> digits{}; first != last; ++first)
      texts.emplace_back(digits.data(), std::to_chars(digits.begin(), digits.end(), *first, 16).ptr);
    return ascii::join(texts, ":");
  };
  // The first of the longest runs of zeros is left out, unless it is a single zero.
  for (std::size_t length = kIpv6Size; length > 1; --length) {
    const auto zeros = std::search_n(pieces.begin(), pieces.end(), length, 0);
    if (zeros != pieces.end())
      return in_hexadecimal(pieces.begin(), zeros) + "::" + in_hexadecimal(zeros + length, pieces.end());
  }
  return in_hexadecimal(pieces.begin(), pieces.end());
}

// https://url.spec.whatwg.org/#concept-ipv6-parser
std::optional<std::string> parse_bracketed_ipv6(std::string_view text) {
  if (!text.ends_with(']')) return std::nullopt;
  text = text.substr(1, text.size() - 2);
  const std::size_t gap = text.find("::");
  const bool has_gap = gap != std::string_view::npos;
  auto pieces = parse_ipv6_pieces(text.substr(0, gap), !has_gap);
  const auto tail = parse_ipv6_pieces(has_gap ? text.substr(gap + 2) : "", true);
  if (!pieces || !tail) return std::nullopt;
  if (has_gap ? pieces->size() + tail->size() >= kIpv6Size : pieces->size() != kIpv6Size) return std::nullopt;
  pieces->resize(kIpv6Size - tail->size());
  pieces->insert(pieces->end(), tail->begin(), tail->end());
  return '[' + serialize_ipv6(*pieces) + ']';
}

}  // namespace

std::optional<std::string> parse_host(std::string_view input) {
  if (input.starts_with('[')) return parse_bracketed_ipv6(input);
  auto domain = domain_to_ascii(percent_decode(input));
  if (!domain || domain->empty() || std::ranges::any_of(*domain, is_forbidden_in_domain)) return std::nullopt;
  const std::string_view without_final_dot(domain->data(), domain->size() - (domain->ends_with('.') ? 1 : 0));
  if (ends_in_a_number(without_final_dot)) return parse_ipv4(without_final_dot);
  return domain;
}

std::optional<std::string> parse_opaque_host(std::string_view input) {
  if (input.starts_with('[')) return parse_bracketed_ipv6(input);
  if (std::ranges::any_of(input, is_forbidden_in_host)) return std::nullopt;
  return percent_encode(input, "");
}

}  // namespace taskwheel::io
