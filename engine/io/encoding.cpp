#include "engine/io/encoding.h"

#include <boost/beast/core/detail/base64.hpp>
#include <utility>

#include "engine/io/ascii.h"
#include "engine/io/encodings/decoder.h"

namespace taskwheel::io {
namespace {

namespace base64 = boost::beast::detail::base64;

constexpr std::pair<std::string_view, std::string_view> kMarks[] = {
    {kByteOrderMark, "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}};

}  // namespace

std::optional<std::string_view> encoding_for(std::string_view label) {
  const auto encoding = Encoding::for_label(label);
  return encoding ? std::optional(encoding->name) : std::nullopt;
}

std::optional<std::string_view> encoding_by_mark(std::string_view bytes) {
  for (const auto& [mark, name] : kMarks) {
    if (bytes.starts_with(mark)) return name;
  }
  return std::nullopt;
}

std::string decode(std::string_view bytes, std::string_view label) {
  const auto marked = encoding_by_mark(bytes);
  std::string text = Decoder(marked.value_or(label)).decode(bytes);
  if (marked) text.erase(0, kByteOrderMark.size());
  return text;
}

std::string decode_utf8(std::string_view bytes) {
  return decode_utf8_keeping_mark(bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
}

std::string decode_utf8_keeping_mark(std::string_view bytes) { return Decoder("UTF-8").decode(bytes); }

// https://drafts.csswg.org/css-syntax/#determine-the-fallback-encoding
std::string_view style_sheet_encoding(std::string_view bytes, std::string_view fallback) {
  constexpr std::string_view kStart = "@charset \"";
  if (!bytes.starts_with(kStart)) return fallback;
  const std::string_view rest = bytes.substr(0, 1024).substr(kStart.size());
  const std::string_view label = rest.substr(0, rest.find('"'));
  const auto name = rest.substr(label.size()).starts_with("\";") ? encoding_for(label) : std::nullopt;
  // A rule that could be read as ASCII is not in UTF-16, whatever it says.
  return name && name->starts_with("UTF") ? "UTF-8" : name.value_or(fallback);
}

std::string charset_of(std::string_view content_type) {
  const std::string text = ascii::lower(content_type);
  const std::size_t at = text.find("charset");
  if (at == std::string::npos) return {};
  const auto words = ascii::split(std::string_view(text).substr(at), "=;,\"' \t");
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
