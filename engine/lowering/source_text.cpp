#include "engine/lowering/source_text.h"

#define PCRE2_CODE_UNIT_WIDTH 32
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <memory>

namespace taskwheel::lowering {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;

bool is_lead_surrogate(char32_t c) { return c >= 0xD800 && c < 0xDC00; }
bool is_trail_surrogate(char32_t c) { return c >= 0xDC00 && c < 0xE000; }
char16_t lead_surrogate(char32_t c) { return 0xD800 + ((c - 0x10000) >> 10); }
char16_t trail_surrogate(char32_t c) { return 0xDC00 + (c & 0x3FF); }

CodePoint decode_sequence(std::string_view text, size_t offset) {
  const auto first = static_cast<unsigned char>(text[offset]);
  if (first < 0x80) return {first, 1};
  const unsigned bytes = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  if (first < 0xC2 || first > 0xF4 || offset + bytes > text.size()) return {kReplacementCharacter, 1};
  char32_t value = first & (0x7F >> bytes);
  for (unsigned i = 1; i < bytes; ++i) {
    if ((text[offset + i] & 0xC0) != 0x80) return {kReplacementCharacter, 1};
    value = value << 6 | (text[offset + i] & 0x3F);
  }
  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  if (value < kSmallest[bytes] || value > 0x10FFFF) return {kReplacementCharacter, 1};
  return {value, bytes};
}

// A set of characters from PCRE2's Unicode tables.
class CharacterClass {
 public:
  explicit CharacterClass(std::u32string_view pattern) {
    int error = 0;
    PCRE2_SIZE where = 0;
    code_.reset(pcre2_compile(units(pattern.data()), pattern.size(), PCRE2_UTF, &error, &where, nullptr));
    if (!code_) throw std::runtime_error("PCRE2 lacks the Unicode properties of identifiers");
  }

  bool contains(char32_t c) const {
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(pcre2_match_data_create(1, nullptr),
                                                                                    pcre2_match_data_free);
    return pcre2_match(code_.get(), units(&c), 1, 0, 0, match.get(), nullptr) > 0;
  }

 private:
  static PCRE2_SPTR units(const char32_t* text) { return reinterpret_cast<PCRE2_SPTR>(text); }

  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code_{nullptr, pcre2_code_free};
};

struct Lookalike {
  char32_t character;
  std::string_view name;
  char meant;
};

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {0x2018, "typographic quote", '\''},
    {0x2019, "typographic quote", '\''},
    {0x201C, "typographic quote", '"'},
    {0x201D, "typographic quote", '"'},
    {0x201E, "typographic quote", '"'},
    {0x00B4, "acute accent", '\''},
    {0x2013, "en dash", '-'},
    {0x2014, "em dash", '-'},
    {0x2212, "minus sign", '-'},
    {0x00D7, "multiplication sign", '*'},
    {0x3001, "ideographic comma", ','},
    {0x3002, "ideographic full stop", '.'},
    {0x300A, "full-width bracket", '<'},
    {0x300B, "full-width bracket", '>'},
    {0x300C, "corner bracket", '"'},
    {0x300D, "corner bracket", '"'},
    {0x3010, "full-width bracket", '['},
    {0x3011, "full-width bracket", ']'},
});

std::optional<Lookalike> find_lookalike(char32_t c) {
  if (c >= 0xFF01 && c <= 0xFF5E) return Lookalike{c, "full-width character", static_cast<char>(c - 0xFF01 + '!')};
  const auto* found = std::ranges::find(kLookalikes, c, &Lookalike::character);
  if (found == kLookalikes.end()) return std::nullopt;
  return *found;
}

std::string describe_lookalike(const Lookalike& lookalike) {
  std::string text;
  append_cesu8(text, lookalike.character);
  return fmt::format("the {} {} (U+{:04X}); write {} instead", lookalike.name, text,
                     static_cast<uint32_t>(lookalike.character), lookalike.meant);
}

}  // namespace

CodePoint decode(std::string_view text, size_t offset) {
  const CodePoint first = decode_sequence(text, offset);
  if (!is_lead_surrogate(first.value) || offset + first.bytes >= text.size()) return first;
  const CodePoint second = decode_sequence(text, offset + first.bytes);
  if (!is_trail_surrogate(second.value)) return first;
  return {0x10000 + ((first.value & 0x3FF) << 10 | (second.value & 0x3FF)), first.bytes + second.bytes};
}

void append_cesu8(std::string& text, char32_t code_point) {
  if (code_point > 0xFFFF) {
    append_cesu8(text, lead_surrogate(code_point));
    append_cesu8(text, trail_surrogate(code_point));
  } else if (code_point < 0x80) {
    text += static_cast<char>(code_point);
  } else {
    if (code_point < 0x800) {
      text += static_cast<char>(0xC0 | code_point >> 6);
    } else {
      text += static_cast<char>(0xE0 | code_point >> 12);
      text += static_cast<char>(0x80 | (code_point >> 6 & 0x3F));
    }
    text += static_cast<char>(0x80 | (code_point & 0x3F));
  }
}

std::string to_cesu8(std::string_view text) {
  std::string converted;
  for (size_t offset = 0; offset < text.size();) {
    const CodePoint c = decode(text, offset);
    append_cesu8(converted, c.value);
    offset += c.bytes;
  }
  return converted;
}

bool is_white_space(char32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0xA0 || c == 0xFEFF || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

bool is_identifier_start(char32_t c) {
  if (c < 0x80) return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '$' || c == '_';
  static const CharacterClass starts(U"\\p{ID_Start}");
  return starts.contains(c);
}

bool is_identifier_part(char32_t c) {
  if (c < 0x80) return is_identifier_start(c) || (c >= '0' && c <= '9');
  static const CharacterClass parts(U"[\\p{ID_Continue}\\x{200C}\\x{200D}]");
  return parts.contains(c);
}

std::string describe_stray_character(char32_t c) {
  const std::optional<Lookalike> lookalike = find_lookalike(c);
  return "Invalid or unexpected token: " +
         (lookalike ? describe_lookalike(*lookalike) : fmt::format("the character U+{:04X}", static_cast<uint32_t>(c)));
}

std::string describe_unterminated_string(std::string_view text) {
  std::string message = "Unterminated string";
  for (size_t offset = 0; offset < text.size(); offset += decode(text, offset).bytes) {
    const std::optional<Lookalike> lookalike = find_lookalike(decode(text, offset).value);
    if (lookalike && lookalike->meant == text.front())
      message = "Unterminated string: it is not closed by " + describe_lookalike(*lookalike);
  }
  return message;
}

LineIndex::LineIndex(std::string_view source) : source_(source), starts_{0} {
  for (size_t offset = 0; offset < source.size();) {
    const CodePoint c = decode_sequence(source, offset);
    offset += c.bytes;
    const bool starts_crlf = c.value == '\r' && source.substr(offset).starts_with('\n');
    if (is_line_terminator(c.value) && !starts_crlf) starts_.push_back(offset);
  }
}

LineAndColumn LineIndex::locate(Offset offset) const {
  LineAndColumn place{static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()), 1};
  for (size_t at = starts_[place.line - 1]; at < std::min<size_t>(offset, source_.size());) {
    const CodePoint c = decode_sequence(source_, at);
    place.column += c.value > 0xFFFF ? 2 : 1;
    at += c.bytes;
  }
  return place;
}

std::string_view LineIndex::line_text(uint32_t line) const {
  const size_t start = starts_[line - 1];
  size_t end = start;
  while (end < source_.size() && !is_line_terminator(decode_sequence(source_, end).value)) ++end;
  return source_.substr(start, end - start);
}

}  // namespace taskwheel::lowering
