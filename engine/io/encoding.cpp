#include "engine/io/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <boost/beast/core/detail/base64.hpp>
#include <cerrno>
#include <utility>

#include "engine/io/ascii.h"
#include "engine/js/text.h"

namespace taskwheel::io {
namespace {

namespace base64 = boost::beast::detail::base64;

struct KnownEncoding {
  std::string_view name;
  std::string_view labels = {};      ///< Those in use, other than the name.
  std::string_view iconv_name = {};  ///< Where the web gives the name a wider meaning than iconv does.
};

constexpr KnownEncoding kEncodings[] = {
    {"utf-8", "utf8 unicode-1-1-utf-8 unicode11utf8"},
    {"utf-16le", "utf-16 ucs-2 unicode"},
    {"utf-16be"},
    {"windows-1252", "ascii us-ascii latin1 l1 iso-8859-1 ansi_x3.4-1968 cp819"},
    {"gbk", "gb2312 gb_2312 gb_2312-80 csgb2312 x-gbk chinese", "gb18030"},
    {"gb18030"},
    {"big5", "big5-hkscs cn-big5 x-x-big5", "big5-hkscs"},
    {"shift_jis", "shift-jis sjis x-sjis windows-31j ms932 ms_kanji", "windows-31j"},
    {"euc-jp", "x-euc-jp"},
    {"iso-2022-jp"},
    {"euc-kr", "korean windows-949 ks_c_5601-1987 ksc5601 ksc_5601", "cp949"},
    {"ibm866", "cp866"},
    {"koi8-r", "koi8"},
    {"koi8-u"},
    {"macintosh", "mac"},
    {"iso-8859-2", "latin2"},
    {"iso-8859-3", "latin3"},
    {"iso-8859-4", "latin4"},
    {"iso-8859-5", "cyrillic"},
    {"iso-8859-6", "arabic"},
    {"iso-8859-7", "greek"},
    {"iso-8859-8", "hebrew iso-8859-8-i"},
    {"iso-8859-10", "latin6"},
    {"iso-8859-13"},
    {"iso-8859-14"},
    {"iso-8859-15", "l9"},
    {"iso-8859-16"},
    {"windows-874", "tis-620 iso-8859-11"},
    {"windows-1250"},
    {"windows-1251"},
    {"windows-1253"},
    {"windows-1254", "iso-8859-9 latin5"},
    {"windows-1255"},
    {"windows-1256"},
    {"windows-1257"},
    {"windows-1258"},
};

constexpr std::pair<std::string_view, std::string_view> kMarks[] = {
    {kByteOrderMark, "utf-8"}, {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}};

const KnownEncoding* find_encoding(std::string_view label) {
  std::string wanted = ascii::lower(ascii::trim(label));
  // These two families have several spellings.
  for (const std::string_view prefix : {"iso8859-", "iso_8859-", "iso8859"}) {
    if (wanted.starts_with(prefix)) wanted.replace(0, prefix.size(), "iso-8859-");
  }
  for (const std::string_view prefix : {"cp125", "x-cp125"}) {
    if (wanted.starts_with(prefix)) wanted.replace(0, prefix.size(), "windows-125");
  }
  for (const KnownEncoding& encoding : kEncodings) {
    if (encoding.name == wanted || ascii::has_token(encoding.labels, wanted)) return &encoding;
  }
  return nullptr;
}

/// How many bytes at the start of `bytes` could begin a UTF-8 character, and how many that character needs.
std::pair<std::size_t, std::size_t> measure_utf8(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0xC2 || lead > 0xF4) return {1, lead < 0x80 ? 1 : 0};
  const std::size_t needed = std::countl_one(lead);
  // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
  unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  std::size_t size = 1;
  for (; size < std::min(needed, bytes.size()); ++size) {
    const auto byte = static_cast<unsigned char>(bytes[size]);
    if (byte < std::exchange(lowest, 0x80) || byte > std::exchange(highest, 0xBF)) break;
  }
  return {size, needed};
}

}  // namespace

std::optional<std::string_view> encoding_for(std::string_view label) {
  const KnownEncoding* encoding = find_encoding(label);
  return encoding ? std::optional(encoding->name) : std::nullopt;
}

Decoder::Decoder(std::string_view encoding) {
  const KnownEncoding* known = find_encoding(encoding);
  if (!known || known->name == "utf-8") return;
  encoding_ = known->iconv_name.empty() ? known->name : known->iconv_name;
  iconv_t opened = iconv_open("utf-8", encoding_.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) != -1) converter_.reset(opened, &iconv_close);
}

std::string Decoder::decode(std::string_view bytes, bool more_follow) {
  if (!pending_.empty()) bytes = pending_.append(bytes);
  std::string text;
  const std::size_t left = converter_ ? convert(bytes, text) : decode_as_utf8(bytes, text);
  pending_ = std::string(bytes.substr(bytes.size() - left));
  if (left > 0 && !more_follow) {
    pending_.clear();
    append_replacement(text);
  }
  return text;
}

// https://encoding.spec.whatwg.org/#utf-8-decoder
std::size_t Decoder::decode_as_utf8(std::string_view bytes, std::string& text) {
  if (js::is_ascii(bytes)) text = std::exchange(bytes, {});
  while (!bytes.empty()) {
    const auto [size, needed] = measure_utf8(bytes);
    if (size < needed && size == bytes.size()) break;
    size == needed ? void(text.append(bytes.data(), size)) : append_replacement(text);
    bytes.remove_prefix(size);
  }
  return bytes.size();
}

std::size_t Decoder::convert(std::string_view bytes, std::string& text) {
  char* input = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  while (left > 0) {
    std::array<char, 4096> buffer;
    char* output = buffer.data();
    std::size_t room = buffer.size();
    const int problem =
        iconv(converter_.get(), &input, &left, &output, &room) == static_cast<std::size_t>(-1) ? errno : 0;
    text.append(buffer.data(), output);
    if (problem == EINVAL) break;
    if (problem != EILSEQ) continue;
    // The web gives each of the five gaps in windows-1252 its own control character.
    encoding_ == "windows-1252" ? void(text += js::from_latin1({input, 1})) : append_replacement(text);
    const std::size_t skipped = encoding_.starts_with("utf-16") ? 2 : 1;
    input += skipped;
    left -= skipped;
  }
  return left;
}

void Decoder::append_replacement(std::string& text) {
  text += "\uFFFD";
  had_error_ = true;
}

bool has_byte_order_mark(std::string_view bytes) {
  return std::ranges::any_of(kMarks, [&](const auto& each) { return bytes.starts_with(each.first); });
}

std::string decode(std::string_view bytes, std::string_view label) {
  for (const auto& [mark, name] : kMarks) {
    if (bytes.starts_with(mark)) return Decoder(name).decode(bytes.substr(mark.size()));
  }
  return Decoder(label).decode(bytes);
}

std::string decode_utf8(std::string_view bytes) {
  return Decoder("utf-8").decode(bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
}

std::string charset_of(std::string_view content_type) {
  const std::string text = ascii::lower(content_type);
  const std::size_t at = text.find("charset");
  if (at == std::string::npos) return {};
  const auto words = ascii::split(std::string_view(text).substr(at), "=;\"' \t");
  return words.size() > 1 ? std::string(words[1]) : "";
}

std::string base64_encode(std::string_view bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::optional<std::string> base64_decode(std::string_view text) {
  std::string digits = ascii::join(ascii::split(text), "");
  if (digits.size() % 4 == 0)
    digits.resize(digits.size() - (digits.ends_with("==") ? 2 : digits.ends_with('=') ? 1 : 0));
  std::string bytes(digits.size(), '\0');
  const auto [written, read] = base64::decode(bytes.data(), digits.data(), digits.size());
  if (read != digits.size() || read % 4 == 1) return std::nullopt;
  bytes.resize(written);
  return bytes;
}

}  // namespace taskwheel::io
