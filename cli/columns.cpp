#include "cli/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "cli/terminal.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/text.h"

namespace taskwheel::cli {
namespace {

constexpr std::string_view kGap = " │ ";
constexpr std::size_t kGapWidth = 3;

std::string printable(std::string_view line) {
  std::string text = escape_controls(js::to_well_formed(line));
  std::ranges::replace(text, '\t', ' ');
  return text;
}

/// Takes whole characters from the front of `text`, and pads them to `width`.
std::string take_cell(std::string_view& text, std::size_t width) {
  std::size_t size = 0;
  std::size_t used = 0;
  while (size < text.size()) {
    std::size_t end = size + 1;
    while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
    const std::size_t next = js::display_width(text.substr(size, end - size));
    if (used + next > width) break;
    used += next;
    size = end;
  }
  std::string cell = std::string(text.substr(0, size)).append(width - used, ' ');
  text.remove_prefix(size);
  return cell;
}

/// A cell that is too wide goes on in further lines.
void print_row(std::string margin, const std::vector<std::string>& cells, const std::vector<std::size_t>& widths,
               bool is_marked) {
  std::vector<std::string_view> rest(cells.begin(), cells.end());
  do {
    std::string line = std::exchange(margin, std::string(margin.size(), ' '));
    for (std::size_t index = 0; index < rest.size(); ++index)
      line.append(kGap) += take_cell(rest[index], widths[index]);
    line.erase(line.find_last_not_of(' ') + 1);
    print_styled_output(is_marked && output_takes_colour() ? "\x1b[1;33m" + line + "\x1b[0m" : line);
  } while (output_error() == 0 && !std::ranges::all_of(rest, &std::string_view::empty));
}

}  // namespace

void print_columns(std::span<const Column> columns, std::size_t marked) {
  constexpr std::size_t kNarrowest = 8;
  constexpr std::size_t kWidthOfAFile = 160;
  std::size_t rows = 0;
  for (const Column& column : columns) rows = std::max(rows, column.lines.size());
  const std::size_t margin = std::to_string(rows).size() + 2;
  const std::size_t room = std::max(output_columns().value_or(kWidthOfAFile), margin) - margin;
  const std::size_t widest = std::max(room / columns.size(), kNarrowest + kGapWidth) - kGapWidth;

  std::vector<std::string> cells;
  std::vector<std::size_t> widths;
  for (const Column& column : columns) {
    std::size_t width = column.title.size();
    for (const std::string& line : column.lines) width = std::max(width, js::display_width(printable(line)));
    widths.push_back(std::min(width, widest));
    cells.emplace_back(column.title);
  }
  print_row(std::string(margin, ' '), cells, widths, false);
  for (std::size_t row = 0; row < rows; ++row) {
    std::ranges::transform(columns, cells.begin(), [&](const Column& column) {
      return row < column.lines.size() ? printable(column.lines[row]) : "";
    });
    print_row(fmt::format("{}{:>{}}", row == marked ? '>' : ' ', row + 1, margin - 1), cells, widths, row == marked);
  }
}

}  // namespace taskwheel::cli
