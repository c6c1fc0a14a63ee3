#include "engine/js/builtins/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

const utf8proc_property_t& properties_of(char32_t code) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
}

bool is_case_ignorable(char32_t code) {
  // Those that can stand inside a word, such as the apostrophe.
  constexpr std::u32string_view kJoiners =
      U"'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";
  const int category = properties_of(code).category;
  return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_LM || category == UTF8PROC_CATEGORY_SK ||
         kJoiners.find(code) != std::u32string_view::npos;
}

bool is_cased(char32_t code) {
  constexpr CodePointRange kOtherCased[] = {{0xAA, 0xAA},       {0xBA, 0xBA},       {0x2160, 0x217F},  {0x24B6, 0x24E9},
                                            {0x1F130, 0x1F149}, {0x1F150, 0x1F169}, {0x1F170, 0x1F189}};
  const int category = properties_of(code).category;
  return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL || category == UTF8PROC_CATEGORY_LT ||
         is_in_ranges(kOtherCased, code);
}

bool is_ascii_digit(char32_t code) { return code >= '0' && code <= '9'; }

/// What a string is compared by, most significant first.
struct CollationKey {
  std::u32string letters;
  std::u32string accents;
  std::u32string cases;

  [[nodiscard]] auto levels() const { return std::tie(letters, accents, cases); }
};

char32_t primary_weight(char32_t code) {
  const int category = properties_of(code).category;
  const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
  const bool is_number = category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO;
  const char32_t group = is_letter ? 2 : is_number ? 1 : 0;
  return group << 24U | to_lower_case(code);
}

CollationKey collation_key(std::u32string_view original, CollationOptions options) {
  const std::u32string text = normalize(original, {});
  CollationKey key;
  for (auto at = text.begin(); at != text.end();) {
    if (options.numeric && is_ascii_digit(*at)) {
      // A longer number is a larger one.
      const auto end = std::find_if_not(at, text.end(), is_ascii_digit);
      at = std::find_if(at, end, [](char32_t digit) { return digit != '0'; });
      key.letters += {primary_weight('0'), static_cast<char32_t>(end - at)};
      key.letters.append(std::exchange(at, end), end);
      continue;
    }
    const char32_t code = *at++;
    const bool is_accent = properties_of(code).category == UTF8PROC_CATEGORY_MN;
    if (!options.ignore_accents) key.accents += is_accent ? code : U'\0';
    if (is_accent) continue;
    key.letters += primary_weight(code);
    if (!options.ignore_case) key.cases += properties_of(code).category == UTF8PROC_CATEGORY_LU ? U'\1' : U'\0';
  }
  return key;
}

}  // namespace

bool is_in_ranges(std::span<const CodePointRange> ranges, char32_t code) {
  return std::ranges::any_of(ranges, [&](CodePointRange range) { return code >= range.first && code <= range.last; });
}

std::u32string to_code_points(std::string_view text) {
  std::u32string codes;
  for (const char16_t unit : to_utf16(text)) {
    if (is_trail_surrogate(unit) && !codes.empty() && is_lead_surrogate(codes.back())) {
      codes.back() = combine_surrogates(codes.back(), unit);
    } else {
      codes += unit;
    }
  }
  return codes;
}

char32_t to_lower_case(char32_t code) { return utf8proc_tolower(static_cast<utf8proc_int32_t>(code)); }
char32_t to_upper_case(char32_t code) { return utf8proc_toupper(static_cast<utf8proc_int32_t>(code)); }

std::u32string fold_case(char32_t code) {
  constexpr int kLongestFolding = 3;
  utf8proc_int32_t parts[kLongestFolding];
  const auto count =
      utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts, kLongestFolding, UTF8PROC_CASEFOLD, nullptr);
  return {parts, parts + count};
}

std::u32string characters_with_case() {
  // The rest holds ideographs, syllables, surrogates and characters for private use.
  constexpr CodePointRange kAlphabets[] = {{0, 0x2DFF}, {0xA640, 0xABFF}, {0xFB00, 0x1E9FF}};
  std::u32string codes;
  for (const auto [first, last] : kAlphabets) {
    for (char32_t code = first; code <= last; ++code) {
      const utf8proc_property_t& data = properties_of(code);
      if (std::min({data.casefold_seqindex, data.uppercase_seqindex, data.lowercase_seqindex}) != UINT16_MAX)
        codes += code;
    }
  }
  return codes;
}

void lower_sigmas(std::u32string& text) {
  const auto leads_to_letter = [](auto first, auto last) {
    first = std::find_if_not(first, last, is_case_ignorable);
    return first != last && is_cased(*first);
  };
  for (auto sigma = text.begin(); (sigma = std::find(sigma, text.end(), U'Σ')) != text.end();) {
    const bool is_final =
        leads_to_letter(std::reverse_iterator(sigma), text.rend()) && !leads_to_letter(sigma + 1, text.end());
    *sigma = is_final ? U'ς' : U'σ';
  }
}

// utf8proc's one-call interface takes UTF-8, and so refuses lone surrogates.
std::u32string normalize(std::u32string_view text, NormalizationForm form) {
  constexpr int kLongestDecomposition = 18;
  const auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | (form.composed ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE) |
                                     (form.compatibility ? UTF8PROC_COMPAT : 0));
  std::vector<utf8proc_int32_t> codes;
  for (const char32_t code : text) {
    utf8proc_int32_t parts[kLongestDecomposition];
    const auto count =
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts, kLongestDecomposition, options, nullptr);
    codes.insert(codes.end(), parts, parts + count);
  }
  const auto combining_class = [](utf8proc_int32_t code) { return properties_of(code).combining_class; };
  for (auto marks = codes.begin(); (marks = std::find_if(marks, codes.end(), combining_class)) != codes.end();) {
    const auto end = std::find_if_not(marks, codes.end(), combining_class);
    std::ranges::stable_sort(std::exchange(marks, end), end, {}, combining_class);
  }
  codes.resize(utf8proc_normalize_utf32(codes.data(), static_cast<utf8proc_ssize_t>(codes.size()), options));
  return {codes.begin(), codes.end()};
}

int collate(std::u32string_view a, std::u32string_view b, CollationOptions options) {
  const auto order = collation_key(a, options).levels() <=> collation_key(b, options).levels();
  return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
}

std::size_t display_width(std::string_view text) {
  if (is_ascii(text)) return text.size();
  std::size_t width = 0;
  for (const char32_t code : to_code_points(text)) width += properties_of(code).charwidth;
  return width;
}

}  // namespace taskwheel::js
