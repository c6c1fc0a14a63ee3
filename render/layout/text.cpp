#include "render/layout/text.h"

#include <linebreak.h>
#include <litehtml/num_cvt.h>

#include <algorithm>
#include <locale>

namespace taskwheel::render {
namespace {

constexpr std::size_t kTabSize = 8;

/// Changes ASCII letters only.
void transform_text(std::string& text, TextTransform transform) {
  if (transform == TextTransform::None) return;
  char previous = ' ';
  for (char& c : text) {
    if (transform == TextTransform::Lowercase) {
      c = std::tolower(c, std::locale::classic());
    } else if (transform == TextTransform::Uppercase || kWhiteSpace.find(previous) != std::string_view::npos) {
      c = std::toupper(c, std::locale::classic());
    }
    previous = c;
  }
}

std::string expand_tabs(std::string_view line) {
  std::string result;
  for (const char c : line) {
    result.append(c == '\t' ? kTabSize - result.size() % kTabSize : 1, c == '\t' ? ' ' : c);
  }
  return result;
}

std::string collapse_spaces(std::string_view line) {
  std::string result;
  for (const char c : line) {
    const bool is_space = kWhiteSpace.find(c) != std::string_view::npos;
    if (!is_space || !result.ends_with(' ')) result += is_space ? ' ' : c;
  }
  return result;
}

// https://www.unicode.org/reports/tr14/
std::string find_break_opportunities(std::string_view line) {
  [[maybe_unused]] static const bool initialized = (init_linebreak(), true);
  std::string breaks(line.size(), LINEBREAK_NOBREAK);
  set_linebreaks_utf8(reinterpret_cast<const utf8_t*>(line.data()), line.size(), nullptr, breaks.data());
  return breaks;
}

/// Spaces at either end become pieces of their own, so that they can collapse or hang.
void append_unbreakable(std::string_view text, Word::Kind space_kind, std::vector<TextPiece>& pieces) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  if (first > 0) pieces.push_back({space_kind, std::string(first, ' ')});
  if (first == text.size()) return;
  const std::size_t end = text.find_last_not_of(' ') + 1;
  pieces.push_back({Word::Kind::Text, std::string(text.substr(first, end - first))});
  if (end < text.size()) pieces.push_back({space_kind, std::string(text.substr(end))});
}

void append_line(std::string_view source, WhiteSpace white_space, std::vector<TextPiece>& pieces) {
  const bool preserves = white_space == WhiteSpace::Pre || white_space == WhiteSpace::PreWrap;
  const std::string line = preserves ? expand_tabs(source) : collapse_spaces(source);
  if (line.empty()) return;
  if (white_space == WhiteSpace::Pre) {
    pieces.push_back({Word::Kind::Text, line});
    return;
  }
  const std::string breaks = find_break_opportunities(line);
  const auto space_kind = preserves ? Word::Kind::PreservedSpace : Word::Kind::CollapsibleSpace;
  std::size_t start = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (i + 1 < line.size() && (white_space == WhiteSpace::Nowrap || breaks[i] > LINEBREAK_ALLOWBREAK)) continue;
    append_unbreakable(std::string_view(line).substr(start, i + 1 - start), space_kind, pieces);
    start = i + 1;
  }
}

}  // namespace

std::vector<TextPiece> break_text(std::string text, const InheritedStyle& style) {
  transform_text(text, style.text_transform);
  const bool keeps_newlines = style.white_space != WhiteSpace::Normal && style.white_space != WhiteSpace::Nowrap;
  std::vector<TextPiece> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = keeps_newlines ? std::min(text.find('\n', start), text.size()) : text.size();
    append_line(std::string_view(text).substr(start, end - start), style.white_space, pieces);
    if (end < text.size()) pieces.push_back({Word::Kind::LineBreak});
    start = end + 1;
  }
  return pieces;
}

std::string list_marker_text(ListStyleType type, int number) {
  constexpr int kLargestRoman = 3999;
  const bool has_numeral = number > 0 && number <= kLargestRoman;
  std::string numeral = std::to_string(number);
  switch (type) {
    case ListStyleType::None: return "";
    case ListStyleType::Disc: return "\u2022 ";
    case ListStyleType::Circle: return "\u25E6 ";
    case ListStyleType::Square: return "\u25AA ";
    case ListStyleType::DisclosureClosed: return "\u25B8 ";
    case ListStyleType::DisclosureOpen: return "\u25BE ";
    case ListStyleType::Decimal: break;
    case ListStyleType::LowerAlpha:
    case ListStyleType::UpperAlpha:
      if (has_numeral) numeral = litehtml::num_cvt::to_latin_lower(number);
      break;
    case ListStyleType::LowerRoman:
    case ListStyleType::UpperRoman:
      if (has_numeral) numeral = litehtml::num_cvt::to_roman_lower(number);
      break;
  }
  if (type == ListStyleType::UpperAlpha || type == ListStyleType::UpperRoman) {
    transform_text(numeral, TextTransform::Uppercase);
  }
  return numeral + ". ";
}

}  // namespace taskwheel::render
