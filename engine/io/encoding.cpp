#include "engine/io/encoding.h"

#include <iconv.h>

#include <array>
#include <boost/beast/core/detail/base64.hpp>
#include <cerrno>
#include <memory>

#include "engine/io/ascii.h"
#include "engine/js/text.h"

namespace taskwheel::io {
namespace {

namespace base64 = boost::beast::detail::base64;

/// The web gives some labels a wider meaning than iconv does.
std::string iconv_name(const std::string& label) {
  if (ascii::is_one_of(label, {"gbk", "gb2312", "x-gbk", "chinese"})) return "gb18030";
  if (ascii::is_one_of(label, {"ascii", "us-ascii", "latin1", "iso-8859-1"})) return "windows-1252";
  if (ascii::is_one_of(label, {"shift_jis", "shift-jis", "sjis", "x-sjis"})) return "windows-31j";
  if (label == "euc-kr") return "cp949";
  if (label == "big5") return "big5-hkscs";
  return label == "utf-16" ? "utf-16le" : label;
}

}  // namespace

std::string decode(std::string_view bytes, std::string_view label) {
  for (const auto& [mark, name] :
       {std::pair("\xEF\xBB\xBF", "utf-8"), {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}}) {
    if (!bytes.starts_with(mark)) continue;
    bytes.remove_prefix(std::string_view(mark).size());
    label = name;
    break;
  }
  const std::string name = iconv_name(ascii::lower(ascii::trim(label)));
  if (name.empty() || name == "utf-8") return js::to_well_formed(bytes);
  iconv_t opened = iconv_open("utf-8", name.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return js::to_well_formed(bytes);
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, &iconv_close);

  std::string text;
  char* input = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    std::array<char, 4096> buffer{};
    char* output = buffer.data();
    std::size_t room = buffer.size();
    const bool stuck = iconv(opened, &input, &left, &output, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(buffer.data(), output);
    if (!stuck) continue;
    text += "\uFFFD";
    ++input;
    --left;
  }
  return text;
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
