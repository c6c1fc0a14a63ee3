// What the built-ins need to know of Unicode.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace taskwheel::js {

struct CodePointRange {
  char32_t first;
  char32_t last;
};

/// What `trim` removes and `\s` matches, in order.
inline constexpr CodePointRange kSpaceRanges[] = {
    {0x9, 0xD},       {0x20, 0x20},     {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

bool is_in_ranges(std::span<const CodePointRange> ranges, char32_t code);
inline bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
inline bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }
/// How many UTF-16 code units it takes.
inline int utf16_length(char32_t code) { return code > 0xFFFF ? 2 : 1; }
/// Takes UTF-8 or CESU-8. A lone surrogate stands for itself.
std::u32string to_code_points(std::string_view text);

char32_t to_lower_case(char32_t code);
char32_t to_upper_case(char32_t code);
/// The full case folding, which may be several characters.
std::u32string fold_case(char32_t code);
/// Every character that has another case or a folding, in order.
std::u32string characters_with_case();
/// Makes each capital sigma small, in the form that its place in a word calls for.
void lower_sigmas(std::u32string& text);

struct NormalizationForm {
  bool composed;
  bool compatibility;
};
std::u32string normalize(std::u32string_view text, NormalizationForm form);

struct CollationOptions {
  bool numeric = false;
  bool ignore_accents = false;
  bool ignore_case = false;
};
/// Compares by letters, then accents, then case, with spaces and punctuation before digits before letters.
/// Deviation: within each of those groups the order is that of code points, not the Unicode Collation Algorithm's.
int collate(std::u32string_view a, std::u32string_view b, CollationOptions options);

/// How many columns of a terminal UTF-8 text takes.
std::size_t display_width(std::string_view text);

}  // namespace taskwheel::js
