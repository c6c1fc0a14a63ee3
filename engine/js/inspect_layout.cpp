#include "engine/js/inspect_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/js/builtins/unicode.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

constexpr std::size_t kSeparatorWidth = 2;

std::string join_entries(const std::vector<std::string>& entries, std::string_view separator) {
  std::string text;
  for (const std::string& entry : entries) text.append(&entry == entries.data() ? "" : separator).append(entry);
  return text;
}

/// How many columns make a list of short entries roughly square. 1 if it should not be in columns.
std::size_t column_count(const Listing& listing, std::span<const std::size_t> widths, std::size_t indentation,
                         std::size_t line_length) {
  constexpr std::size_t kMostWithoutColumns = 6;
  constexpr std::size_t kMostColumns = 12;
  constexpr double kCharacterAspect = 2.5;
  if (listing.entries.size() <= kMostWithoutColumns || widths.empty()) return 1;
  const std::size_t widest = std::ranges::max(widths) + kSeparatorWidth;
  std::size_t total = 0;
  for (const std::size_t width : widths) total += width + kSeparatorWidth;
  // One entry that is much longer than the rest would leave large gaps.
  if (3 * widest + indentation >= line_length || (total <= 5 * widest && widest > 8)) return 1;
  const double slack =
      std::sqrt(static_cast<double>(widest) - static_cast<double>(total) / static_cast<double>(listing.entries.size()));
  const double effective_width = std::max(static_cast<double>(widest) - 3 - slack, 1.0);
  const auto square =
      std::lround(std::sqrt(kCharacterAspect * effective_width * static_cast<double>(widths.size())) / effective_width);
  return std::min({static_cast<std::size_t>(square), (line_length - indentation) / widest, kMostColumns});
}

/// The listing's entries, with several to a row where that suits.
std::vector<std::string> group_in_rows(const Listing& listing, std::size_t indentation, std::size_t line_length) {
  std::vector<std::size_t> widths;
  for (const std::string& entry : std::span(listing.entries).first(listing.element_count))
    widths.push_back(display_width(entry));
  const std::size_t columns = column_count(listing, widths, indentation, line_length);
  if (columns <= 1) return listing.entries;

  std::vector<std::size_t> column_widths(columns);
  for (std::size_t at = 0; at < widths.size(); ++at)
    column_widths[at % columns] = std::max(column_widths[at % columns], widths[at]);
  std::vector<std::string> rows;
  std::string padding;
  for (std::size_t at = 0; at < widths.size(); ++at) {
    const std::string previous_padding =
        std::exchange(padding, std::string(column_widths[at % columns] - widths[at], ' '));
    if (at % columns == 0) {
      rows.emplace_back();
    } else {
      rows.back() += ", " + (listing.is_numeric ? "" : previous_padding);
    }
    rows.back() += (listing.is_numeric ? padding : "") + listing.entries[at];
  }
  rows.insert(rows.end(), listing.entries.begin() + std::ssize(widths), listing.entries.end());
  return rows;
}

}  // namespace

std::string quote_string(std::string_view text) {
  const auto lacks = [&](std::string_view part) { return text.find(part) == std::string_view::npos; };
  const char16_t quote = lacks("'") ? '\'' : lacks("\"") ? '"' : lacks("`") && lacks("${") ? '`' : '\'';
  const auto widen = [](const std::string& ascii) { return std::u16string(ascii.begin(), ascii.end()); };
  const std::u16string units = to_utf16(text);
  std::u16string quoted{quote};
  for (std::size_t at = 0; at < units.size(); ++at) {
    const char16_t unit = units[at];
    if (is_lead_surrogate(unit) && is_trail_surrogate(units[at + 1])) {
      quoted += {unit, units[++at]};
    } else if (const std::size_t known = std::u16string_view(u"\b\t\n\f\r\\").find(unit);
               known != std::u16string_view::npos) {
      quoted += {u'\\', u"btnfr\\"[known]};
    } else if (unit < 0x20 || (unit >= 0x7F && unit < 0xA0)) {
      quoted += widen(fmt::format("\\x{:02X}", unsigned{unit}));
    } else if (is_surrogate(unit)) {
      quoted += widen(fmt::format("\\u{:x}", unsigned{unit}));
    } else {
      quoted.append(unit == quote ? u"\\" : u"") += unit;
    }
  }
  return to_utf8(quoted + quote);
}

std::string indent_following_lines(std::string_view text, std::size_t count) {
  std::string indented;
  for (const char byte : text) (indented += byte).append(byte == '\n' ? count : 0, ' ');
  return indented;
}

std::string lay_out(const Listing& listing, std::size_t indentation, std::size_t line_length, bool is_shallow) {
  const std::string opening = listing.heading + (listing.heading.empty() ? "" : " ") + (listing.is_list ? '[' : '{');
  const char closing = listing.is_list ? ']' : '}';
  if (listing.entries.empty()) return opening + closing;

  const std::vector<std::string> rows = group_in_rows(listing, indentation, line_length);
  if (is_shallow && rows.size() == listing.entries.size()) {
    // Leaves room for the key that the line may follow.
    constexpr std::size_t kMargin = 12;
    const std::string line = opening + ' ' + join_entries(rows, ", ");
    if (line.find('\n') == std::string::npos && indentation + to_utf16(line).size() + kMargin <= line_length + 1) {
      return line + ' ' + closing;
    }
  }
  const std::string line_break = '\n' + std::string(indentation, ' ');
  return opening + line_break + "  " + join_entries(rows, ',' + line_break + "  ") + line_break + closing;
}

}  // namespace taskwheel::js
