#include "engine/io/encodings/sequences.h"

#include <algorithm>
#include <bit>

#include "engine/io/ascii.h"
#include "engine/js/text.h"

namespace taskwheel::io {
namespace {

/// A view whose bytes read as numbers from 0 to 255.
struct Bytes : std::string_view {
  unsigned operator[](std::size_t at) const { return static_cast<unsigned char>(std::string_view::operator[](at)); }
};

Sequence character(std::size_t size, char32_t code) { return {Sequence::Kind::Character, size, code}; }
Sequence malformed(std::size_t size) { return {Sequence::Kind::Error, size}; }
Sequence cut_short(std::size_t size) { return {Sequence::Kind::CutShort, size}; }

char32_t code_point_at(Index index, std::size_t pointer) { return pointer < index.size() ? index[pointer] : 0; }

/// `code` is 0 if the sequence has no character. An ASCII byte at its end is then read again, so that a stray lead
/// byte cannot swallow a quote or a bracket.
Sequence multi_byte(Bytes bytes, std::size_t size, char32_t code) {
  return code != 0 ? character(size, code) : malformed(bytes[size - 1] < 0x80 ? size - 1 : size);
}

// https://encoding.spec.whatwg.org/#utf-8-decoder
// This leaves `code` unset, since a character is copied as it is.
Sequence measure_utf8(Bytes bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return character(1, 0);
  if (!is_between(lead, 0xC2, 0xF4)) return malformed(1);
  const std::size_t needed = std::countl_one(lead);
  // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
  unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  for (std::size_t size = 1; size < needed; ++size) {
    if (size == bytes.size()) return cut_short(size);
    if (!is_between(bytes[size], std::exchange(lowest, 0x80), std::exchange(highest, 0xBF))) return malformed(size);
  }
  return character(needed, 0);
}

// https://encoding.spec.whatwg.org/#shared-utf-16-decoder
Sequence read_utf16(Bytes bytes, std::endian order) {
  const std::size_t high = order == std::endian::big ? 0 : 1;
  const auto unit_at = [&](std::size_t at) -> char32_t { return bytes[at + high] << 8U | bytes[at + 1 - high]; };
  if (bytes.size() < 2) return cut_short(1);
  const char32_t unit = unit_at(0);
  if (!js::is_lead_surrogate(unit)) return js::is_trail_surrogate(unit) ? malformed(2) : character(2, unit);
  if (bytes.size() < 4) return cut_short(bytes.size());
  return js::is_trail_surrogate(unit_at(2)) ? character(4, js::combine_surrogates(unit, unit_at(2))) : malformed(2);
}

Sequence read_gb18030_four_bytes(Bytes bytes) {
  if (bytes.size() > 2 && !is_between(bytes[2], 0x81, 0xFE)) return malformed(1);
  if (bytes.size() < 4) return cut_short(bytes.size());
  if (!is_between(bytes[3], '0', '9')) return malformed(1);
  const char32_t code = gb18030_ranges_code_point(
      (((bytes[0] - 0x81) * 10 + bytes[1] - '0') * 126 + bytes[2] - 0x81) * 10 + bytes[3] - '0');
  return code != 0 ? character(4, code) : malformed(4);
}

// https://encoding.spec.whatwg.org/#gb18030-decoder
Sequence read_gb18030(Bytes bytes, Index index) {
  if (bytes[0] == 0x80) return character(1, U'€');
  if (bytes[0] == 0xFF) return malformed(1);
  if (bytes.size() < 2) return cut_short(1);
  const unsigned trail = bytes[1];
  if (is_between(trail, '0', '9')) return read_gb18030_four_bytes(bytes);
  if (!is_between(trail, 0x40, 0xFE) || trail == 0x7F) return multi_byte(bytes, 2, 0);
  const char32_t code = code_point_at(index, (bytes[0] - 0x81) * 190 + trail - (trail < 0x7F ? 0x40 : 0x41));
  for (const auto& [before, after] : kGb18030Revisions) {
    if (code <= before) return multi_byte(bytes, 2, code == before ? after : code);
  }
  return multi_byte(bytes, 2, code);
}

// https://encoding.spec.whatwg.org/#big5-decoder
Sequence read_big5(Bytes bytes, Index index) {
  if (!is_between(bytes[0], 0x81, 0xFE)) return malformed(1);
  if (bytes.size() < 2) return cut_short(1);
  const unsigned trail = bytes[1];
  if (!is_between(trail, 0x40, 0x7E) && !is_between(trail, 0xA1, 0xFE)) return multi_byte(bytes, 2, 0);
  const unsigned pointer = (bytes[0] - 0x81) * 157 + trail - (trail < 0x7F ? 0x40 : 0x62);
  constexpr char32_t kMacron = 0x304;
  constexpr char32_t kCaron = 0x30C;
  switch (pointer) {
    case 1133: return {Sequence::Kind::Character, 2, U'Ê', kMacron};
    case 1135: return {Sequence::Kind::Character, 2, U'Ê', kCaron};
    case 1164: return {Sequence::Kind::Character, 2, U'ê', kMacron};
    case 1166: return {Sequence::Kind::Character, 2, U'ê', kCaron};
    default: return multi_byte(bytes, 2, code_point_at(index, pointer));
  }
}

// https://encoding.spec.whatwg.org/#euc-jp-decoder
Sequence read_euc_jp(Bytes bytes, Index index) {
  const auto is_in_grid = [](unsigned byte) { return is_between(byte, 0xA1, 0xFE); };
  const auto look_up = [&](Index in, unsigned row, unsigned cell) -> char32_t {
    return is_in_grid(row) && is_in_grid(cell) ? code_point_at(in, (row - 0xA1) * 94 + cell - 0xA1) : 0;
  };
  const unsigned lead = bytes[0];
  if (lead != 0x8E && lead != 0x8F && !is_in_grid(lead)) return malformed(1);
  if (bytes.size() < 2) return cut_short(1);
  if (lead == 0x8E && is_between(bytes[1], 0xA1, 0xDF)) return character(2, kFirstKatakana + bytes[1] - 0xA1);
  if (lead != 0x8F || !is_in_grid(bytes[1])) return multi_byte(bytes, 2, look_up(index, lead, bytes[1]));
  if (bytes.size() < 3) return cut_short(2);
  return multi_byte(bytes, 3, look_up(jis0212_index(), bytes[1], bytes[2]));
}

// https://encoding.spec.whatwg.org/#shift_jis-decoder
Sequence read_shift_jis(Bytes bytes, Index index) {
  const unsigned lead = bytes[0];
  if (lead == 0x80) return character(1, lead);
  if (is_between(lead, 0xA1, 0xDF)) return character(1, kFirstKatakana + lead - 0xA1);
  if (lead == 0xA0 || lead > 0xFC) return malformed(1);
  if (bytes.size() < 2) return cut_short(1);
  const unsigned trail = bytes[1];
  if (!is_between(trail, 0x40, 0xFC) || trail == 0x7F) return multi_byte(bytes, 2, 0);
  const unsigned pointer = (lead - (lead < 0xA0 ? 0x81 : 0xC1)) * 188 + trail - (trail < 0x7F ? 0x40 : 0x41);
  const bool is_private_use = is_between(pointer, 8836, 10'715);
  return multi_byte(bytes, 2, is_private_use ? 0xE000 + pointer - 8836 : code_point_at(index, pointer));
}

// https://encoding.spec.whatwg.org/#euc-kr-decoder
Sequence read_euc_kr(Bytes bytes, Index index) {
  if (!is_between(bytes[0], 0x81, 0xFE)) return malformed(1);
  if (bytes.size() < 2) return cut_short(1);
  if (!is_between(bytes[1], 0x41, 0xFE)) return multi_byte(bytes, 2, 0);
  return multi_byte(bytes, 2, code_point_at(index, (bytes[0] - 0x81) * 190 + bytes[1] - 0x41));
}

constexpr unsigned kEscape = 0x1B;

/// Reads the two bytes of a character in ISO-2022-JP.
Sequence read_jis0208(Bytes bytes, Index index) {
  if (!is_between(bytes[0], 0x21, 0x7E)) return malformed(1);
  if (bytes.size() < 2) return cut_short(1);
  if (!is_between(bytes[1], 0x21, 0x7E)) return malformed(bytes[1] == kEscape ? 1 : 2);
  const char32_t code = code_point_at(index, (bytes[0] - 0x21) * 94 + bytes[1] - 0x21);
  return code != 0 ? character(2, code) : malformed(2);
}

}  // namespace

std::size_t SequenceReader::count_unchanged(std::string_view bytes) const {
  using enum Encoding::Kind;
  const Encoding::Kind kind = encoding_.kind;
  if (kind == Utf16Be || kind == Utf16Le || kind == Iso2022Jp || kind == Replacement) return 0;
  std::size_t size = 0;
  while (true) {
    size =
        std::find_if_not(bytes.begin() + size, bytes.end(), [](char c) { return ascii::is_ascii(c); }) - bytes.begin();
    if (size == bytes.size() || kind != Utf8) return size;
    const Sequence next = measure_utf8({bytes.substr(size)});
    if (next.kind != Sequence::Kind::Character) return size;
    size += next.size;
  }
}

Sequence SequenceReader::read(std::string_view text) {
  using enum Encoding::Kind;
  const Bytes bytes{text};
  const Index index = encoding_.index;
  switch (encoding_.kind) {
    case Utf8: return measure_utf8(bytes);
    case Utf16Be: return read_utf16(bytes, std::endian::big);
    case Utf16Le: return read_utf16(bytes, std::endian::little);
    case SingleByte: return multi_byte(bytes, 1, code_point_at(index, bytes[0] - 0x80));
    case UserDefined: return character(1, kUserDefinedOffset + bytes[0]);
    case Gbk:
    case Gb18030: return read_gb18030(bytes, index);
    case Big5: return read_big5(bytes, index);
    case EucJp: return read_euc_jp(bytes, index);
    case Iso2022Jp: return read_iso_2022_jp(bytes);
    case ShiftJis: return read_shift_jis(bytes, index);
    case EucKr: return read_euc_kr(bytes, index);
    case Replacement: break;
  }
  // The replacement encoding stands for those that are unsafe to read. Its whole stream is one error.
  return {std::exchange(has_given_replacement_, true) ? Sequence::Kind::Silent : Sequence::Kind::Error, bytes.size()};
}

// https://encoding.spec.whatwg.org/#iso-2022-jp-decoder
Sequence SequenceReader::read_iso_2022_jp(std::string_view bytes) {
  const unsigned byte = Bytes{bytes}[0];
  if (byte == kEscape) return read_escape(bytes);
  is_after_escape_ = false;
  if (character_set_ == CharacterSet::Jis0208) return read_jis0208({bytes}, encoding_.index);
  if (character_set_ == CharacterSet::Katakana)
    return is_between(byte, 0x21, 0x5F) ? character(1, kFirstKatakana + byte - 0x21) : malformed(1);
  if (character_set_ == CharacterSet::Roman && byte == '\\') return character(1, U'¥');
  if (character_set_ == CharacterSet::Roman && byte == '~') return character(1, U'‾');
  return byte < 0x80 && byte != 0x0E && byte != 0x0F ? character(1, byte) : malformed(1);
}

Sequence SequenceReader::read_escape(std::string_view bytes) {
  static constexpr std::pair<std::string_view, CharacterSet> kEscapes[] = {{"(B", CharacterSet::Ascii},
                                                                           {"(J", CharacterSet::Roman},
                                                                           {"(I", CharacterSet::Katakana},
                                                                           {"$@", CharacterSet::Jis0208},
                                                                           {"$B", CharacterSet::Jis0208}};
  const std::string_view given = bytes.substr(1, 2);
  for (const auto& [escape, character_set] : kEscapes) {
    if (!escape.starts_with(given)) continue;
    if (given != escape) return cut_short(1);
    character_set_ = character_set;
    // Two in a row are an error, since they could hide text from a filter.
    return {std::exchange(is_after_escape_, true) ? Sequence::Kind::Error : Sequence::Kind::Silent, 3};
  }
  is_after_escape_ = false;
  return malformed(1);
}

}  // namespace taskwheel::io
