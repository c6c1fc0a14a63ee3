// The tables are constants in the program's file, so the system reads only the pages of them that a run uses.
#include "engine/io/encodings/tables.h"

#include <algorithm>
#include <cassert>
#include <string>

#include "engine/io/ascii.h"

namespace taskwheel::io {
namespace {

struct NamedIndex {
  std::string_view name;
  std::initializer_list<char32_t> codes;
};

struct NamedLabels {
  std::string_view name;
  std::string_view labels;
};

constexpr NamedIndex kIndexes[] = {
#include "indexes.inc"
};

constexpr NamedLabels kLabels[] = {
#include "labels.inc"
    ,
    // The standard has gained these since the package's list was made.
    {"UTF-8", "unicode11utf8 unicode20utf8 x-unicode20utf8"},
    {"UTF-16BE", "unicodefffe"},
    {"UTF-16LE", "csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff"},
    {"replacement", "replacement"}};

constexpr Index index_named(std::string_view name) {
  const auto* found = std::ranges::find(kIndexes, name, &NamedIndex::name);
  assert(found != std::end(kIndexes));
  return found->codes;
}

/// Every encoding that is not here has single bytes, and an index of its own name.
constexpr Encoding kOtherEncodings[] = {{"UTF-8", Encoding::Kind::Utf8},
                                        {"UTF-16BE", Encoding::Kind::Utf16Be},
                                        {"UTF-16LE", Encoding::Kind::Utf16Le},
                                        {"x-user-defined", Encoding::Kind::UserDefined},
                                        {"replacement", Encoding::Kind::Replacement},
                                        {"ISO-8859-8-I", Encoding::Kind::SingleByte, index_named("iso-8859-8")},
                                        {"GBK", Encoding::Kind::Gbk, index_named("gb18030")},
                                        {"gb18030", Encoding::Kind::Gb18030, index_named("gb18030")},
                                        {"Big5", Encoding::Kind::Big5, index_named("big5")},
                                        {"EUC-JP", Encoding::Kind::EucJp, index_named("jis0208")},
                                        {"ISO-2022-JP", Encoding::Kind::Iso2022Jp, index_named("jis0208")},
                                        {"Shift_JIS", Encoding::Kind::ShiftJis, index_named("jis0208")},
                                        {"EUC-KR", Encoding::Kind::EucKr, index_named("euc-kr")}};

constexpr Index kJis0212 = index_named("jis0212");

/// The first pointer and then the first character of each range, in rising order.
constexpr Index kGb18030Ranges = index_named("gb18030-ranges");
enum RangeColumn : std::uint8_t { kPointers, kCodePoints };

/// One character lies outside the order of the ranges.
constexpr std::uint32_t kStrayPointer = 7457;
constexpr char32_t kStrayCodePoint = 0xE7C7;

/// Finds the range that holds `value` in one column, and gives its counterpart in the other.
std::uint32_t map_through_ranges(std::uint32_t value, RangeColumn from, RangeColumn to) {
  std::size_t row = kGb18030Ranges.size() - 2;
  while (row > 0 && kGb18030Ranges[row + from] > value) row -= 2;
  return kGb18030Ranges[row + to] + (value - kGb18030Ranges[row + from]);
}

}  // namespace

std::optional<Encoding> Encoding::for_label(std::string_view label) {
  const std::string wanted = ascii::lower(ascii::trim(label));
  for (const auto& [name, labels] : kLabels) {
    if (!ascii::has_token(labels, wanted)) continue;
    const auto* other = std::ranges::find(kOtherEncodings, name, &Encoding::name);
    if (other != std::end(kOtherEncodings)) return *other;
    return Encoding{name, Kind::SingleByte, index_named(ascii::lower(name))};
  }
  return std::nullopt;
}

Index jis0212_index() { return kJis0212; }

// https://encoding.spec.whatwg.org/#index-gb18030-ranges-code-point
char32_t gb18030_ranges_code_point(std::uint32_t pointer) {
  if (pointer > 39'419 && !is_between(pointer, 189'000, 1'237'575)) return 0;
  return pointer == kStrayPointer ? kStrayCodePoint : map_through_ranges(pointer, kPointers, kCodePoints);
}

// https://encoding.spec.whatwg.org/#index-gb18030-ranges-pointer
std::uint32_t gb18030_ranges_pointer(char32_t code) {
  return code == kStrayCodePoint ? kStrayPointer : map_through_ranges(code, kCodePoints, kPointers);
}

}  // namespace taskwheel::io
