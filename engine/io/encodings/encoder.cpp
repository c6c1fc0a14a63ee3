// Each function for one encoding gives the bytes of a character, or none if the encoding lacks it.
#include "engine/io/encodings/encoder.h"

#include <algorithm>
#include <unordered_map>

#include "engine/io/encodings/tables.h"
#include "engine/js/builtins/unicode.h"

namespace taskwheel::io {
namespace {

/// Finds the first pointer of a character in an index.
class ReverseIndex {
 public:
  /// The pointers from `skip_from` up to `skip_to` are left out.
  explicit ReverseIndex(Index index, unsigned skip_from = 0, unsigned skip_to = 0) {
    for (unsigned pointer = 0; pointer < index.size(); ++pointer) {
      if (index[pointer] != 0 && (pointer < skip_from || pointer >= skip_to))
        pointers_.emplace(index[pointer], pointer);
    }
  }

  [[nodiscard]] std::optional<unsigned> find(char32_t code) const {
    const auto found = pointers_.find(code);
    return found != pointers_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  std::unordered_map<char32_t, unsigned> pointers_;
};

template <typename... Numbers>
std::string as_bytes(Numbers... numbers) {
  return {static_cast<char>(numbers)...};
}

std::string encode_single_byte(char32_t code, Index index) {
  const auto found = std::ranges::find(index, code);
  return found != index.end() ? as_bytes(0x80 + (found - index.begin())) : "";
}

// https://encoding.spec.whatwg.org/#gb18030-encoder
std::string encode_gb18030(char32_t code, Index index, bool is_gbk) {
  static const ReverseIndex pointers(index);
  // The bytes that once stood for this character now stand for a space.
  if (code == 0xE5E5) return {};
  if (is_gbk && code == U'€') return as_bytes(0x80);
  for (const auto& [before, after] : kGb18030Revisions) {
    if (code == after) code = before;
  }
  if (const auto pointer = pointers.find(code)) {
    const unsigned trail = *pointer % 190;
    return as_bytes(*pointer / 190 + 0x81, trail + (trail < 0x3F ? 0x40 : 0x41));
  }
  if (is_gbk) return {};
  const std::uint32_t pointer = gb18030_ranges_pointer(code);
  return as_bytes(pointer / 12'600 + 0x81, pointer / 1260 % 10 + '0', pointer / 10 % 126 + 0x81, pointer % 10 + '0');
}

// https://encoding.spec.whatwg.org/#big5-encoder
std::string encode_big5(char32_t code, Index index) {
  // The Hong Kong extensions at the start are only decoded.
  static const ReverseIndex pointers(index, 0, (0xA1 - 0x81) * 157);
  auto pointer = pointers.find(code);
  if (!pointer) return {};
  const bool takes_last_pointer = std::u32string_view(U"═╞╡╪十卅").find(code) != std::u32string_view::npos;
  if (takes_last_pointer) pointer = std::u32string_view(index.data(), index.size()).rfind(code);
  const unsigned trail = *pointer % 157;
  return as_bytes(*pointer / 157 + 0x81, trail + (trail < 0x3F ? 0x40 : 0x62));
}

// https://encoding.spec.whatwg.org/#euc-kr-encoder
std::string encode_euc_kr(char32_t code, Index index) {
  static const ReverseIndex pointers(index);
  const auto pointer = pointers.find(code);
  return pointer ? as_bytes(*pointer / 190 + 0x81, *pointer % 190 + 0x41) : "";
}

/// JIS X 0201 has these two characters where ASCII has the backslash and the tilde.
std::string encode_jis_roman(char32_t code) { return code == U'¥' ? "\\" : code == U'‾' ? "~" : ""; }

/// The index has the full-width hyphen-minus, and not the minus sign.
char32_t with_jis_minus(char32_t code) { return code == 0x2212 ? 0xFF0D : code; }

/// Gives the row and the cell of a character, each counted from `first_byte`.
std::string encode_jis0208(char32_t code, Index index, unsigned first_byte) {
  static const ReverseIndex pointers(index);
  const auto pointer = pointers.find(with_jis_minus(code));
  return pointer ? as_bytes(*pointer / 94 + first_byte, *pointer % 94 + first_byte) : "";
}

// https://encoding.spec.whatwg.org/#euc-jp-encoder
std::string encode_euc_jp(char32_t code, Index index) {
  if (std::string roman = encode_jis_roman(code); !roman.empty()) return roman;
  if (is_between(code, kFirstKatakana, kLastKatakana)) return as_bytes(0x8E, code - kFirstKatakana + 0xA1);
  return encode_jis0208(code, index, 0xA1);
}

// https://encoding.spec.whatwg.org/#shift_jis-encoder
std::string encode_shift_jis(char32_t code, Index index) {
  // The characters that are skipped come again later.
  static const ReverseIndex pointers(index, 8272, 8836);
  if (code == 0x80) return as_bytes(code);
  if (std::string roman = encode_jis_roman(code); !roman.empty()) return roman;
  if (is_between(code, kFirstKatakana, kLastKatakana)) return as_bytes(code - kFirstKatakana + 0xA1);
  const auto pointer = pointers.find(with_jis_minus(code));
  if (!pointer) return {};
  const unsigned lead = *pointer / 188;
  const unsigned trail = *pointer % 188;
  return as_bytes(lead + (lead < 0x1F ? 0x81 : 0xC1), trail + (trail < 0x3F ? 0x40 : 0x41));
}

/// For the encodings in which a character's bytes do not depend on those before.
std::string encode_character(char32_t code, const Encoding& encoding) {
  using enum Encoding::Kind;
  if (code < 0x80) return as_bytes(code);
  switch (encoding.kind) {
    case UserDefined: return is_between(code - kUserDefinedOffset, 0x80, 0xFF) ? as_bytes(code & 0xFFU) : "";
    case Gbk:
    case Gb18030: return encode_gb18030(code, encoding.index, encoding.kind == Gbk);
    case Big5: return encode_big5(code, encoding.index);
    case EucJp: return encode_euc_jp(code, encoding.index);
    case ShiftJis: return encode_shift_jis(code, encoding.index);
    case EucKr: return encode_euc_kr(code, encoding.index);
    default: return encode_single_byte(code, encoding.index);
  }
}

char32_t with_full_width_katakana(char32_t code) {
  if (!is_between(code, kFirstKatakana, kLastKatakana)) return code;
  const char32_t wide = js::normalize({&code, 1}, {.composed = true, .compatibility = true}).front();
  // The two sound marks normalize to combining forms, and the index has the spacing ones that follow those.
  return wide == 0x3099 || wide == 0x309A ? wide + 2 : wide;
}

// https://encoding.spec.whatwg.org/#iso-2022-jp-encoder
std::string encode_iso_2022_jp(std::u32string_view text, Index index, std::string (*substitute)(char32_t)) {
  constexpr std::string_view kToAscii = "\x1B(B";
  constexpr std::string_view kToRoman = "\x1B(J";
  constexpr std::string_view kToJis0208 = "\x1B$B";
  std::string bytes;
  std::string_view state = kToAscii;
  const auto write = [&](std::string_view escape, std::string_view encoded) {
    if (std::exchange(state, escape) != escape) bytes += escape;
    bytes += encoded;
  };
  for (const char32_t code : text) {
    // Roman has nearly all of ASCII, so there is seldom a need to leave it.
    const std::string_view for_ascii = state == kToRoman && code != '\\' && code != '~' ? kToRoman : kToAscii;
    if (code == 0x0E || code == 0x0F || code == 0x1B) {
      write(for_ascii, substitute(0xFFFD));
    } else if (code < 0x80) {
      write(for_ascii, as_bytes(code));
    } else if (const std::string roman = encode_jis_roman(code); !roman.empty()) {
      write(kToRoman, roman);
    } else if (const std::string pair = encode_jis0208(with_full_width_katakana(code), index, 0x21); !pair.empty()) {
      write(kToJis0208, pair);
    } else {
      write(for_ascii, substitute(code));
    }
  }
  write(kToAscii, "");
  return bytes;
}

}  // namespace

std::string encode(std::string_view text, std::string_view label, std::string (*substitute)(char32_t code)) {
  using enum Encoding::Kind;
  const Encoding encoding = Encoding::for_label(label).value_or(Encoding());
  if (encoding.index.empty() && encoding.kind != UserDefined) return std::string(text);
  const std::u32string codes = js::to_code_points(text);
  if (encoding.kind == Iso2022Jp) return encode_iso_2022_jp(codes, encoding.index, substitute);
  std::string bytes;
  for (const char32_t code : codes) {
    const std::string encoded = encode_character(code, encoding);
    bytes += encoded.empty() ? substitute(code) : encoded;
  }
  return bytes;
}

}  // namespace taskwheel::io
