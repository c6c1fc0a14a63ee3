// The Encoding Standard's data: its encodings, their labels, and the indexes that map their bytes to characters.
// https://encoding.spec.whatwg.org/#names-and-labels
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace taskwheel::io {

/// A character for each pointer, which is a number that an encoding computes from bytes. 0 marks a gap.
using Index = std::span<const char32_t>;

struct Encoding {
  enum class Kind : std::uint8_t {
    Utf8,
    Utf16Be,
    Utf16Le,
    SingleByte,
    UserDefined,
    Replacement,
    Gbk,
    Gb18030,
    Big5,
    EucJp,
    Iso2022Jp,
    ShiftJis,
    EucKr
  };

  /// Nothing if the web knows no such label.
  static std::optional<Encoding> for_label(std::string_view label);

  std::string_view name = "UTF-8";
  Kind kind = Kind::Utf8;
  Index index;  ///< Empty for an encoding that needs none.
};

/// The second index of EUC-JP, which is only decoded.
Index jis0212_index();

// These two convert the four-byte sequences of gb18030. A pointer that stands for no character gives 0.
char32_t gb18030_ranges_code_point(std::uint32_t pointer);
std::uint32_t gb18030_ranges_pointer(char32_t code);

/// The index of gb18030 is older than the edition of 2022, which gave real characters to these private-use ones.
inline constexpr std::pair<char32_t, char32_t> kGb18030Revisions[] = {
    {0xE78D, 0xFE10}, {0xE78E, 0xFE12}, {0xE78F, 0xFE11}, {0xE790, 0xFE13}, {0xE791, 0xFE14}, {0xE792, 0xFE15},
    {0xE793, 0xFE16}, {0xE794, 0xFE17}, {0xE795, 0xFE18}, {0xE796, 0xFE19}, {0xE81E, 0x9FB4}, {0xE826, 0x9FB5},
    {0xE82B, 0x9FB6}, {0xE82C, 0x9FB7}, {0xE832, 0x9FB8}, {0xE843, 0x9FB9}, {0xE854, 0x9FBA}, {0xE864, 0x9FBB}};

/// The half-width katakana, which each Japanese encoding has as one run of bytes.
inline constexpr char32_t kFirstKatakana = 0xFF61;
inline constexpr char32_t kLastKatakana = 0xFF9F;

/// x-user-defined adds this to each byte that is not ASCII.
inline constexpr char32_t kUserDefinedOffset = 0xF700;

constexpr bool is_between(char32_t value, char32_t first, char32_t last) { return value >= first && value <= last; }

}  // namespace taskwheel::io
